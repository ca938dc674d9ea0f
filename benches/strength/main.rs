//! Seeded matches at 15×15 with five in a row, and the slowest reply on any shape.
//!
//! `cargo bench --bench strength [-- baseline|ladder|slowest]`

mod baseline;

use std::{
    env,
    time::{Duration, Instant},
};

use tictactoe::internals::{Cell, Difficulty, Mark, Outcome, Position, Seed, Shape, choose_move};

#[derive(Clone, Copy, Debug)]
enum Player {
    Computer(Difficulty),
    DepthTwo,
}

impl Player {
    fn choose(self, position: &Position, mover: Mark, game: u32) -> Cell {
        match self {
            Self::Computer(difficulty) => {
                choose_move(position, difficulty, Seed { game, round: 1 })
            }
            Self::DepthTwo => baseline::choose_move(position, mover),
        }
        .expect("the game is on")
    }
}

fn main() {
    let wanted =
        |part: &str| env::args().nth(1).is_none_or(|name| name == part || name == "--bench");
    if wanted("baseline") {
        play_match(Player::Computer(Difficulty::Expert), Player::DepthTwo, 100);
    }
    if wanted("ladder") {
        for pair in Difficulty::ALL.windows(2) {
            play_match(Player::Computer(pair[1]), Player::Computer(pair[0]), 40);
        }
    }
    if wanted("slowest") {
        find_slowest_replies();
    }
}

/// Each opening is played twice, with the colours swapped.
fn play_match(player: Player, opponent: Player, games: u32) {
    let shape = Shape::new(15, 15, 5).expect("a valid shape");
    let (mut won, mut drawn) = (0, 0);
    for game in 0..games {
        let side = if game % 2 == 0 { Mark::X } else { Mark::O };
        let end = play(opening(shape, game / 2), usize::MAX, |position, mover| {
            if mover == side { player } else { opponent }.choose(position, mover, game)
        });
        won += u32::from(end.outcome() == Some(Outcome::Win(side)));
        drawn += u32::from(end.outcome() == Some(Outcome::Draw));
    }
    let score = f64::from(2 * won + drawn) * 50.0 / f64::from(games);
    let lost = games - won - drawn;
    println!("{player:?} against {opponent:?}: {won} won, {drawn} drawn, {lost} lost: {score:.1}%");
}

/// Times `expert` against itself, on a spread of shapes.
fn find_slowest_replies() {
    let sizes = [(4, 4), (5, 5), (6, 6), (7, 7), (9, 9), (12, 12), (3, 15), (5, 15), (15, 15)];
    for (rows, cols) in sizes {
        let mut slowest = (Duration::ZERO, 0);
        for shape in (3..=9).flat_map(|win_length| Shape::new(rows, cols, win_length)) {
            for start in [Position::empty(shape, Mark::X), opening(shape, 1)] {
                play(start, 80, |position, mover| {
                    let started = Instant::now();
                    let cell = Player::Computer(Difficulty::Expert).choose(position, mover, 1);
                    slowest = slowest.max((started.elapsed(), shape.win_length()));
                    cell
                });
            }
        }
        println!("{rows}×{cols}: slowest reply {:.1?}, with {} in a row", slowest.0, slowest.1);
    }
}

/// Three random moves near the centre, so that the games differ.
fn opening(shape: Shape, seed: u32) -> Position {
    let easy = Player::Computer(Difficulty::Easy);
    play(Position::empty(shape, Mark::X), 3, |position, mover| easy.choose(position, mover, seed))
}

fn play(
    mut position: Position,
    plies: usize,
    mut pick: impl FnMut(&Position, Mark) -> Cell,
) -> Position {
    for _ in 0..plies {
        let Some(mover) = position.turn() else { break };
        position = position.play(pick(&position, mover)).expect("a legal move");
    }
    position
}
