//! Why a store failed a call, or could not be opened.

use std::{fmt::Display, path::PathBuf};

use super::{record::RecordError, sqlite::FileError};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the store has no room for another game or round")]
    Full,
    /// A write that fails this way may still have been applied.
    #[error("the store is unavailable: {0}")]
    Unavailable(String),
    #[error("a stored game cannot be read: {0}")]
    Damaged(#[from] RecordError),
}

impl StoreError {
    pub(super) fn unavailable(cause: impl Display) -> Self {
        Self::Unavailable(cause.to_string())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot open {} as {}: {reason}", .path.display(), user())]
    Sqlite { path: PathBuf, reason: FileError },
    #[error("cannot use Redis: {0}{advice}", advice = advice(.0))]
    Redis(#[from] redis::RedisError),
}

/// Whose permissions count. In a container it is often not who made the volume.
fn user() -> String {
    cfg_select! {
        unix => format!("user {}", rustix::process::geteuid().as_raw()),
        _ => "this user".into(),
    }
}

/// What to do about the two failures whose own messages do not say. Both are known by their words,
/// because the client library has no kind of error for either.
fn advice(error: &redis::RedisError) -> &'static str {
    let message = error.to_string().to_ascii_lowercase();
    // A command that the user may not run fails with `NOPERM`. Called from a script, it fails with a
    // plain `ERR`, whose words differ between versions: "ACL failure" or "can't run this command".
    let lacks_a_right = ["perm", "acl", "can't"].iter().any(|words| message.contains(words));
    if message.contains("certificate") {
        ". To trust a private authority, or a self-signed certificate that is not marked as an \
         authority, set SSL_CERT_FILE to its PEM file"
    } else if lacks_a_right {
        ". The user needs the rights that docs/deploying.md lists, to publish and subscribe too"
    } else {
        ""
    }
}
