//! A game as an HTTP answer, in the form that the client asked for.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, HeaderValue, VARY},
    },
};
use serde::Serialize;

use super::{
    headers::{bearer_token, prefers_text},
    wire::{GameView, PlainText, SeatedGame},
};
use crate::game::{Game, GameId, Token};

pub fn game(request: &HttpRequest, id: GameId, game: &Game) -> HttpResponse {
    if prefers_text(request) {
        let token = bearer_token(request.headers()).ok();
        text(StatusCode::OK, &PlainText { id, game, token: token.as_ref(), shows_token: false })
    } else {
        json(StatusCode::OK, game, game_json(id, game))
    }
}

/// The game, and the seat that `token` holds in it.
pub fn seated_game(
    request: &HttpRequest,
    status: StatusCode,
    id: GameId,
    game: &Game,
    token: Option<&Token>,
) -> HttpResponse {
    if prefers_text(request) {
        text(status, &PlainText { id, game, token, shows_token: true })
    } else {
        json(status, game, to_json(&SeatedGame::new(id, game, token)))
    }
}

pub fn not_modified(game: &Game) -> HttpResponse {
    validated(StatusCode::NOT_MODIFIED, game).finish()
}

pub fn game_json(id: GameId, game: &Game) -> Vec<u8> {
    to_json(&GameView::new(id, game))
}

fn to_json(view: &impl Serialize) -> Vec<u8> {
    // Room for any 3×3 game, so that the buffer need not grow.
    let mut json: Vec<u8> = Vec::with_capacity(768);
    serde_json::to_writer(&mut json, view).expect("a view is plain data");
    json
}

fn json(status: StatusCode, game: &Game, body: Vec<u8>) -> HttpResponse {
    let content_type = HeaderValue::from_static("application/json");
    validated(status, game).insert_header((CONTENT_TYPE, content_type)).body(body)
}

/// Never cached and with no ETag, because Chromium would serve one form for the other.
fn text(status: StatusCode, text: &PlainText<'_>) -> HttpResponse {
    negotiated(status, "no-store").content_type("text/plain; charset=utf-8").body(text.to_string())
}

fn validated(status: StatusCode, game: &Game) -> HttpResponseBuilder {
    let mut response = negotiated(status, "no-cache");
    response.insert_header((ETAG, format!("\"{}\"", game.version)));
    response
}

fn negotiated(status: StatusCode, caching: &'static str) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    response.insert_header((CACHE_CONTROL, HeaderValue::from_static(caching)));
    response.insert_header((VARY, HeaderValue::from_static("Accept")));
    response
}
