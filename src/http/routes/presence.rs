//! Whether the players of an online game are still there.

use actix_web::{HttpRequest, HttpResponse, web::Data};

use crate::{
    game::GameId,
    http::{
        body::{Body, NoFields},
        code::Code,
        headers::bearer_token,
        json,
        openapi::examples,
        problem::Problem,
        views::Presence,
    },
    service::Service,
};

/// Say that you are here
///
/// Only online, with your seat's token. Call it every few seconds while the player has the game
/// open. It changes nothing in the game, and sends no event.
#[utoipa::path(
    post, path = "/v1/games/{id}/presence", tag = "Play", operation_id = "announcePresence", params(GameId),
    responses((status = 200, description = "Who is there.", body = Presence, example = json!(examples::presence()))),
    extensions(("x-errors" = json!([Code::TokenRequired, Code::InvalidToken]))),
)]
pub async fn announce(
    _: Body<NoFields>,
    request: HttpRequest,
    id: Result<GameId, Problem>,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let token = bearer_token(request.headers());
    let attendance = service.attend(id?, token.as_ref().map_err(|&error| error)).await?;
    Ok(json::uncached(&Presence::from(attendance)))
}

/// See who is there
///
/// Only online. It needs no token. A seat that never says that it is there, such as a bot's, is null
/// and not away.
#[utoipa::path(
    get, path = "/v1/games/{id}/presence", tag = "Games", operation_id = "getPresence", params(GameId),
    responses((status = 200, description = "Who is there.", body = Presence, example = json!(examples::presence()))),
    extensions(("x-errors" = json!([Code::InvalidRequest]))),
)]
pub async fn read(id: GameId, service: Data<Service>) -> Result<HttpResponse, Problem> {
    Ok(json::uncached(&Presence::from(service.attendance(id).await?)))
}
