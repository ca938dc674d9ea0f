//! The slowest reply on a spread of shapes, and the cost of a review.

use std::time::{Duration, Instant};

use tictactoe::internals::{Cell, Difficulty, Mark, Position, Rules, Seed, choose_move, review};

use crate::matches::Clock;

pub const SIZES: [(i64, i64); 9] =
    [(4, 4), (5, 5), (6, 6), (7, 7), (9, 9), (12, 12), (3, 15), (5, 15), (15, 15)];
const SEED: Seed = Seed { game: 1, round: 1 };

/// Times `expert` against itself, after three moves of `easy`'s and after none.
pub fn find_slowest(sizes: &[(i64, i64)]) {
    for &(rows, cols) in sizes {
        let mut reply = (Duration::ZERO, 0);
        let mut longest_review = Duration::ZERO;
        for rules in (3..=9).flat_map(|win_length| Rules::new(rows, cols, win_length)) {
            for easy_moves in [0, 3] {
                let (moves, slowest) = play(rules, easy_moves);
                reply = reply.max((slowest, rules.win_length()));
                let started = Instant::now();
                review(&Position::empty(rules, Mark::X), &moves, SEED);
                longest_review = longest_review.max(started.elapsed());
            }
        }
        let (time, win_length) = reply;
        println!(
            "{rows}×{cols}: slowest reply {time:.1?}, with {win_length} in a row; \
             slowest review {longest_review:.1?}"
        );
    }
}

/// Times the first two moves on boards of 17 to 25 cells, and the third after a central first.
pub fn find_slowest_opening() {
    for (rows, cols) in [(3, 6), (3, 7), (3, 8), (4, 5), (4, 6), (5, 5)] {
        let mut clock = Clock::default();
        for rules in (3..=cols).flat_map(|win_length| Rules::new(rows, cols, win_length)) {
            let start = Position::empty(rules, Mark::X);
            let centre = rules.shape().centre();
            let openings = start.legal_moves().flat_map(|cell| [vec![cell], vec![centre, cell]]);
            for position in openings.flat_map(|moves| start.play_all(&moves)).chain([start]) {
                let started = Instant::now();
                choose_move(&position, Difficulty::Expert, SEED);
                clock.add(started.elapsed());
            }
        }
        println!("{rows}×{cols}: {clock}");
    }
}

/// Up to 30 moves, and the time of the slowest.
fn play(rules: Rules, easy_moves: usize) -> (Vec<Cell>, Duration) {
    let mut position = Position::empty(rules, Mark::X);
    let mut moves: Vec<Cell> = Vec::new();
    let mut slowest = Duration::ZERO;
    for ply in 0..30 {
        let level = if ply < easy_moves { Difficulty::Easy } else { Difficulty::Expert };
        let started = Instant::now();
        let Some(cell) = choose_move(&position, level, SEED) else { break };
        slowest = slowest.max(started.elapsed());
        position = position.play(cell).expect("a legal move");
        moves.push(cell);
    }
    (moves, slowest)
}
