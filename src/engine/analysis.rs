//! What every move of a position leads to, and how best play would go on.

use std::{cmp::Reverse, iter};

use super::{
    Difficulty, Evaluation, Hint, Piecewise, Seed, Solution, choose_move,
    hint::{EarlierTurn, earlier_turns},
    is_small, minimax, needs_search,
    score::{self, DRAW, Score},
    solver,
};
use crate::rules::{Cell, Position};

/// How many moves of best play are given where neither side is proved to win.
pub const UNDECIDED_LINE_LENGTH: usize = 9;

/// All that an analysis depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AnalysisQuestion {
    pub position: Position,
    pub(super) earlier_turns: Vec<EarlierTurn>,
    pub(super) difficulty: Difficulty,
    pub(super) seed: Seed,
    pub(super) with_line: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// What [`choose_move`] would play, but the expert's move gives way to a better one from a [`Hint`].
    pub suggestion: Cell,
    /// Every legal move, the best first. Equal ones are ordered by cell on a small board, and by
    /// the engine's preference on a large one, where a draw ranks with an unknown result.
    pub evaluations: Vec<Evaluation>,
    /// X's expected share of the point.
    pub estimate: f64,
    /// If it was asked for: best play, from the first of the evaluations on. A line that is proved
    /// to win runs to the winning mark.
    pub line: Vec<Cell>,
}

/// The analysis of a board by itself, with no line, unless the game is over.
pub fn analyse(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    AnalysisQuestion::of_board(*position, difficulty, seed, false).answer()
}

impl AnalysisQuestion {
    /// A board with no past, on which a level is to suggest a move.
    pub fn of_board(
        position: Position,
        difficulty: Difficulty,
        seed: Seed,
        with_line: bool,
    ) -> Self {
        Self { position, earlier_turns: Vec::new(), difficulty, seed, with_line }
    }

    /// The hints of a round in which these legal `moves` have been played from `start`.
    pub fn of_round(start: &Position, moves: &[Cell], seed: Seed, with_line: bool) -> Self {
        Self {
            position: start.play_all(moves).expect("the moves are legal"),
            earlier_turns: earlier_turns(start, moves),
            difficulty: Difficulty::Expert,
            seed: seed.for_advice(start.shape()),
            with_line,
        }
    }

    /// Whether the answer may take more than microseconds.
    pub fn needs_search(&self) -> bool {
        self.position.turn().is_some() && needs_search(self.position.shape())
    }

    /// There is none once the game is over.
    pub fn answer(self) -> Option<Analysis> {
        if is_small(self.position.shape()) { self.solve() } else { Hint::new(self)?.complete() }
    }

    fn solve(&self) -> Option<Analysis> {
        let position = &self.position;
        let mover = position.turn()?;
        // The dice are thrown in the order of `choose_move`, so that both pick the same move.
        let mut dice = self.seed.dice(position);
        let weaker_move = self.difficulty.weaker_move(position, mover, &mut dice);
        let Solution { best_move, mut evaluations } = minimax::solve(position, mover, &mut dice)
            .or_else(|| solver::solve(position, mover, &mut dice))?;
        evaluations.sort_by_key(|each| (Reverse(each.verdict), each.cell));
        let line = if self.with_line { self.solved_line(evaluations[0]) } else { Vec::new() };
        self.conclude(weaker_move.unwrap_or(best_move), evaluations, DRAW, line)
    }

    /// The move `first`, and then the expert's moves for both sides.
    fn solved_line(&self, first: Evaluation) -> Vec<Cell> {
        let mut position = self.position;
        let reply = |&cell: &Cell| {
            position = position.play(cell).ok()?;
            choose_move(&position, Difficulty::Expert, self.seed)
        };
        let length = first.verdict.plies().map_or(UNDECIDED_LINE_LENGTH, usize::from);
        iter::successors(Some(first.cell), reply).take(length).collect()
    }

    /// Puts an answer together. The `score` is that of the best move.
    pub(super) fn conclude(
        &self,
        suggestion: Cell,
        evaluations: Vec<Evaluation>,
        score: Score,
        line: Vec<Cell>,
    ) -> Option<Analysis> {
        let best = evaluations.iter().map(|each| each.verdict).max()?;
        let estimate = score::estimate(self.position.turn()?, best, score);
        Some(Analysis { suggestion, evaluations, estimate, line })
    }
}
