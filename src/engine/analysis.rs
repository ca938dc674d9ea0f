//! What every move of a position leads to, and how best play would go on.

use std::cmp::Reverse;

use super::{
    Difficulty, Evaluation, Seed, Solution, Verdict, choose_move, is_small, minimax,
    score::{self, DRAW},
    search::{Effort, Findings, Search},
    solver,
};
use crate::rules::{Cell, Position};

/// How many moves of best play are given where neither side is proved to win.
const UNDECIDED_LINE_LENGTH: u8 = 9;
/// It keeps the longest hint to about the time of a review.
const MOST_NODES_FOR_A_KNOWN_WIN: u32 = 16 * Effort::EXPERT.nodes;

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// What [`choose_move`] would play.
    pub suggestion: Cell,
    /// Every legal move, the best first. Equal ones are ordered by cell on a small board, and by
    /// the engine's preference on a large one, where a draw ranks with an unknown result.
    pub evaluations: Vec<Evaluation>,
    /// X's expected share of the point.
    pub estimate: f64,
    /// Best play, from the first of the evaluations on. Only [`explain`] fills it.
    pub line: Vec<Cell>,
}

/// What [`choose_move`] would play, and what every move leads to, unless the game is over.
pub fn analyse(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    Analyst::new(position, Effort::EXPERT, seed).analyse(position, difficulty)
}

/// The analysis with its line. A line that is proved to win runs to the winning mark.
pub fn explain(position: &Position, difficulty: Difficulty, seed: Seed) -> Option<Analysis> {
    let mut analyst = Analyst::new(position, Effort::EXPERT, seed);
    let analysis = analyst.analyse(position, difficulty)?;
    analyst.with_line(position, analysis)
}

/// The expert's analysis of a position that is known to be won, since it follows from a winning move.
/// That proof may have taken a search's last nodes, so this one tries harder until it has it again.
pub fn analyse_won(position: &Position, seed: Seed, with_line: bool) -> Option<Analysis> {
    let mut effort = Effort::EXPERT;
    loop {
        let mut analyst = Analyst::new(position, effort, seed);
        let analysis = analyst.analyse(position, Difficulty::Expert)?;
        let is_proved = matches!(analysis.evaluations[0].verdict, Verdict::Win(_));
        if is_proved || effort.nodes >= MOST_NODES_FOR_A_KNOWN_WIN {
            return if with_line { analyst.with_line(position, analysis) } else { Some(analysis) };
        }
        effort.nodes *= 4;
    }
}

/// Carries what an analysis has proved over to its line.
struct Analyst {
    seed: Seed,
    /// Only a large board needs one.
    search: Option<Box<Search>>,
}

impl Analyst {
    fn new(position: &Position, effort: Effort, seed: Seed) -> Self {
        let is_large = !is_small(position.shape());
        Self { seed, search: is_large.then(|| Box::new(Search::new(effort))) }
    }

    fn analyse(&mut self, position: &Position, difficulty: Difficulty) -> Option<Analysis> {
        let mover = position.turn()?;
        // The dice are thrown in the order of `choose_move`, so that both pick the same move.
        let mut dice = self.seed.dice(position);
        let weaker_move = difficulty.weaker_move(position, mover, &mut dice);
        let conclude = |expert_move: Cell, evaluations: Vec<Evaluation>, score| {
            let best = evaluations.iter().map(|each| each.verdict).max()?;
            Some(Analysis {
                suggestion: weaker_move.unwrap_or(expert_move),
                evaluations,
                estimate: score::estimate(mover, best, score),
                line: Vec::new(),
            })
        };

        if let Some(search) = &mut self.search {
            let Findings { mut evaluations, score, .. } =
                search.analyse(position, mover, &mut dice);
            search.mark_losses(position, mover, &mut evaluations);
            conclude(evaluations[0].cell, evaluations, score)
        } else {
            let Solution { best_move, mut evaluations } =
                minimax::solve(position, mover, &mut dice)
                    .or_else(|| solver::solve(position, mover, &mut dice))?;
            evaluations.sort_by_key(|each| (Reverse(each.verdict), each.cell));
            conclude(best_move, evaluations, DRAW)
        }
    }

    fn with_line(&mut self, position: &Position, analysis: Analysis) -> Option<Analysis> {
        let line = self.best_line(position, analysis.evaluations[0])?;
        Some(Analysis { line, ..analysis })
    }

    /// Best play by both sides, beginning with the move `first`.
    fn best_line(&mut self, start: &Position, first: Evaluation) -> Option<Vec<Cell>> {
        let length = match first.verdict {
            Verdict::Win(plies) | Verdict::Lose(plies) => plies,
            Verdict::Unknown | Verdict::Draw => UNDECIDED_LINE_LENGTH,
        };
        let mut line: Vec<Cell> = vec![first.cell];
        let mut expected = first.verdict;
        for _ in 1..length {
            let position = start.play_all(&line).ok()?;
            let Some(mover) = position.turn() else { break };
            expected = expected.one_ply_later();
            let mut dice = self.seed.dice(&position);
            line.push(match &mut self.search {
                Some(search) => search.follow_up(&position, mover, expected, &mut dice),
                None => choose_move(&position, Difficulty::Expert, self.seed)?,
            });
        }
        Some(line)
    }
}
