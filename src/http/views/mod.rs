//! The response bodies, and the API's enumerated values. Their doc comments go into the spec.
//!
//! They mirror the domain's types on purpose: renaming one there must not change the API.

mod analysis;
mod game;
mod names;
mod presence;
mod rounds;
mod text;

pub use analysis::{AnalysisView, Review};
pub use game::{GameView, SeatedGame};
pub use names::{Difficulty, Mark, Mode};
pub use presence::Presence;
pub use rounds::Rounds;
pub use text::GameText;

use crate::game::{Game, GameId};

pub fn game_json(id: GameId, game: &Game) -> String {
    serde_json::to_string(&GameView::new(id, game)).expect("a view is plain data")
}
