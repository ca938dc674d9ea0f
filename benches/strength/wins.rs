//! Whether a win stays proved for a player who follows the hints.

use std::{collections::HashMap, ops::Range};

use rand::{SeedableRng, seq::IteratorRandom};
use tictactoe::internals::{
    Cell, Difficulty, Mark, Position, SearchBoard, Seed, Verdict, analyse, analyse_won,
    board::Situation, choose_move, pattern::Threat,
};

use crate::{Dice, gomoku};

/// How many defences each win is played out against.
const DEFENCES: u32 = 6;
/// A game with no proved win by then is given up.
const MAX_MARKS: usize = 60;

/// The first of an analysis's evaluations.
#[derive(Clone, Copy)]
struct Hint {
    cell: Cell,
    verdict: Verdict,
}

pub fn follow(seeds: Range<u32>) {
    let [mut wins, mut steps, mut lapses] = [0_usize; 3];
    for game in seeds {
        let seed = Seed { game, round: 1 };
        let Some((start, first_hint)) = first_proved_win(seed) else { continue };
        let mut dice = Dice::seed_from_u64(game.into());
        // The defences often agree, and each position counts once.
        let mut hints: HashMap<Position, Hint> = HashMap::new();
        for defence in 0..DEFENCES {
            let mut position = start;
            let mut best = first_hint;
            while let Verdict::Win(5..) = best.verdict {
                position = play(position, best.cell);
                position = play(position, defend(&position, defence, seed, &mut dice));
                best = *hints.entry(position).or_insert_with(|| next_hint(&position, seed));
            }
        }
        let unproved =
            hints.values().filter(|best| !matches!(best.verdict, Verdict::Win(_))).count();
        if unproved > 0 {
            println!("seed {game}: {unproved} after a first hint of {:?}", first_hint.verdict);
        }
        wins += 1;
        steps += hints.len();
        lapses += unproved;
    }
    println!("{wins} wins: {lapses} of {steps} later hints were not proved");
}

/// Follows the hints against `hard`, with either colour and either rule, until one is a win.
fn first_proved_win(seed: Seed) -> Option<(Position, Hint)> {
    let rules = gomoku().rules().with_exact(seed.game % 4 >= 2).expect("five can be exact");
    let mut position = Position::empty(rules, Mark::X);
    for _ in 0..2 + seed.game % 2 {
        position = play(position, choose_move(&position, Difficulty::Easy, seed)?);
    }
    while position.turn().is_some() && position.occupied().len() < MAX_MARKS {
        let best = hint(&position, seed);
        if let Verdict::Win(_) = best.verdict {
            return Some((position, best));
        }
        position = play(position, best.cell);
        position = play(position, choose_move(&position, Difficulty::Hard, seed)?);
    }
    None
}

/// Defence 0 is the expert's and 1 is `hard`'s. The others are any four of the defender's own, or
/// any move that meets an open three.
fn defend(position: &Position, defence: u32, seed: Seed, dice: &mut Dice) -> Cell {
    let board = SearchBoard::new(position, position.turn().expect("the game is on"));
    let fours = board.cells_from(board.mover(), Threat::Four);
    let at_random = match (defence, board.situation()) {
        (2.., Situation::MustDefend) => (fours | board.defences()).iter().choose(dice),
        (2.., Situation::Quiet) => fours.iter().choose(dice),
        _ => None,
    };
    let level = if defence == 0 { Difficulty::Expert } else { Difficulty::Hard };
    let own_seed = Seed { round: 2 + defence, ..seed };
    at_random.or_else(|| choose_move(position, level, own_seed)).expect("the game is on")
}

fn hint(position: &Position, seed: Seed) -> Hint {
    let best = analyse(position, Difficulty::Expert, seed).expect("the game is on").evaluations[0];
    Hint { cell: best.cell, verdict: best.verdict }
}

/// As a game's hints are found after a winning one has been followed.
fn next_hint(position: &Position, seed: Seed) -> Hint {
    let best = analyse_won(position, seed, false).expect("the game is on").evaluations[0];
    Hint { cell: best.cell, verdict: best.verdict }
}

fn play(position: Position, cell: Cell) -> Position {
    position.play(cell).expect("a legal move")
}
