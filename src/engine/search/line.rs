//! A line of best play, from a move that has been searched.

use super::{Search, WINDOWS_PER_NODE};
use crate::{
    engine::{
        Evaluation, Seed, Verdict,
        analysis::UNDECIDED_LINE_LENGTH,
        score::{DRAW, win_in},
        solver::{MAX_FREE, Solver},
    },
    rules::{Cell, Mark, Position},
};

impl Search {
    /// Best play by both sides, beginning with the move `first`.
    pub fn best_line(&mut self, start: &Position, first: Evaluation, seed: Seed) -> Vec<Cell> {
        let length = first.verdict.plies().map_or(UNDECIDED_LINE_LENGTH, usize::from);
        let mut line: Vec<Cell> = vec![first.cell];
        let mut expected = first.verdict;
        while line.len() < length
            && let Ok(position) = start.play_all(&line)
            && let Some(mover) = position.turn()
        {
            expected = expected.one_ply_later();
            line.push(self.follow_up(&position, mover, expected, seed));
        }
        line
    }

    /// The next move of a line, which keeps the result that is `expected` of it. The table makes a
    /// brief search enough, unless it lacks part of a proof.
    fn follow_up(
        &mut self,
        position: &Position,
        mover: Mark,
        expected: Verdict,
        seed: Seed,
    ) -> Cell {
        let budget = self.effort.nodes_on(position.rules());
        let evaluations =
            self.run(position, mover, &[], budget / 64, &mut seed.dice(position)).evaluations;
        let first = evaluations[0];
        let is_enough = |verdict: Verdict| verdict != Verdict::Unknown && verdict >= expected;
        if is_enough(first.verdict) {
            return first.cell;
        }

        let is_solvable = position.free_count() <= MAX_FREE;
        let least_score = match expected {
            Verdict::Win(plies) => win_in(plies, position.free_count()),
            Verdict::Draw if is_solvable => DRAW,
            // There is no result that a harder search could keep.
            _ => return first.cell,
        };
        if is_solvable {
            let mut solver = Solver::new(position, mover, 2 * budget * WINDOWS_PER_NODE);
            let bounds = least_score - 1..least_score;
            let keeps_result = |each: &Evaluation| is_enough(solver.verdict(each.cell, &bounds));
            evaluations.into_iter().find(keeps_result).unwrap_or(first).cell
        } else {
            // Start afresh, since a table that holds a slower win can hide the faster one.
            *self = Self::new(self.effort);
            self.analyse(position, mover, &mut seed.dice(position)).evaluations[0].cell
        }
    }
}
