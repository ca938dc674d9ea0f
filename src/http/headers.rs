//! The request headers that the API reads, and the values that it often sends.

use std::net::{IpAddr, Ipv4Addr};

use actix_web::{
    HttpRequest,
    http::header::{self, Accept, Header, HeaderMap, HeaderName, HeaderValue, Quality},
    mime::{self, Mime},
};

use crate::game::{Token, TokenError};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// A cache may keep the response, but must ask whether its `ETag` still holds.
pub const NO_CACHE: HeaderValue = HeaderValue::from_static("no-cache");
pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

/// Behind a trusted proxy, the server has already put the client's address in place of the proxy's.
pub fn client_address(request: &HttpRequest) -> IpAddr {
    request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical())
}

/// Credentials of another scheme are someone else's, such as a proxy's, and count as none. So does
/// `Bearer` alone, which tools send for a token that was not filled in.
pub fn bearer_token(headers: &HeaderMap) -> Result<Token, TokenError> {
    let value = headers.get(header::AUTHORIZATION).ok_or(TokenError::Missing)?;
    match value.as_bytes().split_at_checked("Bearer".len()) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case(b"Bearer") && !token.is_empty() => {
            Token::parse(token.trim_ascii())
        }
        _ => Err(TokenError::Missing),
    }
}

/// Whether `Accept` ranks plain text above JSON. A tie goes to JSON.
pub fn prefers_text(request: &HttpRequest) -> bool {
    // What nearly every client sends needs no parsing.
    let is_usual = |line: &HeaderValue| line == "*/*" || line == "application/json";
    if request.headers().get_all(header::ACCEPT).all(is_usual) {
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
