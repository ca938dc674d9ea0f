use std::collections::BTreeSet;

use super::*;
use crate::rules::{position, reachable};

fn positions_in_play() -> impl Iterator<Item = Position> {
    let all = Mark::ALL.into_iter().flat_map(|first| reachable(Rules::CLASSIC, first));
    all.filter(|position| position.turn().is_some())
}

fn choices(board: &str, difficulty: Difficulty) -> Vec<u8> {
    let position = position(board, 3);
    let choose = |game| choose_move(&position, difficulty, seed(game)).unwrap().number();
    (0..200).map(choose).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Against every sequence of replies: the wins of `computer` in 9! games, and whether it ever loses.
fn against_random(position: &Position, computer: Mark, game: u32) -> (usize, bool) {
    let after = |cell| against_random(&position.play(cell).unwrap(), computer, game);
    match position.outcome() {
        Some(Outcome::Win(winner)) if winner == computer => (362_880, false),
        Some(outcome) => (0, outcome != Outcome::Draw),
        None if position.turn() == Some(computer) => after(expert(position, game)),
        None => {
            let replies: Vec<_> = position.legal_moves().map(after).collect();
            let wins: usize = replies.iter().map(|reply| reply.0).sum();
            (wins / replies.len(), replies.iter().any(|reply| reply.1))
        }
    }
}

#[test]
fn expert_agrees_with_plain_minimax_on_every_position() {
    let mut solver = PlainSolver::default();
    for position in positions_in_play() {
        solver.assert_perfect_on(&position, 0);
        for game in 1..8 {
            let played = expert(&position, game);
            assert_eq!(solver.score(&position, played), solver.best_score(&position));
        }
    }
}

#[test]
fn expert_never_loses_and_beats_random_play_as_often_as_minimax_can() {
    for (first, game) in Mark::ALL.into_iter().cycle().zip(0..10) {
        let start = Position::empty(Rules::CLASSIC, first);
        assert_eq!(against_random(&start, first, game), (362_880 / 192 * 191, false));
        assert_eq!(against_random(&start, !first, game), (362_880 / 945 * 866, false));
    }
}

#[test]
fn every_difficulty_takes_a_win_and_suggests_what_it_would_play() {
    for (position, game) in positions_in_play().zip(0..) {
        let wins = |cell| matches!(position.play(cell).unwrap().outcome(), Some(Outcome::Win(_)));
        for difficulty in Difficulty::ALL {
            let played = choose_move(&position, difficulty, seed(game)).unwrap();
            assert_eq!(wins(played), position.legal_moves().any(wins), "{position:?}");
            assert_eq!(analyse(&position, difficulty, seed(game)).unwrap().suggestion, played);
        }
    }
}

#[test]
fn expert_avoids_the_faults_of_other_programs() {
    for (board, allowed) in [
        ("XXO/OX./O..", &[7, 8][..]),
        ("XO./.X./...", &[8]),
        ("X../.O./.X.", &[3, 5, 6, 8]),
        ("X../.O./..X", &[1, 3, 5, 7]),
    ] {
        let played = choices(board, Difficulty::Expert);
        assert!(played.iter().all(|cell| allowed.contains(cell)), "{board}: {played:?}");
    }
}

#[test]
fn the_seed_breaks_ties() {
    assert_eq!(choices("XXO/OX./O..", Difficulty::Expert), [7, 8]);
}

#[test]
fn medium_blocks_and_easy_does_not() {
    assert_eq!(choices("XX./.O./...", Difficulty::Medium), [2]);
    assert_eq!(choices("XX./.O./...", Difficulty::Easy), [2, 3, 5, 6, 7, 8]);
}

#[test]
fn hard_plays_one_move_in_four_as_medium() {
    // Only the centre holds the draw, and medium finds it one time in eight.
    let position = position("X../.../...", 3);
    let slips = (0..8000)
        .filter(|&game| choose_move(&position, Difficulty::Hard, seed(game)).unwrap().number() != 4)
        .count();
    assert!((1600..1900).contains(&slips), "{slips} slips where 1,750 are expected");
}

#[test]
fn each_difficulty_beats_the_one_below() {
    for pair in Difficulty::ALL.windows(2) {
        let lead: i32 = (0..2000)
            .map(|game| {
                let start = Position::empty(Rules::CLASSIC, Mark::ALL[game as usize % 2]);
                let pick = |position: &Position, mover: Mark| {
                    choose_move(position, pair[mover.index()], seed(game)).unwrap()
                };
                match play_out(start, pick) {
                    Outcome::Win(Mark::O) => 1,
                    Outcome::Win(Mark::X) => -1,
                    Outcome::Draw => 0,
                }
            })
            .sum();
        assert!(lead > 150, "{:?} leads {:?} by only {lead} games", pair[1], pair[0]);
    }
}
