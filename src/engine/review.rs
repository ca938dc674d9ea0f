//! Each move of a round beside the best one.

use super::{Difficulty, Evaluation, SMALL_BOARD, Seed, Verdict, analyse};
use crate::rules::{Cell, Mark, Position};

/// On a large board only this many moves, the last ones, are searched.
const SEARCHES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewedMove {
    pub mark: Mark,
    pub played: Evaluation,
    pub best: Evaluation,
}

impl ReviewedMove {
    /// Whether the move has a worse outcome than the best one. A slower win is no mistake.
    pub fn is_mistake(&self) -> bool {
        let outcome = |evaluation: Evaluation| match evaluation.verdict {
            Verdict::Win(_) => 1,
            Verdict::Unknown | Verdict::Draw => 0,
            Verdict::Lose(_) => -1,
        };
        outcome(self.played) < outcome(self.best)
    }
}

/// Reviews `moves`, played from `start`, up to the first that is not legal.
pub fn review(start: &Position, moves: &[Cell], seed: Seed) -> Vec<ReviewedMove> {
    let mut position = *start;
    let review_move = |(number, &cell): (usize, &Cell)| {
        let (before, mark) = (position, position.turn()?);
        position = position.play(cell).ok()?;
        if start.shape().cell_count() > SMALL_BOARD && number + SEARCHES < moves.len() {
            let played = Evaluation { cell, verdict: Verdict::Unknown };
            return Some(ReviewedMove { mark, played, best: played });
        }
        let analysis = analyse(&before, Difficulty::Expert, seed)?;
        let find = |cell: Cell| analysis.evaluations.iter().copied().find(|each| each.cell == cell);
        Some(ReviewedMove { mark, played: find(cell)?, best: find(analysis.suggestion)? })
    };
    moves.iter().enumerate().map_while(review_move).collect()
}
