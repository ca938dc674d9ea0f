//! The request headers that the API reads.

use actix_web::{
    HttpRequest,
    http::header::{self, Accept, Header, HeaderMap, HeaderName, Quality},
    mime::{self, Mime},
};

use super::{code::Code, problem::Problem};
use crate::game::{Token, TokenError};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// What `If-Match` or `If-None-Match` names.
pub enum Tags {
    Any,
    Versions(Vec<u32>),
}

impl Tags {
    /// Takes the standard forms, a bare number, and the weak form that a compressing proxy makes.
    pub fn read(headers: &HeaderMap, name: &HeaderName) -> Result<Option<Self>, Problem> {
        if !headers.contains_key(name) {
            return Ok(None);
        }
        let malformed = || {
            let detail = format!(r#"The `{name}` header must hold a game's ETag, such as "3"."#);
            Problem::new(Code::BadRequest, detail)
        };
        let mut versions: Vec<u32> = Vec::new();
        for line in headers.get_all(name) {
            for tag in line.to_str().map_err(|_| malformed())?.split(',').map(str::trim) {
                let tag = tag.strip_prefix("W/").unwrap_or(tag);
                match tag.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                    // Some other tag is well formed, and matches no version.
                    Some(quoted) => versions.extend(quoted.parse::<u32>()),
                    None if tag == "*" => return Ok(Some(Self::Any)),
                    None => versions.push(tag.parse().map_err(|_| malformed())?),
                }
            }
        }
        Ok(Some(Self::Versions(versions)))
    }

    pub fn include(&self, version: u32) -> bool {
        match self {
            Self::Any => true,
            Self::Versions(versions) => versions.contains(&version),
        }
    }
}

/// Credentials of another scheme are someone else's, such as a proxy's, and count as none.
pub fn bearer_token(headers: &HeaderMap) -> Result<Token, TokenError> {
    let value = headers.get(header::AUTHORIZATION).ok_or(TokenError::Missing)?;
    match value.as_bytes().split_at_checked("Bearer".len()) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case(b"Bearer") => {
            Token::parse(token.trim_ascii())
        }
        _ => Err(TokenError::Missing),
    }
}

/// Whether `Accept` ranks plain text above JSON. A tie goes to JSON.
pub fn prefers_text(request: &HttpRequest) -> bool {
    let mut lines = request.headers().get_all(header::ACCEPT);
    // What curl and `fetch` send needs no parsing.
    if lines.all(|line| line == "*/*" || line == "application/json") {
        return false;
    }
    Accept::parse(request).is_ok_and(|accept| {
        quality(&accept, &mime::TEXT_PLAIN) > quality(&accept, &mime::APPLICATION_JSON)
    })
}

/// The most specific range that covers a type decides its quality.
fn quality(accept: &Accept, wanted: &Mime) -> Quality {
    let ranges = [
        (wanted.type_(), wanted.subtype()),
        (wanted.type_(), mime::STAR),
        (mime::STAR, mime::STAR),
    ];
    ranges
        .into_iter()
        .find_map(|range| {
            accept.iter().find(|each| (each.item.type_(), each.item.subtype()) == range)
        })
        .map_or(Quality::ZERO, |each| each.quality)
}
