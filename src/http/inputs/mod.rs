//! The request bodies, and how each becomes what the service takes. Their doc comments are the
//! spec's descriptions.

mod analysis;
mod new_game;
mod play;

pub use analysis::AnalysisRequest;
pub use new_game::NewGame;
pub use play::{MoveRequest, RestartRequest};

use crate::{http::problem::Problem, rules::ShapeError};

impl From<ShapeError> for Problem {
    fn from(error: ShapeError) -> Self {
        let field = match error {
            ShapeError::Rows => "rows",
            ShapeError::Cols => "cols",
            ShapeError::WinLength { .. } => "win_length",
        };
        Self::invalid(field, format!("`{field}` is out of range: {error}."))
    }
}
