//! The answers and names that cross the wire. Their doc comments are the spec's descriptions.
//!
//! They mirror the domain's types on purpose: renaming one there must not change the API.

mod analysis;
mod game;
mod names;
mod plain_text;

pub use analysis::AnalysisView;
pub use game::{GameView, SeatedGame};
pub use names::{Difficulty, Mark, Mode};
pub use plain_text::PlainText;
