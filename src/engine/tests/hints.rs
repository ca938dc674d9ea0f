//! What a player who follows the hints on a large board can rely on.

use super::*;
use crate::engine::{
    board::{Board, Situation},
    pattern::Threat,
    score::UNBOUNDED,
    search::{Effort, Search},
};

/// Once it is lost, the defender plays its own fours while it has any, since each forces a block.
#[test]
fn a_proved_win_stays_proved_while_the_hints_are_followed() {
    let [mut steps, mut blocks] = [0; 2];
    for game in [0, 2, 4, 6, 8, 10] {
        let mut dice = Dice::seed_from_u64(game.into());
        let mut is_won = false;
        let start = if game % 4 == 0 { empty(15, 15, 5) } else { exact(15, 15, 5) };
        play_out(start, |position, mover| {
            let play_as = |level| choose_move(position, level, seed(game)).unwrap();
            let must_block = !position.threats().is_empty();
            if position.occupied().len() < 2 {
                return play_as(Difficulty::Easy);
            }
            if mover == Mark::O {
                let fours = Board::new(position, mover).cells_from(mover, Threat::Four);
                let four = fours.iter().choose(&mut dice).filter(|_| is_won && !must_block);
                return four.unwrap_or_else(|| play_as(Difficulty::Hard));
            }
            let best = analyse(position, Difficulty::Expert, seed(game)).unwrap().evaluations[0];
            let is_proved = matches!(best.verdict, Verdict::Win(_));
            if is_won {
                assert!(is_proved, "{best:?} in {position:?}");
                steps += 1;
                blocks += usize::from(must_block);
            }
            is_won = is_proved;
            best.cell
        });
    }
    assert!(steps > 40 && blocks > 5, "only {steps} steps and {blocks} blocks were tried");
}

/// Whether the side to move can make two fours at once, as judged by the rules alone.
fn has_a_fork(position: &Position) -> bool {
    let makes_two_fours = |cell| position.play(cell).unwrap().threats().len() > 1;
    position.threats().is_empty() && position.legal_moves().any(makes_two_fours)
}

#[test]
fn every_move_that_ignores_an_open_three_loses_and_comes_after_the_defences() {
    let mut threes = 0;
    for start in [empty(9, 9, 5), exact(9, 9, 5)] {
        let must_defend = |position: &Position| {
            let board = Board::new(position, position.turn().unwrap());
            matches!(board.situation(), Situation::MustDefend)
        };
        for position in self_play(start, Difficulty::Medium, 2).into_iter().filter(must_defend) {
            let evaluations = evaluations(&position);
            let is_loss = |each: &Evaluation| matches!(each.verdict, Verdict::Lose(_));
            assert!(evaluations.is_sorted_by_key(is_loss), "{position:?}");
            for Evaluation { cell, verdict } in evaluations {
                let is_ignored = has_a_fork(&position.play(cell).unwrap());
                assert!(!is_ignored || verdict == Verdict::Lose(4), "{cell} in {position:?}");
            }
            threes += 1;
        }
    }
    assert!(threes > 10, "only {threes} open threes were met");
}

#[test]
fn every_loss_that_is_marked_after_the_search_survives_the_solver() {
    let mut dice = Dice::seed_from_u64(9);
    let mut marked = 0;
    for start in [empty(6, 6, 4), empty(5, 7, 4), empty(7, 7, 5), exact(7, 7, 5)] {
        let plies = usize::from(start.shape().cell_count()) - 26;
        for position in (0..25).filter_map(|_| random_position(start, plies, &mut dice)) {
            let mover = position.turn().unwrap();
            let mut search = Search::new(Effort::EXPERT);
            // With no nodes, a run proves no loss that takes more than four plies.
            let mut claims =
                search.run(&position, mover, &[], 0, &mut seed(0).dice(&position)).evaluations;
            search.mark_losses(&position, mover, &mut claims);
            claims.retain(|each| matches!(each.verdict, Verdict::Lose(6..)));
            let mut solver = solver::Solver::new(&position, mover, u32::MAX);
            for claim in claims {
                let truth = solver.verdict(claim.cell, &UNBOUNDED);
                assert!(holds(claim.verdict, truth), "{claim:?} is {truth:?} in {position:?}");
                marked += 1;
            }
        }
    }
    assert!(marked > 50, "only {marked} long losses were marked");
}

#[test]
fn the_first_hint_is_the_experts_move() {
    for position in self_play(empty(9, 9, 5), Difficulty::Easy, 1) {
        assert_eq!(evaluations(&position)[0].cell, expert(&position, 0), "{position:?}");
    }
}
