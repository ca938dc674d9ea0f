//! The rule under which a run that is too long does not win, so that a side's own mark can hurt it.

use super::*;
use crate::engine::{
    board::Board,
    pattern::Threat,
    score::UNBOUNDED,
    search::{Effort, Search},
};

/// Boards on which each row is mostly one side's, so that overlines are near everywhere.
fn crowded(start: Position, free: usize, dice: &mut Dice) -> impl Iterator<Item = Position> {
    let shape = start.shape();
    let arrange = move || {
        let gaps: CellSet = shape.cells().sample(dice, free).into_iter().collect();
        let turn = Mark::ALL[dice.random_range(0..2)];
        let held = |cell: Cell| {
            let owner = Mark::ALL[usize::from(shape.row_of(cell) % 2)];
            (!gaps.contains(cell)).then(|| if dice.random_ratio(1, 6) { !owner } else { owner })
        };
        Position::arranged(start.rules(), &shape.cells().map(held).collect::<Vec<_>>(), turn).ok()
    };
    let is_open = |position: &Position| {
        let is_quiet = |mark: Mark| winning_cells(position, mark).is_empty();
        position.turn().is_some() && Mark::ALL.into_iter().all(is_quiet)
    };
    std::iter::repeat_with(arrange).flatten().filter(is_open)
}

#[test]
fn every_claim_survives_plain_minimax() {
    let mut dice = Dice::seed_from_u64(4);
    let mut counts = [0; 3];
    for start in [exact(3, 8, 5), exact(3, 11, 5), exact(6, 6, 5), exact(3, 10, 6)] {
        for position in crowded(start, 7, &mut dice).take(100) {
            let mut plain = PlainSolver::default();
            // The search leaves the solver only what it could not prove, so try that alone too.
            let solved =
                solver::solve(&position, position.turn().unwrap(), &mut seed(0).dice(&position));
            for Evaluation { cell, verdict } in solved.unwrap().evaluations {
                assert_eq!(verdict, plain.verdict(&position, cell), "{cell} in {position:?}");
            }
            for Evaluation { cell, verdict } in evaluations(&position) {
                let truth = plain.verdict(&position, cell);
                assert!(
                    holds(verdict, truth),
                    "{verdict:?} at {cell} is {truth:?} in {position:?}"
                );
                counts[kind(verdict)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "too few of some kind: {counts:?}");
}

#[test]
fn every_claim_of_the_selective_search_survives_the_solver() {
    let mut dice = Dice::seed_from_u64(5);
    let mut claimed = 0;
    for position in crowded(exact(6, 10, 5), 26, &mut dice).take(200) {
        let mover = position.turn().unwrap();
        let mut claims = Search::new(Effort::EXPERT)
            .run(&position, mover, &[], 10_000, &mut seed(0).dice(&position))
            .evaluations;
        claims.retain(|each| matches!(each.verdict, Verdict::Win(5..) | Verdict::Lose(6..)));
        let mut solver = solver::Solver::new(&position, mover, u32::MAX);
        for claim in claims {
            let truth = solver.verdict(claim.cell, &UNBOUNDED);
            assert!(holds(claim.verdict, truth), "{claim:?} is {truth:?} in {position:?}");
            claimed += 1;
        }
    }
    assert!(claimed > 50, "only {claimed} claims were made");
}

#[test]
fn a_board_sees_only_the_fives_that_win() {
    let mut overlines = 0;
    for position in crowded(exact(8, 12, 5), 40, &mut Dice::seed_from_u64(6)).take(20) {
        let mover = position.turn().unwrap();
        for cell in position.legal_moves() {
            let (after, mut board) = (position.play(cell).unwrap(), Board::new(&position, mover));
            board.play(cell);
            let fives: CellSet = winning_cells(&after, mover).into_iter().collect();
            assert_eq!(board.cells(mover, Threat::Five), fives, "{after:?}");
            let marks: Vec<Option<Mark>> = after.board().collect();
            let free_style = Position::arranged(empty(8, 12, 5).rules(), &marks, mover);
            overlines += free_style.map_or(0, |it| winning_cells(&it, mover).len());
            overlines = overlines.saturating_sub(fives.len());
        }
    }
    assert!(overlines > 20, "only {overlines} overlines were met");
}

#[test]
fn every_level_passes_over_a_six_and_blocks_a_five() {
    // X would have six at 3, and O five at 34.
    let moves = [0, 30, 1, 31, 2, 32, 4, 33, 5, 224].map(cell);
    let position = exact(15, 15, 5).play_all(&moves).unwrap();
    for level in Difficulty::ALL {
        assert_eq!(choose_move(&position, level, seed(0)), Some(cell(34)), "{level:?}");
    }
}
