//! The types that cross the wire. Their doc comments are the spec's descriptions.
//!
//! They mirror the domain's types on purpose: renaming one there must not change the API.

mod analysis;
mod game;
mod names;
mod plain_text;
mod requests;

pub use analysis::AnalysisView;
pub use game::{GameView, SeatedGame};
pub use names::Mark;
pub use plain_text::PlainText;
pub use requests::{AnalysisRequest, MoveRequest, NewGame, RestartRequest};
