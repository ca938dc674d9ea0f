//! Takes `//v1/games`, `/v1/games/` and the base path's `/ttt/v1/games` for `/v1/games`.
//!
//! actix's `NormalizePath` rewrites the request itself, which would hide from `/docs/` how its
//! relative links will be read. This changes only what the router sees.

use actix_web::{dev::ServiceRequest, http::Uri};

use super::Next;
use crate::config::BasePath;

pub fn normalize<S: Next>(base: &BasePath, mut request: ServiceRequest, next: &S) -> S::Future {
    if let Some(path) = rewritten(base, request.path()) {
        request.match_info_mut().get_mut().update(&path);
    }
    next.call(request)
}

/// `None` if the path is as the router wants it already.
fn rewritten(base: &BasePath, path: &str) -> Option<Uri> {
    let tidied = without_spare_slashes(path);
    let changed = match base.strip_from(tidied.as_deref().unwrap_or(path)) {
        Some(stripped) => stripped,
        None => tidied.as_deref()?,
    };
    changed.parse().ok()
}

/// `None` if there is nothing to take out. It also makes a path of the `*` in `OPTIONS *`, which then gets a 404 like any other.
fn without_spare_slashes(path: &str) -> Option<String> {
    if path.starts_with('/') && !path.ends_with('/') && !path.contains("//") {
        return None;
    }
    let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    match segments[..] {
        // In `/v1/games//moves` the id is missing, and `moves` must not be taken for it.
        [.., "v1", "games", action] if action.bytes().all(|byte| byte.is_ascii_lowercase()) => None,
        // Operators hide `/metrics` at their proxy by a rule for paths that end so. If `/metrics/`
        // were served too, it would get past that rule.
        [.., "metrics"] => None,
        _ => Some(format!("/{}", segments.join("/"))),
    }
}
