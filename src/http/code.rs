//! The table of errors: each one's code, meaning and status. The spec is written from it.

use actix_web::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Names the kind of error. A code never changes its meaning, and later releases may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[derive(strum::Display, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    /// The body is not JSON.
    MalformedJson,
    /// A header or a preflight is not valid.
    BadRequest,
    /// The game is online, and no bearer token was sent.
    TokenRequired,
    /// The token is malformed, or holds no seat in this game.
    InvalidToken,
    /// The game is unknown, has expired, or its id is not an id.
    GameNotFound,
    /// There is no such route.
    NotFound,
    /// The route does not take this method.
    MethodNotAllowed,
    /// The body was not complete within 10 seconds.
    RequestTimeout,
    /// The cell already holds a mark.
    CellOccupied,
    /// It is the other side's turn.
    NotYourTurn,
    /// The round has ended.
    GameOver,
    /// The second seat is still free.
    WaitingForOpponent,
    /// The game has no free seat.
    GameFull,
    /// There is no move to take back.
    NothingToUndo,
    /// An online round must end before the next can start.
    RoundInProgress,
    /// An online game does not allow this.
    NotAllowedOnline,
    /// A player has left, so there is no further round.
    OpponentLeft,
    /// The computer could still complete a line, so it declines the draw.
    DrawDeclined,
    /// This seat has already made this offer since the last move.
    AlreadyOffered,
    /// A live game has this `id`.
    GameExists,
    /// `If-Match` names another version, or an earlier game with this id.
    StaleVersion,
    /// The body is over 16 KiB.
    BodyTooLarge,
    /// A field is unknown, repeated, missing, misplaced, or has a value that it cannot take.
    InvalidRequest,
    /// The cell, row or column is off the board.
    CellOutOfRange,
    /// No legal game reaches the board.
    ImpossibleBoard,
    /// The board is not `previous` plus one legal move.
    IllegalChange,
    /// This client is over one of its limits.
    RateLimited,
    /// The server failed.
    Internal,
    /// The server has no room for another game, round or stream.
    AtCapacity,
    /// The store cannot be used just now. A change may still have been applied.
    StoreUnavailable,
    /// Too many searches of larger boards are waiting. Nothing was changed.
    EngineBusy,
}

impl Code {
    pub fn status(self) -> StatusCode {
        match self {
            Self::MalformedJson | Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::TokenRequired | Self::InvalidToken => StatusCode::UNAUTHORIZED,
            Self::GameNotFound | Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::CellOccupied
            | Self::NotYourTurn
            | Self::GameOver
            | Self::WaitingForOpponent
            | Self::GameFull
            | Self::NothingToUndo
            | Self::RoundInProgress
            | Self::NotAllowedOnline
            | Self::OpponentLeft
            | Self::DrawDeclined
            | Self::AlreadyOffered
            | Self::GameExists => StatusCode::CONFLICT,
            Self::StaleVersion => StatusCode::PRECONDITION_FAILED,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::InvalidRequest
            | Self::CellOutOfRange
            | Self::ImpossibleBoard
            | Self::IllegalChange => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::AtCapacity | Self::StoreUnavailable | Self::EngineBusy => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }

    /// Whether the error comes with the current game, so that a client can redraw.
    pub fn carries_game(self) -> bool {
        matches!(self.status(), StatusCode::CONFLICT | StatusCode::PRECONDITION_FAILED)
    }

    /// Whether the same request may succeed later, so that the error has `Retry-After`.
    pub fn is_temporary(self) -> bool {
        matches!(self.status(), StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE)
    }
}
