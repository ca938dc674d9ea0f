//! The engine against plain searches that share nothing with it but the rules.

mod board;
mod exact;
mod explain;
mod hints;
mod large_boards;
mod levels;
mod minimax;
mod pictures;
mod proofs;
mod released;
mod review;
mod small_boards;
mod solved_boards;
mod threat_lines;

use std::{cmp::Reverse, collections::HashMap};

use rand::{RngExt, SeedableRng, seq::IteratorRandom};

use super::{dice::Dice, *};
use crate::rules::{CellSet, Mark, Outcome, Rules};

fn seed(game: u32) -> Seed {
    Seed { game, round: 1 }
}

fn expert(position: &Position, game: u32) -> Cell {
    choose_move(position, Difficulty::Expert, seed(game)).unwrap()
}

fn evaluations(position: &Position) -> Vec<Evaluation> {
    analyse(position, Difficulty::Expert, seed(0)).unwrap().evaluations
}

fn empty(rows: i64, cols: i64, win_length: i64) -> Position {
    Position::empty(Rules::new(rows, cols, win_length).unwrap(), Mark::X)
}

fn exact(rows: i64, cols: i64, win_length: i64) -> Position {
    Position::empty(empty(rows, cols, win_length).rules().with_exact(true).unwrap(), Mark::X)
}

/// A result may come sooner than was claimed, but not later.
fn holds(claim: Verdict, truth: Verdict) -> bool {
    match (claim, truth) {
        (Verdict::Win(claimed), Verdict::Win(plies))
        | (Verdict::Lose(claimed), Verdict::Lose(plies)) => plies <= claimed,
        _ => claim == truth,
    }
}

/// 0 for a win, 1 for a loss, and 2 for the rest.
fn kind(verdict: Verdict) -> usize {
    match verdict {
        Verdict::Win(_) => 0,
        Verdict::Lose(_) => 1,
        Verdict::Draw | Verdict::Unknown => 2,
    }
}

/// A cell of the board of [`gomoku`].
fn cell(number: i64) -> Cell {
    empty(15, 15, 5).shape().cell(number).unwrap()
}

/// Five in a row at 15×15, after these moves.
fn gomoku(moves: &[i64]) -> Position {
    moves.iter().fold(empty(15, 15, 5), |position, &number| position.play(cell(number)).unwrap())
}

fn winning_cells(position: &Position, mark: Mark) -> Vec<Cell> {
    position.legal_moves().filter(|&cell| position.completes_line(mark, cell)).collect()
}

/// Every position of a level's games against itself. The weaker ones leave many threats about.
fn self_play(start: Position, level: Difficulty, games: u32) -> Vec<Position> {
    let mut positions = Vec::new();
    for game in 0..games {
        play_out(start, |position, _| {
            positions.push(*position);
            choose_move(position, level, seed(game)).unwrap()
        });
    }
    positions
}

/// Minimax with no pruning. It remembers positions, which changes no result.
#[derive(Default)]
struct PlainSolver(HashMap<Position, i16>);

impl PlainSolver {
    /// 1000 less the plies for a win, the negation of that for a loss, and 0 for a draw.
    fn score(&mut self, position: &Position, cell: Cell) -> i16 {
        let after = position.play(cell).unwrap();
        match after.outcome() {
            Some(Outcome::Win(_)) => 999,
            Some(Outcome::Draw) => 0,
            None => {
                let reply = self.best_score(&after);
                reply.signum() - reply
            }
        }
    }

    fn best_score(&mut self, position: &Position) -> i16 {
        if let Some(&known) = self.0.get(position) {
            return known;
        }
        let best = position.legal_moves().map(|cell| self.score(position, cell)).max().unwrap();
        self.0.insert(*position, best);
        best
    }

    fn verdict(&mut self, position: &Position, cell: Cell) -> Verdict {
        let score = self.score(position, cell);
        let plies = || u8::try_from(1000 - score.abs()).unwrap();
        match score {
            0 => Verdict::Draw,
            1.. => Verdict::Win(plies()),
            _ => Verdict::Lose(plies()),
        }
    }

    /// Checks every evaluation, their order, and the suggestion.
    fn assert_perfect_on(&mut self, position: &Position, game: u32) {
        let mut cells: Vec<_> = position.legal_moves().collect();
        cells.sort_by_key(|&cell| -self.score(position, cell));
        let expected: Vec<_> = cells
            .into_iter()
            .map(|cell| Evaluation { cell, verdict: self.verdict(position, cell) })
            .collect();
        let analysis = analyse(position, Difficulty::Expert, seed(game)).unwrap();
        assert_eq!(analysis.evaluations, expected, "{position:?}");
        assert_eq!(self.score(position, analysis.suggestion), self.best_score(position));
    }
}

/// Plays `moves` random moves that complete no line, or gives up if there are none.
fn random_position(start: Position, moves: usize, dice: &mut Dice) -> Option<Position> {
    (0..moves).try_fold(start, |position, _| {
        let successors = position.legal_moves().map(|cell| position.play(cell).unwrap());
        successors.filter(|after| after.outcome().is_none()).choose(dice)
    })
}

fn play_out(mut position: Position, mut pick: impl FnMut(&Position, Mark) -> Cell) -> Outcome {
    while let Some(mover) = position.turn() {
        position = position.play(pick(&position, mover)).unwrap();
    }
    position.outcome().unwrap()
}
