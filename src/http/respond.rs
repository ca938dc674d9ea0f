//! A game as a response: JSON, or plain text where the client prefers that.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder, Responder,
    body::BoxBody,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, ETAG, HeaderValue, VARY},
    },
};

use super::{
    etag,
    headers::{NO_CACHE, NO_STORE, bearer_token, prefers_text},
    json,
    views::{GameText, GameView, SeatedGame},
};
use crate::game::{Game, GameId, Token};

pub enum GameResponse {
    Game(GameId, Game),
    /// With the seat that the token holds, as a create and a join give it.
    Seated(GameId, Game, Option<Token>),
}

impl Responder for GameResponse {
    type Body = BoxBody;

    fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        match (self, prefers_text(request)) {
            (Self::Game(id, game), false) => {
                json::respond(tagged(&game), json::CONTENT_TYPE, &GameView::new(id, &game))
            }
            (Self::Seated(id, game, token), false) => json::respond(
                tagged(&game),
                json::CONTENT_TYPE,
                &SeatedGame::new(id, &game, token.as_ref()),
            ),
            (Self::Game(id, ref game), true) => {
                let token = bearer_token(request.headers()).ok();
                text(&GameText { id, game, token: token.as_ref(), shows_token: false })
            }
            (Self::Seated(id, ref game, token), true) => {
                text(&GameText { id, game, token: token.as_ref(), shows_token: true })
            }
        }
    }
}

pub fn not_modified(game: &Game) -> HttpResponse {
    tagged(game).status(StatusCode::NOT_MODIFIED).finish()
}

/// Never cached and with no ETag, because Chromium would serve one form for the other.
fn text(text: &GameText<'_>) -> HttpResponse {
    negotiated(NO_STORE).content_type("text/plain; charset=utf-8").body(text.to_string())
}

fn tagged(game: &Game) -> HttpResponseBuilder {
    let mut response = negotiated(NO_CACHE);
    response.insert_header((ETAG, etag::of(game.revision())));
    response
}

fn negotiated(caching: HeaderValue) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.insert_header((CACHE_CONTROL, caching));
    response.insert_header((VARY, const { HeaderValue::from_static("Accept") }));
    response
}
