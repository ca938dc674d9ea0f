//! A game's life: created, read, joined, deleted.

use actix_web::{
    HttpResponse,
    http::{
        StatusCode,
        header::{HeaderValue, IF_NONE_MATCH, LOCATION},
    },
};
use serde_json::json;

use crate::{
    game::{Action, Token, TokenError},
    http::{
        answers,
        code::Code,
        doc::{Doc, examples},
        endpoint::Answer,
        headers::{Tags, prefers_text},
        inputs::NewGame,
        request::Request,
    },
};

pub async fn create(request: &mut Request) -> Answer {
    let (setup, token) = request.body::<NewGame>().await?.into_setup()?;
    request.state.limits.creations.admit(request.client)?;
    let (id, game) = request.state.service.create(request.client, setup).await?;
    let mut response =
        answers::seated_game(&request.http, StatusCode::CREATED, id, &game, token.as_ref());
    let location = HeaderValue::try_from(format!("/v1/games/{}", id.expose()));
    response.headers_mut().insert(LOCATION, location.expect("a UUID is valid in a header"));
    Ok(response)
}

pub fn create_doc() -> Doc {
    Doc::new("Games", "createGame", "Create a game")
        .about("With no body, you play X against the `expert` on a 3×3 board, and you open.")
        .optional_body::<NewGame>([
            ("Against the computer", json!({"player": "X", "difficulty": "expert", "seed": 1})),
            ("The computer opens", json!({"player": "O", "first": "X"})),
            ("Two people at one client", json!({"mode": "local"})),
            ("Two clients", json!({"mode": "online"})),
            ("Five in a row", json!({"rows": 15, "cols": 15, "win_length": 5})),
        ])
        .creates_game(&examples::against_computer(&[]))
        .refuses([Code::AtCapacity, Code::StoreUnavailable, Code::EngineBusy])
}

pub async fn read(request: &mut Request) -> Answer {
    let cached = Tags::read(request.http.headers(), &IF_NONE_MATCH)?;
    let id = request.game_id()?;
    let game = request.state.service.read(id).await?;
    if cached.is_some_and(|tags| tags.include(game.version)) && !prefers_text(&request.http) {
        return Ok(answers::not_modified(&game));
    }
    Ok(answers::game(&request.http, id, &game))
}

pub fn read_doc() -> Doc {
    Doc::new("Games", "getGame", "Read a game")
        .about("It needs no token, and does not put off the game's expiry.")
        .reads_game()
        .revalidates()
        .answers_game(&examples::against_computer(&[0, 4]))
}

pub async fn join(request: &mut Request) -> Answer {
    request.body::<()>().await?;
    let (caller, id) = (request.caller()?, request.game_id()?);
    let token = match caller.token.clone() {
        Err(TokenError::Missing) => Token::from_random_bytes(rand::random()),
        own => own?,
    };
    let game = request.state.service.act(id, &caller, &Action::Join(token.clone())).await?;
    Ok(answers::seated_game(&request.http, StatusCode::OK, id, &game, Some(&token)))
}

pub fn join_doc() -> Doc {
    Doc::new("Games", "joinGame", "Take the free seat of an online game")
        .about(
            "Of racing joins, exactly one gets the seat. A join may bring its own bearer token (32 to \
             128 characters, such as a random UUID), which becomes the seat's. A join with a token \
             that already holds a seat answers with that seat and changes nothing, so it is safe to \
             repeat.",
        )
        .changes_game()
        .empty_body()
        .answers_seat(&examples::online())
        .refuses([Code::GameFull])
        .never(Code::TokenRequired)
}

pub async fn delete(request: &mut Request) -> Answer {
    let (caller, id) = (request.caller()?, request.game_id()?);
    request.state.service.delete(id, &caller).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub fn delete_doc() -> Doc {
    Doc::new("Games", "deleteGame", "Delete a game")
        .about(
            "An online game can be deleted only while `waiting`, so that a loser cannot erase it.",
        )
        .changes_game()
        .answers_nothing(StatusCode::NO_CONTENT, "The game is gone.")
        .refuses([Code::NotAllowedOnline])
}
