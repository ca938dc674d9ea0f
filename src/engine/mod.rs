//! The computer player. Its answers depend on its arguments and nothing else.
//!
//! [`choose_move`] picks the method by the level and the size of the board:
//!
//! | Board | Module | Method |
//! | --- | --- | --- |
//! | 3×3 | `minimax` | Plain minimax |
//! | Up to 16 cells | `solver` | Alpha-beta to the end of the game |
//! | Larger | [`search`] | Alpha-beta with an estimate, within a budget |
//! | Any, at `easy` or `medium` | `casual` | No search |

mod analysis;
pub mod board;
mod casual;
mod dice;
mod difficulty;
mod hint;
mod minimax;
pub mod model;
pub mod pattern;
mod piecewise;
mod review;
pub mod score;
pub mod search;
mod solver;
mod table;
mod threat_lines;
mod verdict;

pub use analysis::{Analysis, AnalysisQuestion, analyse};
pub use board::Board as SearchBoard;
pub use dice::Seed;
pub use difficulty::Difficulty;
pub use hint::Hint;
pub use piecewise::Piecewise;
pub use review::{Review, ReviewedMove, review};
pub use score::share_of_x;
pub use threat_lines::{ThreatKind, ThreatLine, threat_lines};
pub use verdict::{Evaluation, Verdict};

use dice::Dice;
use search::Effort;
use verdict::Solution;

use crate::rules::{Cell, Mark, Position, Shape};

/// The computer's move, unless the game is over.
pub fn choose_move(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Cell> {
    let mover = position.turn()?;
    let mut dice = seed.dice(position);
    let weaker_move = difficulty.weaker_move(position, mover, &mut dice);
    weaker_move.or_else(|| expert_move(position, mover, &mut dice))
}

fn expert_move(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Cell> {
    if let Some(cell) = minimax::best_move(position, dice) {
        Some(cell)
    } else if is_small(position.shape()) {
        Some(solver::solve(position, mover, dice)?.best_move)
    } else {
        Some(search::choose_move(position, mover, Effort::EXPERT, dice))
    }
}

/// Small boards are solved outright, and a seed plays the same on them in every release.
pub fn is_small(shape: Shape) -> bool {
    shape.cell_count() <= 16
}

/// Whether an analysis or a review may take more than microseconds on this shape.
pub fn needs_search(shape: Shape) -> bool {
    shape != Shape::CLASSIC
}

/// Whether [`choose_move`] may take more than microseconds.
pub fn move_needs_search(shape: Shape, difficulty: Difficulty) -> bool {
    needs_search(shape) && matches!(difficulty, Difficulty::Hard | Difficulty::Expert)
}

#[cfg(test)]
mod tests;
