//! The levels on a large board.

use std::collections::HashSet;

use super::*;

const WEAKER: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn play(position: &Position, level: Difficulty, game: u32) -> Cell {
    choose_move(position, level, seed(game)).unwrap()
}

fn choices(position: &Position, level: Difficulty) -> HashSet<u8> {
    (0..40).map(|game| play(position, level, game).number()).collect()
}

/// Adds to the fullest runs of five cells that it can still fill, and never defends.
fn beginner(position: &Position, mover: Mark, dice: &mut Dice) -> Cell {
    let shape = position.shape();
    let mut worth = [0; 225];
    for (start, way) in shape.cells().flat_map(|cell| Shape::DIRECTIONS.map(|way| (cell, way))) {
        let run: CellSet = shape.ray(start, way).take(5).collect();
        if run.len() == 5 && (run & position.cells_of(!mover)).is_empty() {
            let marks = (run & position.cells_of(mover)).len();
            run.iter().for_each(|cell| worth[cell.index()] += 1 << (5 * marks));
        }
    }
    position.legal_moves().max_by_key(|cell| (worth[cell.index()], dice.random::<u8>())).unwrap()
}

/// How many of the games `player` wins against `level`, with colours alternating.
fn wins(
    games: u32,
    level: Difficulty,
    mut player: impl FnMut(&Position, Mark, u32) -> Cell,
) -> usize {
    let is_won = |&game: &u32| {
        let side = Mark::ALL[game as usize % 2];
        let outcome = play_out(empty(15, 15, 5), |position, mover| {
            if mover == side { player(position, mover, game) } else { play(position, level, game) }
        });
        outcome == Outcome::Win(side)
    };
    (0..games).filter(is_won).count()
}

#[test]
fn a_beginner_mostly_beats_easy_seldom_medium_and_never_hard() {
    let mut dice = Dice::seed_from_u64(0);
    let [easy, medium, hard] = WEAKER
        .map(|level| wins(40, level, |position, mover, _| beginner(position, mover, &mut dice)));
    assert!(easy >= 30 && medium <= 6 && hard == 0, "{easy}, {medium} and {hard} wins of 40");
}

#[test]
fn each_level_beats_the_one_beneath_it() {
    for (&[weaker, stronger], games) in Difficulty::ALL.array_windows().zip([20, 20, 2]) {
        let won = wins(games, weaker, |position, _, game| play(position, stronger, game));
        assert!(won * 10 >= games as usize * 7, "{stronger:?} won {won} of {games}");
    }
}

#[test]
fn easy_builds_a_line_if_it_is_left_alone() {
    for game in 0..20 {
        let mut far_cells = (0..15).chain(210..225).step_by(2).map(cell);
        let outcome = play_out(gomoku(&[112, 30]), |position, mover| match mover {
            Mark::X => play(position, Difficulty::Easy, game),
            Mark::O => far_cells.find(|&cell| position.mark_at(cell).is_none()).unwrap(),
        });
        assert_eq!(outcome, Outcome::Win(Mark::X));
    }
}

#[test]
fn every_level_completes_its_line_or_else_blocks_a_four() {
    let threatened = gomoku(&[111, 110, 112, 0, 113, 1, 114]);
    let both = gomoku(&[111, 110, 112, 0, 113, 1, 114, 2, 200, 3]);
    for level in WEAKER {
        assert_eq!(choices(&threatened, level), [115].into());
        assert_eq!(choices(&both, level), [115].into());
    }
}

#[test]
fn medium_and_hard_always_answer_an_open_three_and_easy_does_not() {
    let position = gomoku(&[111, 96, 112, 82, 113]);
    let answers = WEAKER.map(|level| choices(&position, level).is_subset(&[110, 114].into()));
    assert_eq!(answers, [false, true, true]);
}

#[test]
fn hard_sees_a_fork_that_medium_falls_to() {
    // At 112, X would have two open threes.
    let position = gomoku(&[110, 0, 111, 14, 82, 210, 97]);
    let allows_it = |level: Difficulty| {
        let is_lost = |&game: &u32| {
            let after = position.play(play(&position, level, game)).unwrap();
            let fork = after.play(cell(112));
            fork.is_ok_and(|fork| evaluations(&fork)[0].verdict == Verdict::Lose(4))
        };
        (0..10).filter(is_lost).count()
    };
    assert!(allows_it(Difficulty::Medium) > 0);
    assert_eq!(allows_it(Difficulty::Hard), 0);
    assert_eq!(choices(&position.play(cell(224)).unwrap(), Difficulty::Hard), [112].into());
}

#[test]
fn different_seeds_give_different_games() {
    for level in WEAKER {
        let after_eight_moves = |game: u32| {
            (0..8).fold(gomoku(&[112]), |position, _| {
                position.play(play(&position, level, game)).unwrap()
            })
        };
        let games: HashSet<Position> = (0..10).map(after_eight_moves).collect();
        assert_eq!(games.len(), 10, "{level:?}");
    }
}

#[test]
fn an_analysis_suggests_the_move_of_its_level() {
    let position = gomoku(&[112, 113]);
    for level in Difficulty::ALL {
        assert_eq!(
            analyse(&position, level, seed(3)).unwrap().suggestion,
            play(&position, level, 3)
        );
    }
}

#[test]
fn casual_moves_stay_near_the_marks() {
    for level in [Difficulty::Easy, Difficulty::Medium] {
        assert!(choices(&gomoku(&[0]), level).is_subset(&[1, 15, 16].into()));
        assert!(!move_needs_search(gomoku(&[]).shape(), level));
    }
}
