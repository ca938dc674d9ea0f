use std::{fmt::Display, path::PathBuf};

use super::{record::RecordError, sqlite::FileError};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the store has no room for another game")]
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
    #[error("cannot open {}: {reason}", .path.display())]
    Sqlite { path: PathBuf, reason: FileError },
    #[error("cannot use Redis: {0}")]
    Redis(#[from] redis::RedisError),
}
