//! Whether a win stays proved for a player who follows the hints.

use std::{collections::HashMap, ops::Range};

use rand::{SeedableRng, seq::IteratorRandom};
use tictactoe::internals::{
    Cell, Difficulty, Evaluation, Mark, Position, SearchBoard, Seed, Verdict, board::Situation,
    choose_move, pattern::Threat,
};

use crate::{Dice, gomoku, hints::hint};

/// How many defences each win is played out against.
const DEFENCES: u32 = 6;
/// A game with no proved win by then is given up.
const MAX_MARKS: usize = 60;

#[derive(Clone)]
struct Game {
    start: Position,
    moves: Vec<Cell>,
}

pub fn follow(seeds: Range<u32>) {
    let [mut wins, mut steps, mut lapses] = [0_usize; 3];
    for number in seeds {
        let seed = Seed { game: number, round: 1 };
        let Some((won, first_hint)) = first_proved_win(seed) else { continue };
        let mut dice = Dice::seed_from_u64(number.into());
        // The defences often agree, and each position counts once.
        let mut hints: HashMap<Position, Evaluation> = HashMap::new();
        for defence in 0..DEFENCES {
            let mut game = won.clone();
            let mut best = first_hint;
            while let Verdict::Win(5..) = best.verdict {
                game.moves.push(best.cell);
                game.moves.push(defend(&game.position(), defence, seed, &mut dice));
                best = *hints.entry(game.position()).or_insert_with(|| game.first_hint());
            }
        }
        let unproved = hints.values().filter(|best| !best.verdict.is_win()).count();
        if unproved > 0 {
            println!("seed {number}: {unproved} after a first hint of {:?}", first_hint.verdict);
        }
        wins += 1;
        steps += hints.len();
        lapses += unproved;
    }
    println!("{wins} wins: {lapses} of {steps} later hints were not proved");
}

/// Follows the hints against `hard`, with either colour and either rule, until one is a win.
fn first_proved_win(seed: Seed) -> Option<(Game, Evaluation)> {
    let rules = gomoku().rules().with_exact(seed.game % 4 >= 2).expect("five can be exact");
    let mut game = Game { start: Position::empty(rules, Mark::X), moves: Vec::new() };
    for _ in 0..2 + seed.game % 2 {
        game.moves.push(choose_move(&game.position(), Difficulty::Easy, seed)?);
    }
    while game.position().turn().is_some() && game.moves.len() < MAX_MARKS {
        let best = game.first_hint();
        if best.verdict.is_win() {
            return Some((game, best));
        }
        game.moves.push(best.cell);
        game.moves.push(choose_move(&game.position(), Difficulty::Hard, seed)?);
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

impl Game {
    fn position(&self) -> Position {
        self.start.play_all(&self.moves).expect("the moves are legal")
    }

    fn first_hint(&self) -> Evaluation {
        hint(&self.start, &self.moves).evaluations[0]
    }
}
