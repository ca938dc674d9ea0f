//! The response bodies, and the API's enumerated values. Their doc comments go into the spec.
//!
//! They mirror the domain's types on purpose: renaming one there must not change the API.

mod analysis;
mod game;
mod names;
mod text;

pub use analysis::{AnalysisView, Review};
pub use game::{GameView, SeatedGame};
pub use names::{Difficulty, Mark, Mode};
use serde::Serialize;
pub use text::GameText;

use crate::game::{Game, GameId};

pub fn game_json(id: GameId, game: &Game) -> Vec<u8> {
    to_json(&GameView::new(id, game))
}

pub fn to_json(view: &impl Serialize) -> Vec<u8> {
    // Room for any 3×3 game, so that the buffer need not grow.
    let mut json: Vec<u8> = Vec::with_capacity(768);
    serde_json::to_writer(&mut json, view).expect("a view is plain data");
    json
}
