//! The answers that hold a game.

use actix_web::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Doc, JSON, described, examples, text_content};
use crate::{
    game::Game,
    http::wire::{GameView, PlainText, SeatedGame},
};

impl Doc {
    pub fn answers_game(self, game: &Game) -> Self {
        self.game(StatusCode::OK, "The game.", game, &GameView::new(examples::id(), game))
    }

    pub fn answers_seat(self, game: &Game) -> Self {
        let view = SeatedGame::new(examples::id(), game, Some(&examples::token()));
        self.game(StatusCode::OK, "The game, and your seat in it.", game, &view)
    }

    pub fn creates_game(self, game: &Game) -> Self {
        let view = SeatedGame::new(examples::id(), game, None);
        self.game(StatusCode::CREATED, "The new game, and online your seat in it.", game, &view)
            .with_header("Location", "The game's path.")
    }

    pub(super) fn with_game_headers(self) -> Self {
        self.with_header("ETag", "The version in quotes. Plain text has none.")
            .with_header("Cache-Control", "`no-cache`, or `no-store` for plain text.")
            .with_header("Vary", "Includes `Accept`.")
    }

    fn game<T: ToSchema + Serialize>(
        mut self,
        status: StatusCode,
        description: &str,
        game: &Game,
        view: &T,
    ) -> Self {
        let token = game.mode.seats().map(|_| examples::token());
        let text = PlainText { id: examples::id(), game, token: token.as_ref(), shows_token: true };
        let answer = described(description)
            .content(JSON, self.json_content(view))
            .content("text/plain", text_content(&text.to_string()));
        self.answers(status, answer).with_game_headers()
    }
}
