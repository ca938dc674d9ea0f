//! Every error as RFC 9457 problem details.

use std::fmt::Display;

use actix_web::{
    HttpResponse, ResponseError,
    http::{
        StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{code::Code, headers::NO_STORE, json, views::GameView};
use crate::{
    game::{Axis, Choice, Refusal, RequestedCell, SetupError, TokenError},
    rules::{IllegalMove, RulesError, ShapeError},
    service,
};

/// An error, as RFC 9457 problem details. A 4xx has changed nothing.
#[derive(Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    /// Always `about:blank`: `code` names the kind of error.
    r#type: &'static str,
    /// The name of the HTTP status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    pub code: Code,
    /// The cause, for people. Its wording may change.
    pub detail: Box<str>,
    /// The request's field, where one field is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<Box<str>>,
    /// Where a move in `moves` cannot be played: its place in that list, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    index: Option<u16>,
    /// The current game, on every 409 and 412.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    game: Option<Box<GameView>>,
    #[serde(skip)]
    header: Option<Box<(HeaderName, String)>>,
}

impl Problem {
    pub const CONTENT_TYPE: &str = "application/problem+json";

    pub fn new(code: Code, detail: impl Display) -> Self {
        Self {
            r#type: "about:blank",
            title: code.status().canonical_reason().unwrap_or_default(),
            status: code.status().as_u16(),
            code,
            detail: detail.to_string().into(),
            field: None,
            index: None,
            game: None,
            header: None,
        }
    }

    /// An `invalid_request` that one field is at fault for. `fault` is the rest of a sentence that
    /// starts with the field's name.
    pub fn invalid(field: &str, fault: impl Display) -> Self {
        Self::new(Code::InvalidRequest, format!("`{field}` {fault}.")).at(field)
    }

    pub fn no_route() -> Self {
        Self::new(Code::NotFound, "There is no such route. /docs lists every one.")
    }

    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn with_advice(self, advice: Option<impl Display>) -> Self {
        let Some(advice) = advice else { return self };
        Self { detail: format!("{} {advice}", self.detail).into(), ..self }
    }

    pub fn with_game(self, game: impl FnOnce() -> GameView) -> Self {
        Self { game: self.code.carries_game().then(|| Box::new(game())), ..self }
    }

    pub fn with_header(self, name: HeaderName, value: impl Display) -> Self {
        Self { header: Some(Box::new((name, value.to_string()))), ..self }
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        self.code.status()
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.code.status());
        response.insert_header((header::CACHE_CONTROL, NO_STORE));
        if self.code.is_temporary() {
            response.insert_header((header::RETRY_AFTER, "1"));
        }
        if let Some(header) = self.header.as_deref() {
            response.insert_header(header.clone());
        }
        let content_type = HeaderValue::from_static("application/problem+json; charset=utf-8");
        json::respond(response, content_type, self)
    }
}

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        use service::Error;
        let problem = |code: Code| Self::new(code, &error);
        match &error {
            Error::Token(error) => (*error).into(),
            Error::Refused { refusal, id, game } => {
                Self::from(*refusal).with_game(|| GameView::new(*id, game))
            }
            Error::Stale { id, game } => {
                problem(Code::StaleVersion).with_game(|| GameView::new(*id, game))
            }
            Error::Exists { id, game } => {
                problem(Code::GameExists).at("id").with_game(|| GameView::new(*id, game))
            }
            Error::NotFound => problem(Code::GameNotFound),
            Error::TooManyGames | Error::NoRoomForRound | Error::TooManyStreams => {
                problem(Code::AtCapacity).with_header(header::RETRY_AFTER, 30)
            }
            Error::TooFast { seconds, .. } => {
                problem(Code::RateLimited).with_header(header::RETRY_AFTER, seconds)
            }
            Error::StreamLimit => problem(Code::RateLimited),
            Error::EngineBusy => problem(Code::EngineBusy),
            Error::StoreUnavailable | Error::Stopping => problem(Code::StoreUnavailable),
            Error::Internal => problem(Code::Internal),
        }
    }
}

impl From<TokenError> for Problem {
    fn from(error: TokenError) -> Self {
        match error {
            TokenError::Missing => Self::new(Code::TokenRequired, error)
                .with_advice(Some("Send `Authorization: Bearer <token>`."))
                .with_header(header::WWW_AUTHENTICATE, "Bearer"),
            TokenError::Unknown | TokenError::Malformed => Self::new(Code::InvalidToken, error)
                .with_header(header::WWW_AUTHENTICATE, r#"Bearer error="invalid_token""#),
        }
    }
}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        let field = match error {
            RulesError::Shape(ShapeError::Rows) => "rows",
            RulesError::Shape(ShapeError::Cols) => "cols",
            RulesError::WinLength { .. } => "win_length",
            RulesError::Exact => {
                return Self::invalid("exact", "needs a `win_length` of 5 or more");
            }
        };
        Self::invalid(field, format!("is out of range: {error}"))
    }
}

impl From<SetupError> for Problem {
    fn from(error: SetupError) -> Self {
        use SetupError as Fault;
        let problem = |code: Code| Self::new(code, &error);
        match error {
            Fault::Board(_) | Fault::Finished => problem(Code::ImpossibleBoard).at("board"),
            Fault::Previous(_) => problem(Code::ImpossibleBoard).at("previous"),
            Fault::Change(_) => problem(Code::IllegalChange).at("board"),
            Fault::Move { index, why, .. } => {
                let is_off_board = why == IllegalMove::OffBoard;
                let code = if is_off_board { Code::CellOutOfRange } else { Code::InvalidRequest };
                Self { index: index.try_into().ok(), ..problem(code).at("moves") }
            }
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let problem = |code: Code| Self::new(code, refusal);
        match refusal {
            Refusal::WaitingForOpponent => problem(Code::WaitingForOpponent),
            Refusal::GameOver | Refusal::OutOfTime { .. } => problem(Code::GameOver),
            Refusal::NotYourTurn { turn, claimed } if claimed == Some(!turn) => {
                problem(Code::NotYourTurn).at("mark")
            }
            Refusal::NotYourTurn { .. } => problem(Code::NotYourTurn),
            Refusal::OutOfRange { axis, .. } => problem(Code::CellOutOfRange).at(match axis {
                Axis::Cell => "cell",
                Axis::Row => "row",
                Axis::Column => "col",
            }),
            Refusal::NoSuchName { .. } => problem(Code::CellOutOfRange).at("cell"),
            Refusal::CellsDisagree { .. }
            | Refusal::NoSeats
            | Refusal::NoPresence
            | Refusal::TakebackOffline => problem(Code::InvalidRequest),
            Refusal::Occupied { target: RequestedCell::RowCol(..), .. } => {
                problem(Code::CellOccupied)
            }
            Refusal::Occupied { .. } => problem(Code::CellOccupied).at("cell"),
            Refusal::GameFull => problem(Code::GameFull),
            Refusal::NothingToUndo => problem(Code::NothingToUndo),
            Refusal::RoundInProgress => problem(Code::RoundInProgress),
            Refusal::UndoOnline | Refusal::DeleteOnline => problem(Code::NotAllowedOnline),
            Refusal::DrawDeclined => problem(Code::DrawDeclined),
            Refusal::AlreadyOffered(_) => problem(Code::AlreadyOffered),
            Refusal::OpponentLeft => problem(Code::OpponentLeft),
            Refusal::MoveSeconds { .. } => problem(Code::InvalidRequest).at("move_seconds"),
            Refusal::FirstMoveSeconds { .. } | Refusal::OnlyFirstMoveTimed => {
                problem(Code::InvalidRequest).at("first_move_seconds")
            }
            Refusal::UselessChoice { choice, .. } => {
                problem(Code::InvalidRequest).at(match choice {
                    Choice::Difficulty => "difficulty",
                    Choice::Seed => "seed",
                    Choice::Player => "player",
                    Choice::Name => "name",
                    Choice::NextOpener => "first",
                })
            }
        }
    }
}
