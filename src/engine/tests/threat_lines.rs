//! The listed threats against a judge that only counts marks on a grid.

use std::{
    array,
    collections::{BTreeMap, BTreeSet},
};

use super::*;
use crate::engine::search::Search;

/// A row and a column, which may be off the board.
type Point = (i64, i64);
type Numbers = BTreeSet<u8>;
/// The answers to each threat, by its stones and its way. With three in a row, one stone can threaten in several ways.
type Threats = BTreeMap<(Numbers, Point), Numbers>;

/// Cells in a row with no opposing mark among them.
struct Run {
    way: Point,
    stones: Numbers,
    gaps: Numbers,
    has_free_ends: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Own,
    Free,
    /// By an opposing mark, or by the edge of the board.
    Blocked,
}

/// The board as one side sees it.
struct Judge {
    rules: Rules,
    grid: [[Square; 15]; 15],
}

impl Judge {
    fn new(position: &Position, mark: Mark) -> Self {
        let square = |row: usize, col: usize| match position
            .shape()
            .cell_at(row.try_into().unwrap(), col.try_into().unwrap())
        {
            Some(cell) if position.cells_of(mark).contains(cell) => Square::Own,
            Some(cell) if !position.occupied().contains(cell) => Square::Free,
            _ => Square::Blocked,
        };
        let grid = array::from_fn(|row| array::from_fn(|col| square(row, col)));
        Self { rules: position.rules(), grid }
    }

    fn square(&self, (row, col): Point) -> Square {
        match (usize::try_from(row), usize::try_from(col)) {
            (Ok(row @ ..15), Ok(col @ ..15)) => self.grid[row][col],
            _ => Square::Blocked,
        }
    }

    /// Each run of `length` cells with this many `gaps`.
    fn runs(&self, length: i64, gaps: usize) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for start in (0..15).flat_map(|row| (0..15).map(move |col| (row, col))) {
            for way in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                runs.extend(self.run(start, way, length, gaps));
            }
        }
        runs
    }

    fn run(&self, start: Point, way: Point, length: i64, mut gaps: usize) -> Option<Run> {
        let at = |step: i64| (start.0 + step * way.0, start.1 + step * way.1);
        let is = |square: Square, step: i64| self.square(at(step)) == square;
        for step in 0..length {
            match self.square(at(step)) {
                Square::Own => {}
                Square::Free => gaps = gaps.checked_sub(1)?,
                Square::Blocked => return None,
            }
        }
        let is_too_long = self.rules.is_exact() && (is(Square::Own, -1) || is(Square::Own, length));
        let numbers = |square: Square| {
            let points = (0..length).filter(|&step| is(square, step)).map(at);
            points
                .map(|(row, col)| self.rules.shape().cell_at(row, col).unwrap().number())
                .collect()
        };
        (gaps == 0 && !is_too_long).then(|| Run {
            way,
            stones: numbers(Square::Own),
            gaps: numbers(Square::Free),
            has_free_ends: is(Square::Free, 0) && is(Square::Free, length - 1),
        })
    }

    /// Each four, and the cells that complete it.
    fn fours(&self) -> Threats {
        let mut fours = Threats::new();
        for Run { way, stones, gaps, .. } in self.runs(self.rules.win_length().into(), 1) {
            fours.entry((stones, way)).or_default().extend(gaps);
        }
        fours
    }

    /// Each open three that is not already part of a four, and the cells that stop it. With five in a row,
    /// that is six cells with free ends and one more gap.
    fn open_threes(&self, fours: &Threats) -> Threats {
        let mut threes = Threats::new();
        for Run { way, stones, gaps, has_free_ends } in
            self.runs(i64::from(self.rules.win_length()) + 1, 3)
        {
            let is_in_a_four = fours.keys().any(|four| four.1 == way && stones.is_subset(&four.0));
            if has_free_ends && !is_in_a_four {
                let answers = threes.entry((stones, way)).or_insert_with(|| gaps.clone());
                answers.retain(|it| gaps.contains(it));
            }
        }
        threes
    }
}

fn listed(lines: &[ThreatLine], mark: Mark, kind: ThreatKind) -> Vec<(Numbers, Numbers)> {
    let numbers = |cells: CellSet| cells.iter().map(Cell::number).collect();
    let lines = lines.iter().filter(|it| (it.mark, it.kind) == (mark, kind));
    let mut listed: Vec<_> = lines.map(|it| (numbers(it.stones), numbers(it.answers))).collect();
    listed.sort();
    listed
}

/// The first 40 positions of games in which `easy` or `medium` plays against `medium`.
fn against_medium(start: Position, games: u32) -> Vec<Position> {
    let mut positions = Vec::new();
    for game in 0..games {
        let learner = [Difficulty::Easy, Difficulty::Medium][game as usize % 2];
        let mut position = start;
        while let Some(mover) = position.turn()
            && position.occupied().len() < 40
        {
            positions.push(position);
            let is_learner = mover == Mark::ALL[game as usize / 2 % 2];
            let level = if is_learner { learner } else { Difficulty::Medium };
            position = position.play(choose_move(&position, level, seed(game)).unwrap()).unwrap();
        }
    }
    positions
}

#[test]
fn in_hundreds_of_games_against_medium_every_four_and_open_three_is_listed_and_no_other() {
    for (start, games) in [
        (empty(15, 15, 5), 200),
        (exact(15, 15, 5), 30),
        (exact(8, 8, 5), 40),
        (empty(12, 9, 6), 20),
        (empty(6, 7, 4), 40),
        (empty(4, 5, 3), 40),
    ] {
        let mut threes = 0;
        for position in &against_medium(start, games) {
            let lines = threat_lines(position);
            for mark in Mark::ALL {
                let judge = Judge::new(position, mark);
                let fours = judge.fours();
                let open_threes = judge.open_threes(&fours);
                threes += open_threes.len();
                for (kind, found) in
                    [(ThreatKind::Four, fours), (ThreatKind::OpenThree, open_threes)]
                {
                    let mut found: Vec<_> =
                        found.into_iter().map(|((stones, _), answers)| (stones, answers)).collect();
                    found.sort();
                    assert_eq!(listed(&lines, mark, kind), found, "{position:?}");
                }
            }
        }
        assert!(threes >= games as usize, "only {threes} open threes from {start:?}");
    }
}

/// So a search that runs out of nodes leaves no such move looking like a defence.
#[test]
fn with_no_nodes_at_all_a_move_loses_unless_it_answers_each_threat_or_makes_a_four() {
    let mut ignored = 0;
    for start in [empty(15, 15, 5), exact(9, 9, 5), empty(7, 7, 4)] {
        for position in against_medium(start, 6) {
            let mover = position.turn().unwrap();
            let mut threats = threat_lines(&position);
            threats.retain(|threat| threat.mark != mover);
            if threats.is_empty() {
                continue;
            }
            let mut search = Search::new(Effort::HARD);
            let findings = search.run(&position, mover, &[], 0, &mut seed(0).dice(&position));
            for Evaluation { cell, verdict } in findings.evaluations {
                let after = position.play(cell).unwrap();
                let attacks = after.turn().is_none() || !winning_cells(&after, mover).is_empty();
                let answers = |threat: &ThreatLine| threat.answers.contains(cell);
                // A four has to be blocked first, whatever else there is.
                let mut urgent = threats.iter().take_while(|threat| threat.kind == threats[0].kind);
                if !attacks && !urgent.all(answers) {
                    assert!(verdict.is_loss(), "{cell} is {verdict:?} in {position:?}");
                    ignored += 1;
                }
            }
        }
    }
    assert!(ignored > 5_000, "only {ignored} moves ignored a threat");
}
