//! The path prefix of `--base-path`.

use std::str::FromStr;

use super::values::Expected;

/// Routes work with and without the prefix, so under one of these a path would have two meanings.
/// `/health` and `/ready` are allowed: such a prefix takes over that one path, and the same probe is
/// still at `/healthz` or `/readyz`.
const TAKEN: [&str; 8] = [
    "/v1",
    "/v1/games",
    "/v1/analysis",
    "/docs",
    "/openapi.json",
    "/healthz",
    "/readyz",
    "/metrics",
];

/// Such as `/ttt`, with no slash at its end. The default is empty.
#[derive(Clone, Default)]
pub struct BasePath(String);

impl BasePath {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What follows the prefix in `path`, if that starts with the whole of its segments.
    pub fn strip_from<'a>(&self, path: &'a str) -> Option<&'a str> {
        if self.0.is_empty() {
            return None;
        }
        match path.strip_prefix(&self.0)? {
            "" => Some("/"),
            rest => rest.starts_with('/').then_some(rest),
        }
    }
}

impl FromStr for BasePath {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let segments = text.trim().split('/').filter(|segment| !segment.is_empty());
        if !segments.clone().all(is_plain) {
            return Err("expected a path such as /ttt, of letters, digits and -._~");
        }
        let path: String = segments.flat_map(|segment| ["/", segment]).collect();
        if TAKEN.contains(&path.as_str()) {
            return Err("the server's own routes start with that: choose another, such as /ttt");
        }
        Ok(Self(path))
    }
}

/// Whether every client and proxy passes the segment on as it is.
fn is_plain(segment: &str) -> bool {
    !matches!(segment, "." | "..")
        && segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
}
