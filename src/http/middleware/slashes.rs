//! Takes `//v1/games` and `/v1/games/` for `/v1/games`, with no redirect.
//!
//! actix's `NormalizePath` rewrites the request itself, which would hide from `/docs/` how its
//! relative links will be read. This changes only what the router sees.

use actix_web::{dev::ServiceRequest, http::Uri};

use super::Next;

pub fn route_without_spare_slashes<S: Next>(mut request: ServiceRequest, next: &S) -> S::Future {
    if let Some(path) = tidied(request.path()) {
        request.match_info_mut().get_mut().update(&path);
    }
    next.call(request)
}

/// It also makes a path of the `*` in `OPTIONS *`, which then gets a 404 like any other.
fn tidied(path: &str) -> Option<Uri> {
    if path.starts_with('/') && !path.ends_with('/') && !path.contains("//") {
        return None;
    }
    let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    match segments[..] {
        // In `/v1/games//moves` the id is missing, and `moves` must not be taken for it.
        ["v1", "games", action] if action.bytes().all(|byte| byte.is_ascii_lowercase()) => None,
        // A proxy that hides this path matches it exactly.
        ["metrics"] => None,
        _ => format!("/{}", segments.join("/")).parse().ok(),
    }
}
