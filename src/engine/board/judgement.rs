//! What the fitted model makes of a board: an estimate of the position, and a rating of each move.
//!
//! Each is found by adding up rows of weights, one row for each fact that holds, and turning the sum
//! into a number. [`model`](crate::engine::model) explains the terms, with a drawing.

use super::Board;
use crate::{
    engine::{
        model::{Feature, Head, Role, Row, UNIT},
        score::SCORE_UNIT,
    },
    rules::{Cell, Mark},
};

impl Board {
    /// The mover's chances in a position with no threat to answer, on the scale of a score.
    pub fn estimate(&self) -> i32 {
        // The board keeps this total up move by move.
        let free_cells = |role: Role| self.sides[self.mark_of(role).index()].sums[role as usize];
        let sum =
            free_cells(Role::Mover) + free_cells(Role::Opponent) + self.whole_board(Head::Value);
        sum.output() / i32::from(UNIT / SCORE_UNIT)
    }

    /// Rates moves by the logarithm of their odds of being the best, given the last move of each
    /// [`Role`].
    pub fn policy(&self, last_moves: [Option<Cell>; 2]) -> impl Fn(Cell) -> i32 {
        let whole_board = self.whole_board(Head::Policy);
        // What a side's mark would make on the cell, and how far that is from its last move.
        let worth_to = move |role: Role, cell: Cell| {
            let offset = Feature::offset(self.shape, cell, last_moves[role as usize]);
            self.model.policy(role, self.cross(self.mark_of(role), cell), offset)
        };
        move |cell| {
            (whole_board + worth_to(Role::Mover, cell) + worth_to(Role::Opponent, cell)).output()
        }
    }

    pub fn mark_of(&self, role: Role) -> Mark {
        match role {
            Role::Mover => self.mover,
            Role::Opponent => !self.mover,
        }
    }

    /// The facts about a side that belong to no one cell, such as that it can make a four somewhere.
    pub fn features(&self, role: Role) -> impl Iterator<Item = Feature> {
        Feature::of_side(move |threat| self.has(self.mark_of(role), threat))
    }

    /// The rows of both sides' [features](Self::features), added up.
    fn whole_board(&self, head: Head) -> Row {
        let add_side = |sum: Row, role: Role| sum.with(head, role, self.features(role));
        add_side(add_side(Row::default(), Role::Mover), Role::Opponent)
    }
}
