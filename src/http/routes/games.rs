//! A game's life: created, read, joined, deleted.

use actix_web::{
    HttpRequest, HttpResponse, Responder,
    http::{
        StatusCode,
        header::{IF_NONE_MATCH, LOCATION},
    },
    web::Data,
};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    client::Client,
    game::{Action, GameId, Players, Setup, Token, TokenError},
    http::{
        body::{Body, NoFields},
        code::Code,
        headers::{Tags, prefers_text},
        lenient::{choice, unsigned, whole},
        middleware::Limits,
        openapi::examples,
        problem::Problem,
        respond::{GameResponse, SeatResponse, not_modified},
        views::{Difficulty, GameView, Mark, Mode, SeatedGame},
    },
    rules::Shape,
    service::{Caller, Service},
};

/// How to set a game up. A field that the mode has no use for is refused.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    /// Defaults to `computer`.
    #[serde(default, deserialize_with = "choice")]
    #[schema(nullable = false)]
    mode: Option<Mode>,
    /// The person's mark, or online the creator's seat. Defaults to `X`. Not for a local game.
    #[serde(default, deserialize_with = "choice")]
    #[schema(nullable = false)]
    player: Option<Mark>,
    /// The mark that opens. Defaults to `player`. If the computer opens, it has already moved.
    #[serde(default, deserialize_with = "choice")]
    #[schema(nullable = false)]
    first: Option<Mark>,
    /// Defaults to `expert`. Only against the computer.
    #[serde(default, deserialize_with = "choice")]
    #[schema(nullable = false)]
    difficulty: Option<Difficulty>,
    /// Makes the computer's moves repeatable. Defaults to a random one. Only against the computer.
    #[serde(default, deserialize_with = "unsigned")]
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    seed: Option<u32>,
    /// Defaults to `cols`, or to 3.
    #[serde(default, deserialize_with = "whole")]
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    rows: Option<i64>,
    /// Defaults to `rows`, or to 3.
    #[serde(default, deserialize_with = "whole")]
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    cols: Option<i64>,
    /// How many in a row win: at most the longer side. Defaults to the shorter side, at most 5.
    #[serde(default, deserialize_with = "whole")]
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    win_length: Option<i64>,
}

impl NewGame {
    fn into_setup(self) -> Result<(Setup, Option<Token>), Problem> {
        let players = Players {
            kind: self.mode.map(Into::into),
            player: self.player.map(Into::into),
            difficulty: self.difficulty.map(Into::into),
            seed: self.seed,
        };
        let (mode, token) = players.into_mode(&mut rand::rng())?;
        let shape = Shape::with_defaults(self.rows, self.cols, self.win_length)?;
        Ok((Setup::new(mode, shape, self.first.map(Into::into)), token))
    }
}

/// Create a game
///
/// With no body, you play X against the `expert` on a 3×3 board, and you open.
#[utoipa::path(
    post, path = "/v1/games", tag = "Games", operation_id = "createGame",
    request_body(content = Option<NewGame>, examples(
        ("Against the computer" = (value = json!({"player": "X", "difficulty": "expert", "seed": 1}))),
        ("The computer opens" = (value = json!({"player": "O", "first": "X"}))),
        ("Two people at one client" = (value = json!({"mode": "local"}))),
        ("Two clients" = (value = json!({"mode": "online"}))),
        ("Five in a row" = (value = json!({"rows": 15, "cols": 15, "win_length": 5}))),
    )),
    responses((
        status = 201, description = "The new game, and online your seat in it.", body = SeatedGame,
        headers(("Location" = String, description = "The game's path.")),
        example = json!(examples::created()),
    )),
    extensions(("x-errors" = json!([Code::AtCapacity, Code::StoreUnavailable, Code::EngineBusy]))),
)]
pub async fn create(
    Body(new_game): Body<NewGame>,
    client: Client,
    limits: Data<Limits>,
    service: Data<Service>,
) -> Result<impl Responder, Problem> {
    let (setup, token) = new_game.into_setup()?;
    limits.creations.admit(client)?;
    let (id, game) = service.create(client, setup).await?;
    Ok(SeatResponse { id, game, token }
        .customize()
        .with_status(StatusCode::CREATED)
        .insert_header((LOCATION, format!("/v1/games/{}", id.expose()))))
}

/// Read a game
///
/// It needs no token, and does not put off the game's expiry.
#[utoipa::path(
    get, path = "/v1/games/{id}", tag = "Games", operation_id = "getGame", params(GameId, Tags),
    responses(
        (status = 200, description = "The game.", body = GameView, example = json!(examples::game())),
        (status = 304, description = "The game is still at that version."),
    ),
)]
pub async fn read(
    request: HttpRequest,
    id: Result<GameId, Problem>,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let (cached, id) = (Tags::read(request.headers(), &IF_NONE_MATCH)?, id?);
    let game = service.read(id).await?;
    if cached.is_some_and(|tags| tags.include(game.version())) && !prefers_text(&request) {
        return Ok(not_modified(&game));
    }
    Ok(GameResponse { id, game }.respond_to(&request))
}

/// Take the free seat of an online game
///
/// Of racing joins, exactly one gets the seat. A join may bring its own bearer token (32 to 128
/// characters, such as a random UUID), which becomes the seat's. A join with a token that already
/// holds a seat gets that seat and changes nothing, so it is safe to repeat.
#[utoipa::path(
    post, path = "/v1/games/{id}/join", tag = "Games", operation_id = "joinGame", params(Caller),
    responses((
        status = 200, description = "The game, and your seat in it.", body = SeatedGame,
        example = json!(examples::joined()),
    )),
    extensions(("x-errors" = json!([Code::GameFull]))),
)]
pub async fn join(
    _: Body<NoFields>,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<SeatResponse, Problem> {
    let caller = caller?;
    let token = match caller.token.clone() {
        Err(TokenError::Missing) => Token::from_random_bytes(rand::random()),
        own => own?,
    };
    let game = service.act(&caller, &Action::Join(token.clone())).await?;
    Ok(SeatResponse { id: caller.id, game, token: Some(token) })
}

/// Delete a game
///
/// An online game can be deleted only while `waiting`, so that a loser cannot erase it.
#[utoipa::path(
    delete, path = "/v1/games/{id}", tag = "Games", operation_id = "deleteGame", params(Caller),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!([Code::TokenRequired, Code::NotAllowedOnline]))),
)]
pub async fn delete(caller: Caller, service: Data<Service>) -> Result<HttpResponse, Problem> {
    service.delete(&caller).await?;
    Ok(HttpResponse::NoContent().finish())
}
