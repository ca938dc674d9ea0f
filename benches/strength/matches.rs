//! Matches at 15×15 with five in a row, from even openings, each played with both colours.

use std::{
    fmt, io,
    ops::Range,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use tictactoe::internals::{
    Cell, Difficulty, Mark, Outcome, Position, SearchBoard, Seed, choose_move,
};

use crate::{Dice, baseline, gomoku, piskvork::Program, search};

/// An opening is even if a search scores it within this: between 40% and 60% for the mover.
const EVEN: i16 = 50;

#[derive(Clone, Copy, Debug)]
pub enum Player<'a> {
    Computer(Difficulty),
    Beginner,
    DepthTwo,
    /// A program's path, and its settings.
    Piskvork(&'a str, &'a [&'a str]),
}

#[derive(Default)]
struct Clock {
    moves: u32,
    total: Duration,
    slowest: Duration,
}

pub fn play(players: [Player; 2], openings: Range<u32>) -> io::Result<()> {
    let (mut won, mut drawn, mut lost): (u32, u32, u32) = (0, 0, 0);
    let mut clocks: [Clock; 2] = Default::default();
    for seed in openings {
        let opening = even_opening(seed);
        for side in Mark::ALL {
            match play_game(players, side, opening.clone(), seed, &mut clocks)? {
                Outcome::Win(winner) if winner == side => won += 1,
                Outcome::Win(_) => lost += 1,
                Outcome::Draw => drawn += 1,
            }
        }
    }
    let score = f64::from(2 * won + drawn) * 50.0 / f64::from(won + drawn + lost);
    println!("{won} won, {drawn} drawn, {lost} lost: {score:.1}%");
    for (player, clock) in players.iter().zip(clocks) {
        println!("    {player:?}: {clock}");
    }
    Ok(())
}

/// The first of the `players` plays `side`.
fn play_game(
    players: [Player; 2],
    side: Mark,
    mut moves: Vec<Cell>,
    game: u32,
    clocks: &mut [Clock; 2],
) -> io::Result<Outcome> {
    let mut position = gomoku().play_all(&moves).map_err(io::Error::other)?;
    let mut dice = Dice::seed_from_u64(game.into());
    let mut program: Option<Program> = match players[1] {
        Player::Piskvork(path, settings) => Some(Program::start(path, settings, position.shape())?),
        _ => None,
    };
    while let Some(mover) = position.turn() {
        let turn = usize::from(mover != side);
        let started = Instant::now();
        let cell = match players[turn] {
            Player::Computer(level) => choose_move(&position, level, Seed { game, round: 1 }),
            Player::Beginner => baseline::beginner(&SearchBoard::new(&position, mover), &mut dice),
            Player::DepthTwo => baseline::depth_two(&SearchBoard::new(&position, mover)),
            Player::Piskvork(..) => program.as_mut().map(|it| it.choose(&moves)).transpose()?,
        }
        .expect("the game is on");
        clocks[turn].add(started.elapsed());
        position = position.play(cell).map_err(io::Error::other)?;
        moves.push(cell);
    }
    Ok(position.outcome().expect("the game is over"))
}

/// Three to six random moves near each other. Most such openings are already won for one side.
pub fn even_opening(seed: u32) -> Vec<Cell> {
    let mut dice = Dice::seed_from_u64(seed.into());
    let shape = gomoku().shape();
    loop {
        let (top, left): (i64, i64) = (dice.random_range(1..=7), dice.random_range(1..=7));
        let square: Vec<Cell> =
            (0..49).filter_map(|place| shape.cell_at(top + place / 7, left + place % 7)).collect();
        let count: usize = dice.random_range(3..=6);
        let moves: Vec<Cell> = square.sample(&mut dice, count).copied().collect();
        let is_even = |position: Position| {
            [4_000, 40_000].iter().all(|&nodes| search(&position, nodes).score.abs() < EVEN)
        };
        if gomoku().play_all(&moves).is_ok_and(is_even) {
            return moves;
        }
    }
}

impl Clock {
    fn add(&mut self, time: Duration) {
        self.moves += 1;
        self.total += time;
        self.slowest = self.slowest.max(time);
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, total, slowest } = *self;
        write!(formatter, "{moves} moves, mean {:.1?}, slowest {slowest:.1?}", total / moves.max(1))
    }
}
