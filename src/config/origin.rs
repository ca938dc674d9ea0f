//! The origins that `--cors-origin` allows.

use std::str::FromStr;

use actix_web::http::Uri;

use super::values::Expected;

#[derive(Clone, PartialEq, Eq)]
pub enum Origin {
    Any,
    /// As a browser writes it in `Origin`.
    Exactly(String),
    /// What stands on each side of the star in `https://*.example.com`.
    Subdomains(String, String),
}

impl Origin {
    pub fn allows(&self, sent: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(origin) => origin == sent,
            Self::Subdomains(scheme, parent) => {
                let labels = sent.strip_prefix(scheme).and_then(|host| host.strip_suffix(parent));
                labels.is_some_and(|labels| labels.split('.').all(is_label))
            }
        }
    }
}

fn is_label(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl FromStr for Origin {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        if text == "*" {
            return Ok(Self::Any);
        }
        let origin = as_browsers_write_it(text)
            .ok_or("expected * or an origin with no path, such as https://example.com")?;
        match origin.split('*').collect::<Vec<&str>>()[..] {
            [_] => Ok(Self::Exactly(origin)),
            [scheme, parent] if scheme.ends_with("://") && parent.starts_with('.') => {
                Ok(Self::Subdomains(scheme.into(), parent.into()))
            }
            _ => Err("a * must be the host's whole first label, as in https://*.example.com"),
        }
    }
}

fn as_browsers_write_it(text: String) -> Option<String> {
    let uri: Uri = text.parse().ok()?;
    match (uri.scheme_str()?, uri.host()?, uri.port_u16()) {
        _ if uri.path() != "/" || text.contains(['?', '#', '@']) => None,
        (scheme @ "http", host, Some(80)) | (scheme @ "https", host, Some(443)) => {
            Some(format!("{scheme}://{host}"))
        }
        _ => Some(text),
    }
}
