//! Draws and takebacks by agreement.

use actix_web::web::Data;

use super::play::act;
use crate::{
    game::{Action, Offer},
    http::{
        body::{Body, NoFields},
        code::Code,
        openapi::examples,
        problem::Problem,
        respond::GameResponse,
        views::GameView,
    },
    service::{Caller, Service},
};

/// Offer or accept a draw
///
/// Ends the round as a draw, if both sides agree. Online, the first call sets `draw_offered_by`,
/// and the opponent accepts with the same call or declines by moving. A local game ends at once.
/// The computer accepts only if it can no longer complete a line.
#[utoipa::path(
    post, path = "/v1/games/{id}/draw", tag = "Play", operation_id = "offerDraw", params(Caller),
    responses((
        status = 200, description = "The game.", body = GameView,
        example = json!(examples::online_after(&[Action::OfferDraw])),
    )),
    extensions(("x-errors" = json!([
        Code::TokenRequired, Code::WaitingForOpponent, Code::GameOver, Code::DrawDeclined,
        Code::AlreadyOffered,
    ]))),
)]
pub async fn offer_draw(
    _: Body<NoFields>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller?, &Action::OfferDraw).await
}

/// Withdraw or decline a draw
///
/// Withdraws your offer of a draw, or declines the opponent's. If there is none, it changes
/// nothing.
#[utoipa::path(
    delete, path = "/v1/games/{id}/draw", tag = "Play", operation_id = "cancelDraw", params(Caller),
    responses((status = 200, description = "The game.", body = GameView, example = json!(examples::online_after(&[])))),
    extensions(("x-errors" = json!([Code::TokenRequired]))),
)]
pub async fn cancel_draw(caller: Caller, service: Data<Service>) -> Result<GameResponse, Problem> {
    act(&service, &caller, &Action::Cancel(Offer::Draw)).await
}

/// Ask for or grant a takeback
///
/// Takes a move back in an online game, if both players agree. The first call sets
/// `takeback_requested_by`. The opponent's call then puts the round back to before the asker's last
/// move, with the full time for it. Any move ends the request.
#[utoipa::path(
    post, path = "/v1/games/{id}/takeback", tag = "Play", operation_id = "requestTakeback", params(Caller),
    responses((
        status = 200, description = "The game.", body = GameView,
        example = json!(examples::online_after(&[examples::move_to(4), Action::RequestTakeback])),
    )),
    extensions(("x-errors" = json!([
        Code::TokenRequired, Code::WaitingForOpponent, Code::GameOver, Code::NothingToUndo,
        Code::AlreadyOffered,
    ]))),
)]
pub async fn request_takeback(
    _: Body<NoFields>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller?, &Action::RequestTakeback).await
}

/// Withdraw or decline a takeback
///
/// Withdraws your request for a takeback, or declines the opponent's. If there is none, it changes
/// nothing.
#[utoipa::path(
    delete, path = "/v1/games/{id}/takeback", tag = "Play", operation_id = "cancelTakeback", params(Caller),
    responses((status = 200, description = "The game.", body = GameView, example = json!(examples::online_after(&[])))),
    extensions(("x-errors" = json!([Code::TokenRequired]))),
)]
pub async fn cancel_takeback(
    caller: Caller,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    act(&service, &caller, &Action::Cancel(Offer::Takeback)).await
}
