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
/// Tells the opponent in an online game that you are still there. Call it with your token every few
/// seconds while the player has the game open. The game gets no new version, and no event is sent.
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
/// Tells how long ago each player of an online game last said that they are there. It needs no
/// token. A player who never says so, such as a bot, is null and not away.
#[utoipa::path(
    get, path = "/v1/games/{id}/presence", tag = "Games", operation_id = "getPresence", params(GameId),
    responses((status = 200, description = "Who is there.", body = Presence, example = json!(examples::presence()))),
    extensions(("x-errors" = json!([Code::InvalidRequest]))),
)]
pub async fn read(id: GameId, service: Data<Service>) -> Result<HttpResponse, Problem> {
    Ok(json::uncached(&Presence::from(service.attendance(id).await?)))
}
