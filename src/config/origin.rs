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
    Subdomains {
        before: String,
        after: String,
    },
}

impl Origin {
    pub fn allows(&self, sent: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(origin) => origin == sent,
            Self::Subdomains { before, after } => {
                let labels = sent.strip_prefix(before).and_then(|host| host.strip_suffix(after));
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
            [before, after] if before.ends_with("://") && after.starts_with('.') => {
                Ok(Self::Subdomains { before: before.into(), after: after.into() })
            }
            _ => Err("a * must be the host's whole first label, as in https://*.example.com"),
        }
    }
}

/// `None` for a URL that is more than an origin. A browser leaves out the scheme's default port.
fn as_browsers_write_it(text: String) -> Option<String> {
    let uri: Uri = text.parse().ok()?;
    if uri.path() != "/" || text.contains(['?', '#', '@']) {
        return None;
    }
    let scheme = uri.scheme_str()?;
    let host = uri.host()?;
    let has_default_port =
        matches!((scheme, uri.port_u16()), ("http", Some(80)) | ("https", Some(443)));
    Some(if has_default_port { format!("{scheme}://{host}") } else { text })
}
