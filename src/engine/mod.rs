//! The computer player. Its answers depend on its arguments and nothing else.

mod classic;
mod dice;
mod difficulty;
mod review;
mod search;
mod verdict;

use std::cmp::Reverse;

pub use dice::Seed;
pub use difficulty::Difficulty;
pub use review::{ReviewedMove, review};
pub use search::Board as SearchBoard;
pub use verdict::{Evaluation, Verdict};

use crate::rules::{Cell, Position, Shape};

/// Boards of up to this many cells are played perfectly. Larger ones are searched within a budget.
const SMALL_BOARD: u8 = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Analysis {
    pub suggestion: Cell,
    /// Every legal move, the best first. Equal ones are ordered by cell on a small board, and by
    /// the engine's preference on a large one, where a draw ranks with an unknown result.
    pub evaluations: Vec<Evaluation>,
}

/// Whether an analysis or a review may take more than microseconds on this shape.
pub fn needs_search(shape: Shape) -> bool {
    shape != Shape::CLASSIC
}

/// Whether [`choose_move`] may take more than microseconds.
pub fn move_needs_search(shape: Shape, difficulty: Difficulty) -> bool {
    needs_search(shape) && matches!(difficulty, Difficulty::Hard | Difficulty::Expert)
}

/// The computer's move, unless the game is over.
pub fn choose_move(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Cell> {
    let mover = position.turn()?;
    let mut dice = seed.dice(position);
    difficulty
        .casual_move(position, mover, &mut dice)
        .or_else(|| classic::best_move(position, mover, &mut dice))
        .or_else(|| Some(search::analyse(position, mover, &mut dice)?.suggestion))
}

/// What [`choose_move`] would play, and what every move leads to, unless the game is over.
pub fn analyse(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    let mover = position.turn()?;
    let mut dice = seed.dice(position);
    let casual_move = difficulty.casual_move(position, mover, &mut dice);
    let Analysis { suggestion, mut evaluations } = classic::analyse(position, mover, &mut dice)
        .or_else(|| search::analyse(position, mover, &mut dice))?;
    if position.shape().cell_count() <= SMALL_BOARD {
        evaluations.sort_by_key(|evaluation| (Reverse(evaluation.verdict), evaluation.cell));
    }
    Some(Analysis { suggestion: casual_move.unwrap_or(suggestion), evaluations })
}

#[cfg(test)]
mod tests;
