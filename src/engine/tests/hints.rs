//! What a player who follows the hints on a large board can rely on.

use super::*;
use crate::engine::{
    board::{Board, Situation},
    pattern::Threat,
    score::UNBOUNDED,
    search::{Effort, Search, Sweep, promising_cells},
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
            search.mark_losses(&position, mover, &mut claims, Sweep::THOROUGH);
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
fn every_win_that_is_found_by_playing_on_survives_the_solver() {
    let mut dice = Dice::seed_from_u64(9);
    let mut found_later = 0;
    for start in [empty(6, 6, 4), empty(5, 7, 4), empty(7, 7, 5), exact(7, 7, 5)] {
        let plies = usize::from(start.shape().cell_count()) - 26;
        for position in (0..800).filter_map(|_| random_position(start, plies, &mut dice)) {
            let mover = position.turn().unwrap();
            let mut search = Search::new(Effort { nodes: 32, vcf_length: 0, noise: 0 });
            let found = search.analyse(&position, mover, &mut seed(0).dice(&position));
            if found.evaluations[0].verdict != Verdict::Unknown {
                continue;
            }
            let claim = search.play_on(&position, mover, found, seed(0), 100_000);
            if claim != Verdict::Unknown {
                let mut solver = solver::Solver::new(&position, mover, u32::MAX);
                let verdicts = position.legal_moves().map(|cell| solver.verdict(cell, &UNBOUNDED));
                let truth = verdicts.max().unwrap();
                assert!(holds(claim, truth), "{claim:?} is {truth:?} in {position:?}");
                found_later += 1;
            }
        }
    }
    assert!(found_later > 5, "playing on proved only {found_later} results");
}

#[test]
fn a_player_who_is_not_behind_gets_the_experts_move_unless_that_is_proved_to_lose() {
    let mut compared = 0;
    for position in self_play(empty(9, 9, 5), Difficulty::Easy, 1) {
        let dice = &mut seed(0).dice(&position);
        let search = Search::new(Effort::EXPERT).analyse(&position, position.turn().unwrap(), dice);
        if search.score >= 0 {
            let (hints, played) = (evaluations(&position), expert(&position, 0));
            let is_refuted = hints.iter().any(|each| each.cell == played && each.verdict.is_loss());
            assert!(hints[0].cell == played || is_refuted, "{position:?}");
            compared += 1;
        }
    }
    assert!(compared > 3, "only {compared} positions were compared");
}

/// So small that searches often miss what their neighbours prove, whatever the weights are.
const BRIEF: Effort = Effort { nodes: 512, ..Effort::EXPERT };

fn brief_search(position: &Position) -> Evaluation {
    let dice = &mut seed(0).dice(position);
    Search::new(BRIEF).analyse(position, position.turn().unwrap(), dice).evaluations[0]
}

fn brief_hint(moves: &[Cell]) -> Evaluation {
    let question = AnalysisQuestion::of_round(&gomoku(&[]), moves, seed(0), false);
    Hint::with_effort(question, BRIEF).unwrap().complete().unwrap().evaluations[0]
}

/// Plays X by brief searches against `hard`, up to the first move that is proved to win.
fn moves_to_a_proved_win(game: u32) -> Option<Vec<Cell>> {
    let mut moves: Vec<Cell> = Vec::new();
    let mut position = gomoku(&[]);
    while moves.len() < 40 {
        let cell = match (moves.len(), position.turn()?) {
            (..3, _) => choose_move(&position, Difficulty::Easy, seed(game))?,
            (_, Mark::O) => choose_move(&position, Difficulty::Hard, seed(game))?,
            (_, Mark::X) => match brief_search(&position) {
                Evaluation { cell, verdict: Verdict::Win(_) } => {
                    return Some([moves, vec![cell]].concat());
                }
                best => best.cell,
            },
        };
        moves.push(cell);
        position = position.play(cell).unwrap();
    }
    None
}

/// Such wins are rare, and which they are depends on the weights. So it plays until it has met three.
#[test]
fn a_hint_recalls_a_win_that_a_new_search_would_miss() {
    let with_each_reply = |moves: Vec<Cell>| {
        let lost = gomoku(&[]).play_all(&moves).unwrap();
        let replies = promising_cells(&Board::new(&lost, Mark::O));
        replies.iter().map(move |reply| [&moves[..], &[reply]].concat())
    };
    let is_missed =
        |moves: &Vec<Cell>| !brief_search(&gomoku(&[]).play_all(moves).unwrap()).verdict.is_win();
    let wins = (0..2_000).filter_map(moves_to_a_proved_win).flat_map(with_each_reply);
    let hints: Vec<_> = wins.filter(is_missed).take(3).map(|moves| brief_hint(&moves)).collect();
    assert!(hints.iter().filter(|hint| hint.verdict.is_win()).count() >= 2, "{hints:?}");
}

#[test]
fn the_opponents_search_never_refutes_a_first_hint_as_it_does_unchecked_moves() {
    let mut unchecked_losses = 0;
    for position in self_play(gomoku(&[]), Difficulty::Hard, 8) {
        let is_refuted = |first: Evaluation| {
            let after = position.play(first.cell).unwrap();
            first.verdict == Verdict::Unknown
                && after.turn().is_some()
                && brief_search(&after).verdict.is_win()
        };
        let question = AnalysisQuestion::of_board(position, Difficulty::Expert, seed(0), false);
        let hints = Hint::with_effort(question, BRIEF).unwrap().complete().unwrap();
        assert!(!is_refuted(hints.evaluations[0]), "{position:?}");
        unchecked_losses += usize::from(is_refuted(brief_search(&position)));
    }
    assert!(unchecked_losses >= 3, "only {unchecked_losses} moves needed the check");
}
