//! What happens within a game: moves, undo, resignation, leaving, and the next round.
//!
//! Each handler turns its request into an [`Action`], and the service does the rest.
//!
//! - A handler's doc comment and its `#[utoipa::path]` become the route's entry in the spec. There,
//!   `x-errors` lists the route's own error codes, and those that all routes share are added.
//! - A [`Caller`] is the game's id with the request's token and `If-Match`. A handler takes it as a
//!   `Result` and looks at it last, so that a fault in the body is always reported first.
//! - `Body<NoFields>` takes an empty body and refuses any field, so that none is ignored in silence.
//! - A [`Lenient`] field may be left out, and takes any clear spelling, such as `"4"` for 4. Its
//!   `#[schema]` tells the spec the usual one.

use actix_web::web::Data;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    game::{Action, NumberOrName, Offer, RequestedCell},
    http::{
        body::{Body, NoFields},
        code::Code,
        lenient::Lenient,
        openapi::examples,
        problem::Problem,
        respond::GameResponse,
        views::{Difficulty, GameView, Mark},
    },
    service::{Caller, Service},
};

/// Where to play: `cell`, or `row` and `col`. All three may be sent if they agree.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// `row * cols + col`, from 0. The server also takes a name such as `"h8"`, with a1 at the bottom
    /// left.
    #[schema(value_type = i32, required = false, minimum = 0, maximum = 224)]
    cell: Lenient<NumberOrName>,
    /// From 0 at the top.
    #[schema(value_type = i32, required = false, minimum = 0, maximum = 14)]
    row: Lenient<i64>,
    /// From 0 at the left.
    #[schema(value_type = i32, required = false, minimum = 0, maximum = 14)]
    col: Lenient<i64>,
    /// Who the client thinks is moving. A wrong one is `not_your_turn`, so that nobody plays twice.
    #[schema(value_type = Mark, required = false)]
    mark: Lenient<Mark>,
}

/// What changes for the next round. The rest stays. An online game takes no fields.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Restart {
    /// The mark that opens.
    #[schema(value_type = Mark, required = false)]
    first: Lenient<Mark>,
    /// Only against the computer.
    #[schema(value_type = Difficulty, required = false)]
    difficulty: Lenient<Difficulty>,
}

/// Play a move
///
/// Puts a mark on one of the game's `legal_moves`. Send `cell`, or `row` and `col`. The response is
/// the whole game, and the computer has already replied in it. Online, send your token.
#[utoipa::path(
    post, path = "/v1/games/{id}/moves", tag = "Play", operation_id = "makeMove", params(Caller),
    request_body(content = Move, examples(
        ("By cell" = (value = json!({"cell": 0}))),
        ("By row and column" = (value = json!({"row": 0, "col": 1, "mark": "X"}))),
    )),
    responses((status = 200, description = "The game.", body = GameView, examples(
        ("In progress" = (value = json!(examples::game()))),
        ("Won, with the winning line" = (value = json!(examples::won()))),
    ))),
    extensions(("x-errors" = json!([
        Code::TokenRequired, Code::WaitingForOpponent, Code::GameOver, Code::NotYourTurn,
        Code::CellOutOfRange, Code::CellOccupied, Code::EngineBusy,
    ]))),
)]
pub async fn make_move(
    Body(play): Body<Move>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    let target = match (play.cell.get(), play.row.get(), play.col.get()) {
        (Some(cell), None, None) => RequestedCell::Cell(cell),
        (None, Some(row), Some(col)) => RequestedCell::RowCol(row, col),
        (Some(cell), Some(row), Some(col)) => RequestedCell::Both { cell, row, col },
        (_, Some(_), None) => return Err(Problem::invalid("col", "is missing: `row` needs `col`")),
        (_, None, Some(_)) => return Err(Problem::invalid("row", "is missing: `col` needs `row`")),
        (None, None, None) => {
            let detail = r#"A move needs `cell`, or `row` and `col`, as in {"cell":4}."#;
            return Err(Problem::new(Code::InvalidRequest, detail));
        }
    };
    act(&service, &caller?, &Action::Move { target, mark: play.mark.get() }).await
}

/// Take a move back
///
/// Takes back the person's last move and the computer's reply, or one move of a local game. It
/// reopens a round that ended on the board, but not one that was resigned, agreed drawn or lost on
/// time. Online, ask for a takeback instead.
#[utoipa::path(
    post, path = "/v1/games/{id}/undo", tag = "Play", operation_id = "undoMove", params(Caller),
    responses((
        status = 200, description = "The game.", body = GameView,
        example = json!(examples::game_after(&Action::Undo)),
    )),
    extensions(("x-errors" = json!([
        Code::TokenRequired, Code::WaitingForOpponent, Code::GameOver, Code::NothingToUndo,
        Code::NotAllowedOnline,
    ]))),
)]
pub async fn undo(
    _: Body<NoFields>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller?, &Action::Undo).await
}

/// Give up the round
///
/// Ends the round as a loss. Against the computer the person loses, and in a local game the side to
/// move. Online the player who sends it loses, on either side's turn.
#[utoipa::path(
    post, path = "/v1/games/{id}/resign", tag = "Play", operation_id = "resignRound", params(Caller),
    responses((
        status = 200, description = "The game.", body = GameView,
        example = json!(examples::game_after(&Action::Resign)),
    )),
    extensions(("x-errors" = json!([Code::TokenRequired, Code::WaitingForOpponent, Code::GameOver]))),
)]
pub async fn resign(
    _: Body<NoFields>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller?, &Action::Resign).await
}

/// Give up your seat for good
///
/// Leaves an online game, and resigns the round if one is in progress. No further round can be
/// played. The game gets `left`, and can still be read and reviewed. Leaving again changes nothing.
#[utoipa::path(
    post, path = "/v1/games/{id}/leave", tag = "Play", operation_id = "leaveGame", params(Caller),
    responses((status = 200, description = "The game.", body = GameView, example = json!(examples::left()))),
    extensions(("x-errors" = json!([Code::TokenRequired, Code::WaitingForOpponent]))),
)]
pub async fn leave(
    _: Body<NoFields>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller?, &Action::Leave).await
}

/// Start the next round
///
/// Starts another round, with the same id and score. Online, the round must have ended and both
/// players must ask: the first call sets `restart_requested_by`, and the opponent's starts the
/// round. The other side then moves first, unless the game started from a `board`.
#[utoipa::path(
    post, path = "/v1/games/{id}/restart", tag = "Play", operation_id = "restartGame", params(Caller),
    request_body(content = Option<Restart>, examples(
        ("As before" = (value = json!({}))),
        ("With changes" = (value = json!({"first": "O", "difficulty": "hard"}))),
    )),
    responses((
        status = 200, description = "The game.", body = GameView,
        example = json!(examples::game_after(&Action::Restart { first: None, difficulty: None })),
    )),
    extensions(("x-errors" = json!([
        Code::TokenRequired, Code::WaitingForOpponent, Code::RoundInProgress, Code::OpponentLeft,
        Code::EngineBusy, Code::AtCapacity,
    ]))),
)]
pub async fn restart(
    Body(Restart { first, difficulty }): Body<Restart>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    let action = Action::Restart { first: first.get(), difficulty: difficulty.get() };
    act(&service, &caller?, &action).await
}

/// Withdraw or decline a rematch
///
/// Withdraws your request for a rematch, or declines the opponent's. If there is none, it changes
/// nothing.
#[utoipa::path(
    delete, path = "/v1/games/{id}/restart", tag = "Play", operation_id = "cancelRestart", params(Caller),
    responses((status = 200, description = "The game.", body = GameView, example = json!(examples::game()))),
    extensions(("x-errors" = json!([Code::TokenRequired]))),
)]
pub async fn cancel_restart(
    caller: Caller,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller, &Action::Cancel(Offer::Rematch)).await
}

/// Every change to a game responds with the game.
pub(super) async fn act(
    service: &Data<Service>,
    caller: &Caller,
    action: &Action,
) -> Result<GameResponse, Problem> {
    Ok(GameResponse::Game(caller.id, service.act(caller, action).await?))
}
