//! Why a request cannot be taken from its connection.

use actix_http::error::ParseError;

use super::{MAX_CHUNKS, MAX_PIECES};

/// Each message is the rest of a sentence such as "The request is unreadable: …".
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("the client has left")]
    ClientLeft,
    #[error("its head was not complete after 5 seconds")]
    Timeout,
    #[error("its head is over 48 KiB, or has more than 96 headers")]
    HeadTooLarge,
    #[error("it comes in more than {MAX_PIECES} pieces. Send it in larger ones")]
    TooManyPieces,
    #[error("it comes in more than {MAX_CHUNKS} chunks. Send it in larger ones")]
    TooManyChunks,
    #[error("it starts with too many empty lines")]
    EmptyLines,
    /// The codec does not say which header, or what is wrong with it.
    #[error(
        "a header is missing, repeated or not valid. Send `Host` once, and `Content-Type` and \
         `Content-Length` at most once"
    )]
    Header,
    #[error("it is not valid HTTP ({0})")]
    Malformed(ParseError),
}

impl From<ParseError> for Unreadable {
    fn from(error: ParseError) -> Self {
        match error {
            ParseError::TooLarge => Self::HeadTooLarge,
            ParseError::Header => Self::Header,
            other => Self::Malformed(other),
        }
    }
}
