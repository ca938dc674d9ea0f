//! Matches at 15×15 with five in a row, from even openings, each played with both colours.

use std::{
    fmt, io,
    ops::Range,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use tictactoe::internals::{
    AnalysisQuestion, Cell, Difficulty, Hint, Mark, Outcome, Piecewise, Position, SearchBoard,
    Seed, Verdict, choose_move, search::Effort,
};

use crate::{Dice, baseline, experts_view, gomoku, piskvork::Program, search};

/// An opening is even if a search scores it within this.
const EVEN: i16 = 50;
/// On Rapfi's scale.
const CLEAR_LEAD: i32 = 300;

#[derive(Clone, Copy, Debug)]
pub enum Player<'a> {
    Computer(Difficulty),
    /// Plays the first hint, from searches of this many nodes.
    Checked(u32),
    Beginner,
    DepthTwo,
    /// A program's path, and its settings.
    Piskvork(&'a str, &'a [&'a str]),
}

#[derive(Default)]
struct Records {
    clocks: [Clock; 2],
    /// How often the other program saw a clear lead, and how often our estimate agreed.
    leads: u32,
    same_leader: u32,
}

#[derive(Default)]
pub struct Clock {
    count: u32,
    total: Duration,
    slowest: Duration,
}

pub fn play(players: [Player; 2], openings: Range<u32>) -> io::Result<()> {
    let [mut won, mut drawn, mut lost] = [0_u32; 3];
    let mut records = Records::default();
    for seed in openings {
        let opening = even_opening(seed);
        for side in Mark::ALL {
            match play_game(players, side, opening.clone(), seed, &mut records)? {
                Outcome::Win(winner) if winner == side => won += 1,
                Outcome::Win(_) => lost += 1,
                Outcome::Draw => drawn += 1,
            }
        }
    }
    let score = f64::from(2 * won + drawn) * 50.0 / f64::from(won + drawn + lost);
    println!("{won} won, {drawn} drawn, {lost} lost: {score:.1}%");
    for (player, clock) in players.iter().zip(records.clocks) {
        println!("    {player:?}: {clock}");
    }
    if records.leads > 0 {
        println!("    the same leader in {} of {} clear leads", records.same_leader, records.leads);
    }
    Ok(())
}

/// The first of the `players` plays `side`.
fn play_game(
    players: [Player; 2],
    side: Mark,
    mut moves: Vec<Cell>,
    game: u32,
    records: &mut Records,
) -> io::Result<Outcome> {
    // In the Piskvork protocol, rule 1 is exactly five.
    let exact = matches!(players[1], Player::Piskvork(_, settings) if settings.contains(&"rule=1"));
    let rules = gomoku().rules().with_exact(exact).map_err(io::Error::other)?;
    let mut position =
        Position::empty(rules, Mark::X).play_all(&moves).map_err(io::Error::other)?;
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
            Player::Checked(nodes) => checked_move(position, nodes, Seed { game, round: 1 }),
            Player::Beginner => baseline::beginner(&SearchBoard::new(&position, mover), &mut dice),
            Player::DepthTwo => baseline::depth_two(&SearchBoard::new(&position, mover)),
            Player::Piskvork(..) => program.as_mut().map(|it| it.choose(&moves)).transpose()?,
        }
        .expect("the game is on");
        records.clocks[turn].add(started.elapsed());
        if let Some(score) = program.as_mut().and_then(|program| program.score.take())
            && score.abs() > CLEAR_LEAD
            && let Some((_, estimate)) = experts_view(&position, Seed { game, round: 1 })
        {
            let leader = if score > 0 { mover } else { !mover };
            records.leads += 1;
            records.same_leader += u32::from((estimate > 0.5) == (leader == Mark::X));
        }
        position = position.play(cell).map_err(io::Error::other)?;
        moves.push(cell);
    }
    Ok(position.outcome().expect("the game is over"))
}

fn checked_move(position: Position, nodes: u32, seed: Seed) -> Option<Cell> {
    let question = AnalysisQuestion::of_board(position, Difficulty::Expert, seed, false);
    let hint = Hint::with_effort(question, Effort { nodes, ..Effort::EXPERT })?;
    Some(hint.complete()?.suggestion)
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
            let mut searches = [4_000, 40_000].into_iter().map(|nodes| search(&position, nodes));
            searches
                .all(|it| it.evaluations[0].verdict == Verdict::Unknown && it.score.abs() < EVEN)
        };
        if gomoku().play_all(&moves).is_ok_and(is_even) {
            return moves;
        }
    }
}

impl Clock {
    pub fn add(&mut self, time: Duration) {
        self.count += 1;
        self.total += time;
        self.slowest = self.slowest.max(time);
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, total, slowest } = *self;
        write!(formatter, "{count} timed, mean {:.1?}, slowest {slowest:.1?}", total / count.max(1))
    }
}
