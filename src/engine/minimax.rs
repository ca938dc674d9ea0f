//! The perfect 3×3 player: plain minimax, with no pruning and no estimates.
//!
//! The game is small enough to solve whole. So [`minimax`] runs once, on first use, and from then on
//! a move is looked up. Where minimax leaves a choice, the moves that a careless opponent is most
//! likely to lose against are preferred.

use std::sync::LazyLock;

use rand::seq::IteratorRandom;

use super::{Evaluation, Solution, Verdict, dice::Dice};
use crate::rules::{Cell, Mark, Outcome, Position, Rules, Shape};

/// How a game ends: above zero if X wins, below zero if O wins, and zero for a draw.
type Value = i8;

/// How the game ends from here if both sides play their best. X picks the move with the highest
/// value, and O the one with the lowest.
///
/// ```text
///              X O X
///              X O .      O is to move, and takes the least: 0
///              . X O
///            /       \
///       X O X         X O X
///       X O O         X O .
///       . X O         O X O
///         |             |
///    X wins: 1      a draw: 0
/// ```
fn minimax(position: &Position, known: &mut Memo<Value>) -> Value {
    let Some(mover) = position.turn() else { return final_value(position) };
    if let Some(value) = known.get(position) {
        return value;
    }
    let values = moves(position).map(|(_, next)| minimax(&next, known));
    let value = match mover {
        Mark::X => values.fold(Value::MIN, Value::max),
        Mark::O => values.fold(Value::MAX, Value::min),
    };
    known.insert(position, value);
    value
}

/// A win counts 1, and 1 more for each cell that it leaves free. So the winner hurries, and the
/// loser holds out.
fn final_value(position: &Position) -> Value {
    let win = 1 + position.free_count().cast_signed();
    match position.outcome() {
        Some(Outcome::Win(Mark::X)) => win,
        Some(Outcome::Win(Mark::O)) => -win,
        Some(Outcome::Draw) | None => 0,
    }
}

/// Each legal move, with the position that it leads to.
fn moves(position: &Position) -> impl Iterator<Item = (Cell, Position)> {
    position.legal_moves().filter_map(|cell| Some((cell, position.play(cell).ok()?)))
}

/// The expert's move. The dice choose among equals.
///
/// It is `None` under other rules, and for a board that was arranged as no game could leave it.
pub fn best_move(position: &Position, dice: &mut Dice) -> Option<Cell> {
    if position.rules() != Rules::CLASSIC {
        return None;
    }
    let best_moves = SOLVED.best_moves.get(position)?;
    Shape::CLASSIC.cells().filter(|&cell| best_moves & bit(cell) != 0).choose(dice)
}

/// The [`best_move`], if there is one, and what every move leads to.
pub fn solve(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Solution> {
    let best_move = best_move(position, dice)?;
    let mut evaluations: Vec<Evaluation> = Vec::with_capacity(position.free_count().into());
    for (cell, next) in moves(position) {
        let value = SOLVED.values.get(&next).unwrap_or_else(|| final_value(&next));
        evaluations
            .push(Evaluation { cell, verdict: verdict(value, mover, position.free_count()) });
    }
    Some(Solution { best_move, evaluations })
}

/// What a move's value means to the side that makes it, on a board with `free` cells.
fn verdict(value: Value, mover: Mark, free: u8) -> Verdict {
    if value == 0 {
        return Verdict::Draw;
    }
    let winner = if value > 0 { Mark::X } else { Mark::O };
    let free_at_the_end = value.unsigned_abs() - 1;
    let plies = free - free_at_the_end;
    if winner == mover { Verdict::Win(plies) } else { Verdict::Lose(plies) }
}

static SOLVED: LazyLock<SolvedGame> = LazyLock::new(|| {
    let mut game = SolvedGame::default();
    let mut chances = Chances::default();
    for first in Mark::ALL {
        game.solve_from(&Position::empty(Rules::CLASSIC, first), &mut chances);
    }
    game
});

/// A chance of 1. It is 9!, which stays whole when it is shared among the moves of each turn.
const CERTAIN: u32 = 362_880;

/// For X and for O, the results of [`SolvedGame::chance_to_win`]. Only the solving needs them.
type Chances = [Memo<u32>; 2];

/// What is known of every position that play can reach.
#[derive(Default)]
struct SolvedGame {
    values: Memo<Value>,
    /// The [`bit`] of each cell that the expert may play.
    best_moves: Memo<u16>,
}

impl SolvedGame {
    /// Finds the best moves here and in every later position. Minimax often leaves a choice, since
    /// most moves draw. The best of those give a careless opponent the most ways to go wrong.
    fn solve_from(&mut self, position: &Position, chances: &mut Chances) {
        let Some(mover) = position.turn() else { return };
        if self.best_moves.get(position).is_some() {
            return;
        }
        let best_chance = self.chance_to_win(mover, position, chances);
        let mut best_moves: u16 = 0;
        for (cell, next) in moves(position) {
            if self.keeps_value(position, &next)
                && self.chance_to_win(mover, &next, chances) == best_chance
            {
                best_moves |= bit(cell);
            }
            self.solve_from(&next, chances);
        }
        self.best_moves.insert(position, best_moves);
    }

    /// Whether minimax allows the move that leads from `position` to `next`.
    fn keeps_value(&mut self, position: &Position, next: &Position) -> bool {
        minimax(next, &mut self.values) == minimax(position, &mut self.values)
    }

    /// The chance that `expert` wins with the best moves, against an opponent that plays at random.
    fn chance_to_win(&mut self, expert: Mark, position: &Position, chances: &mut Chances) -> u32 {
        if let Some(outcome) = position.outcome() {
            return if outcome == Outcome::Win(expert) { CERTAIN } else { 0 };
        }
        if let Some(chance) = chances[expert.index()].get(position) {
            return chance;
        }
        let mut chance: u32 = 0;
        for (_, next) in moves(position) {
            if position.turn() != Some(expert) {
                chance +=
                    self.chance_to_win(expert, &next, chances) / u32::from(position.free_count());
            } else if self.keeps_value(position, &next) {
                chance = chance.max(self.chance_to_win(expert, &next, chances));
            }
        }
        chances[expert.index()].insert(position, chance);
        chance
    }
}

fn bit(cell: Cell) -> u16 {
    1 << cell.number()
}

/// A map from 3×3 positions, with a slot for every board and side to move.
struct Memo<T>(Vec<Option<T>>);

impl<T: Copy> Memo<T> {
    fn get(&self, position: &Position) -> Option<T> {
        self.0[Self::slot(position)]
    }

    fn insert(&mut self, position: &Position, value: T) {
        self.0[Self::slot(position)] = Some(value);
    }

    /// Reads the board as a number in base 3, with 1 for X and 2 for O. The side to move is added as
    /// a last, binary digit.
    fn slot(position: &Position) -> usize {
        const POWERS_OF_3: [usize; 9] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];
        let place_values = |mark: Mark| -> usize {
            position.cells_of(mark).iter().map(|cell| POWERS_OF_3[cell.index()]).sum()
        };
        let board = place_values(Mark::X) + 2 * place_values(Mark::O);
        2 * board + position.turn().map_or(0, Mark::index)
    }
}

impl<T: Copy> Default for Memo<T> {
    fn default() -> Self {
        Self(vec![None; 2 * 3_usize.pow(9)])
    }
}
