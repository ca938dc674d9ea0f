//! Completes an operation's own responses, with the usual headers and a game's text form.

use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ContentBuilder, Ref, RefOr, Response, path::Operation},
};

use super::{examples, headers};
use crate::http::views::{GameText, GameView, SeatedGame};

pub fn complete(operation: &mut Operation) {
    for (status, response) in &mut operation.responses.responses {
        let RefOr::T(response) = response else { continue };
        headers::add(response, "X-Request-Id");
        let holds_game = holds_game(response);
        if holds_game {
            add_text_form(response);
        }
        if holds_game || status == "304" {
            for name in ["ETag", "Cache-Control", "Vary"] {
                headers::add(response, name);
            }
        }
    }
}

fn holds_game(response: &Response) -> bool {
    let Some(RefOr::T(json)) = response.content.get("application/json") else { return false };
    let games = [GameView::name(), SeatedGame::name()].map(Ref::from_schema_name);
    matches!(&json.schema, Some(RefOr::Ref(schema)) if games.contains(schema))
}

fn add_text_form(response: &mut Response) {
    let game = &examples::played(&[0]);
    let text = GameText { id: examples::id(), game, token: None, shows_token: false };
    let content =
        ContentBuilder::new().schema(Some(String::schema())).example(Some(text.to_string().into()));
    response.content.insert("text/plain".into(), content.into());
}
