//! The computer player. Its answers depend on its arguments and nothing else.

mod classic;
mod dice;
mod difficulty;
mod search;
mod verdict;

use std::cmp::Reverse;

pub use dice::Seed;
pub use difficulty::Difficulty;
pub use search::Board as SearchBoard;
pub use verdict::{Evaluation, Verdict};

use crate::rules::{Cell, Position, Shape};

/// Boards of up to this many cells are played perfectly. Larger ones are searched within a budget.
const SMALL_BOARD: u8 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub suggestion: Cell,
    /// Every legal move: the best first, and equal ones by cell.
    pub evaluations: Vec<Evaluation>,
}

/// Whether the engine may need more than microseconds on this shape.
pub fn needs_search(shape: Shape) -> bool {
    shape != Shape::CLASSIC
}

/// The computer's move, unless the game is over.
pub fn choose_move(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Cell> {
    let mover = position.turn()?;
    let mut dice = seed.dice(position);
    difficulty.casual_move(position, mover, &mut dice).or_else(|| {
        if needs_search(position.shape()) {
            search::analyse(position, mover, &mut dice).map(|analysis| analysis.suggestion)
        } else {
            classic::best_move(position, mover, &mut dice)
        }
    })
}

/// What [`choose_move`] would play, and what every move leads to, unless the game is over.
pub fn analyse(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    let mover = position.turn()?;
    let mut dice = seed.dice(position);
    let casual_move = difficulty.casual_move(position, mover, &mut dice);
    let Analysis { suggestion, mut evaluations } = if needs_search(position.shape()) {
        search::analyse(position, mover, &mut dice)?
    } else {
        classic::analyse(position, mover, &mut dice)?
    };
    evaluations.sort_by_key(|evaluation| (Reverse(evaluation.verdict), evaluation.cell));
    Some(Analysis { suggestion: casual_move.unwrap_or(suggestion), evaluations })
}

#[cfg(test)]
mod tests;
