//! Whether the hints of a learner's games stand up, and how long they take.

use std::{ops::RangeFrom, time::Instant};

use tictactoe::internals::{
    Analysis, AnalysisQuestion, Cell, Difficulty, Mark, Outcome, Position, Seed, review,
};

use crate::{gomoku, matches::Clock, reviews::game_against_expert};

/// Hints and reviews at 15×15 do not depend on it.
pub const SEED: Seed = Seed { game: 0, round: 1 };

/// Looks at the move that lost each of `count` games, by their reviews.
pub fn check(seeds: RangeFrom<u32>, count: usize) {
    let [mut blamed, mut advised, mut refuted, mut agreed] = [0_u32; 4];
    let mut clock = Clock::default();
    for (game, moves) in losses_of_hard(seeds).take(count) {
        let started = Instant::now();
        let reviewed = review(&gomoku(), &moves, SEED);
        clock.add(started.elapsed());
        let mut losers_moves = reviewed.iter().enumerate().rev().skip(1).step_by(2);
        let Some((index, mistake)) = losers_moves.find(|(_, it)| it.is_mistake()) else { continue };
        blamed += 1;

        let before = &moves[..index];
        let first = hint(&gomoku(), before).evaluations[0];
        let reply = hint(&gomoku(), &[before, &[first.cell]].concat()).evaluations[0];
        let is_advised = first.cell == mistake.played.cell;
        let is_refuted = reply.verdict.is_win() && !first.verdict.is_loss();
        if is_advised || is_refuted || first.cell != mistake.best.cell {
            println!("seed {game}, move {}: {first:?}, then {reply:?}; {mistake:?}", index + 1);
        }
        advised += u32::from(is_advised);
        refuted += u32::from(is_refuted);
        agreed += u32::from(first.cell == mistake.best.cell);
    }
    println!("{blamed} of {count} reviews name a losing move; {clock}");
    println!("    the first hint is that move in {advised}, and the review's best in {agreed}");
    println!("    the next hint proves the first one lost in {refuted}");
}

/// Times the hints of both sides at every move of `count` games.
pub fn time(seeds: RangeFrom<u32>, count: usize) {
    let mut clocks: [Clock; 2] = Default::default();
    for (_, moves) in losses_of_hard(seeds).take(count) {
        for played in 0..moves.len() {
            let started = Instant::now();
            AnalysisQuestion::of_round(&gomoku(), &moves[..played], SEED, true).answer();
            clocks[(moves.len() - played) % 2].add(started.elapsed());
        }
    }
    println!("the loser's hints: {}\nthe winner's hints: {}", clocks[0], clocks[1]);
}

/// The hints of a game that is on, as the server gives them.
pub fn hint(start: &Position, moves: &[Cell]) -> Analysis {
    AnalysisQuestion::of_round(start, moves, SEED, false).answer().expect("the game is on")
}

/// The seeds and moves of the games that `hard` loses to `expert`, with either colour.
fn losses_of_hard(seeds: RangeFrom<u32>) -> impl Iterator<Item = (u32, Vec<Cell>)> {
    seeds.filter_map(|game| {
        let expert = Mark::ALL[game as usize % 2];
        let moves = game_against_expert(Difficulty::Hard, expert, game);
        let outcome = gomoku().play_all(&moves).ok()?.outcome();
        (outcome == Some(Outcome::Win(expert))).then_some((game, moves))
    })
}
