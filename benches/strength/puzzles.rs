//! Wins by threats, made from self-play, and how many of them `expert` proves.

use std::ops::Range;

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use tictactoe::internals::{Difficulty, Position, Seed, Verdict, choose_move, search::Effort};

use crate::{Dice, gomoku, matches::even_opening, search};

/// A win that a search of this many nodes proves is too easy to count.
const GLANCE: u32 = 2_000;
const LONG_SEARCH: u32 = 10 * Effort::EXPERT.nodes;

pub fn solve(seeds: Range<u32>) {
    let (mut proved, mut missed): (u32, u32) = (0, 0);
    for position in seeds.filter_map(after_a_wasted_move) {
        let is_won =
            |nodes: u32| matches!(search(&position, nodes).evaluations[0].verdict, Verdict::Win(_));
        if is_won(GLANCE) {
            continue;
        }
        if is_won(Effort::EXPERT.nodes) {
            proved += 1;
        } else if is_won(LONG_SEARCH) {
            missed += 1;
        }
    }
    println!("{proved} of {} puzzles proved", proved + missed);
}

/// The middle of a game between two `hard` players, where one of them has just moved at random.
fn after_a_wasted_move(game: u32) -> Option<Position> {
    let mut dice = Dice::seed_from_u64(game.into());
    let mut position = gomoku().play_all(&even_opening(game)).ok()?;
    for _ in 0..dice.random_range(10..30) {
        let cell = choose_move(&position, Difficulty::Hard, Seed { game, round: 1 })?;
        position = position.play(cell).ok()?;
    }
    let wasted = position.legal_moves().choose(&mut dice)?;
    position.play(wasted).ok().filter(|position| position.turn().is_some())
}
