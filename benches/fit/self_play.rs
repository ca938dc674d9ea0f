//! The engine against itself, with enough random moves that it meets bad positions too.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use tictactoe::internals::{
    Cell, Mark, Position, Rules, Shape, Verdict,
    score::LIKELY_WIN,
    search::{Effort, Search},
};

use crate::{
    Dice,
    record::{Game, Ply},
};

/// A game that lasts longer is as good as drawn, and has little more to teach.
const MAX_PLIES: usize = 90;

pub fn play(seed: u64, nodes: u32) -> Game {
    let mut dice = Dice::seed_from_u64(seed);
    // Longer lines are left out. Their games are so often drawn that they teach only passivity.
    let (side, win_length) = match seed % 32 {
        1 | 2 => (9, 5),
        3 => (dice.random_range(6..=8), 4),
        _ => (15, 5),
    };
    let rules = Rules::new(side, side, win_length).expect("valid rules");
    let shape = rules.shape();
    let mut near = || dice.random_range(2..side - 2);
    let middle = shape.cell_at(near(), near()).expect("a cell of the board");
    let opening_plies: usize = dice.random_range(2..=7);
    let mut position = Position::empty(rules, Mark::X);
    let mut search = Search::new(Effort::EXPERT);
    let mut plies: Vec<Ply> = Vec::new();
    while let Some(mover) = position.turn().filter(|_| plies.len() < MAX_PLIES) {
        let findings = search.run(&position, mover, &[], nodes, &mut dice);
        let best = findings.evaluations[0];
        let score = match best.verdict {
            Verdict::Win(_) => LIKELY_WIN + 1,
            Verdict::Lose(_) => -LIKELY_WIN - 1,
            Verdict::Unknown | Verdict::Draw => findings.score,
        };
        // A side that is far ahead slips more often, which keeps the games close and long.
        let slips = dice.random_ratio(if score > 250 { 4 } else { 1 }, 16);
        let choices: Vec<Cell> = if plies.len() < opening_plies {
            position.legal_moves().filter(|&cell| distance(shape, cell, middle) <= 3).collect()
        } else {
            let open = findings.evaluations.iter().filter(|each| each.verdict == Verdict::Unknown);
            open.take(if slips { 10 } else { 0 }).map(|each| each.cell).collect()
        };
        let played = *choices.choose(&mut dice).unwrap_or(&best.cell);
        plies.push(Ply { played, best: best.cell, score });
        position = position.play(played).expect("a legal move");
        if matches!(best.verdict, Verdict::Win(..=5)) {
            break;
        }
    }
    Game { rules, plies }
}

fn distance(shape: Shape, one: Cell, other: Cell) -> u8 {
    let (rows, cols) = shape.distance(one, other);
    rows.max(cols)
}
