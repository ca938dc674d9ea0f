//! The computer player. Its answers depend on its arguments and nothing else.

pub mod board;
mod casual;
mod dice;
mod difficulty;
mod minimax;
pub mod model;
pub mod pattern;
mod review;
pub mod score;
pub mod search;
mod solver;
mod table;
mod verdict;

use std::cmp::Reverse;

pub use board::Board as SearchBoard;
pub use dice::Seed;
pub use difficulty::Difficulty;
pub use review::{Review, ReviewedMove, review};
pub use score::share_of_x;
pub use verdict::{Evaluation, Verdict};

use dice::Dice;
use search::{Effort, Search};
use verdict::Solution;

use crate::rules::{Cell, Mark, Position, Shape};

/// How many moves of best play are given where neither side is proved to win.
const OPEN_LINE: u8 = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub suggestion: Cell,
    /// Every legal move, the best first. Equal ones are ordered by cell on a small board, and by
    /// the engine's preference on a large one, where a draw ranks with an unknown result.
    pub evaluations: Vec<Evaluation>,
    /// X's expected share of the point.
    pub estimate: f64,
    /// Best play, from the first of the evaluations on. Only [`explain`] fills it.
    pub line: Vec<Cell>,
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
        .weaker_move(position, mover, &mut dice)
        .or_else(|| minimax::best_move(position, &mut dice))
        .or_else(|| expert_move(position, mover, &mut dice))
}

/// The expert's move where the 3×3 table does not have it.
fn expert_move(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Cell> {
    if is_small(position.shape()) {
        Some(solver::solve(position, mover, dice)?.best_move)
    } else {
        Some(search::choose_move(position, mover, Effort::EXPERT, dice))
    }
}

/// What [`choose_move`] would play, and what every move leads to, unless the game is over.
pub fn analyse(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    analyse_with(&mut None, position, difficulty, seed)
}

/// The analysis with its line. A line that is proved to win runs to the winning mark.
pub fn explain(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    let mut search: Option<Search> = None;
    let mut analysis = analyse_with(&mut search, position, difficulty, seed)?;
    let Evaluation { cell, mut verdict } = analysis.evaluations[0];
    let length = match verdict {
        Verdict::Win(plies) | Verdict::Lose(plies) => plies,
        Verdict::Unknown | Verdict::Draw => OPEN_LINE,
    };
    analysis.line.push(cell);
    for _ in 1..length {
        let position = position.play_all(&analysis.line).ok()?;
        let Some(mover) = position.turn() else { break };
        verdict = verdict.one_ply_later();
        analysis.line.push(match &mut search {
            Some(search) => search.follow_up(&position, mover, verdict, &mut seed.dice(&position)),
            None => choose_move(&position, Difficulty::Expert, seed)?,
        });
    }
    Some(analysis)
}

/// On a large board it leaves its `search` behind, whose table holds the proofs.
fn analyse_with(
    search: &mut Option<Search>,
    position: &Position,
    difficulty: Difficulty,
    seed: Seed,
) -> Option<Analysis> {
    let mover = position.turn()?;
    let mut dice = seed.dice(position);
    let weaker_move = difficulty.weaker_move(position, mover, &mut dice);
    let (suggestion, evaluations, score) = if is_small(position.shape()) {
        let Solution { best_move, mut evaluations } = minimax::solve(position, mover, &mut dice)
            .or_else(|| solver::solve(position, mover, &mut dice))?;
        evaluations.sort_by_key(|each| (Reverse(each.verdict), each.cell));
        (best_move, evaluations, score::DRAW)
    } else {
        let search = search.insert(Search::new(Effort::EXPERT));
        let mut found = search.analyse(position, mover, &mut dice);
        search.mark_losses(position, mover, &mut found.evaluations);
        (found.evaluations[0].cell, found.evaluations, found.score)
    };
    let best = evaluations.iter().map(|each| each.verdict).max()?;
    let (estimate, line) = (score::estimate(mover, best, score), Vec::new());
    Some(Analysis { suggestion: weaker_move.unwrap_or(suggestion), evaluations, estimate, line })
}

/// Small boards go straight to the solver, and a seed plays the same on them in every release.
pub fn is_small(shape: Shape) -> bool {
    shape.cell_count() <= 16
}

#[cfg(test)]
mod tests;
