//! What the fitted model makes of a board.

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
        let cells = |role: Role| self.sides[self.mark_of(role).index()].sums[role as usize];
        let sum = cells(Role::Mover) + cells(Role::Opponent) + self.context(Head::Value);
        sum.output() / i32::from(UNIT / SCORE_UNIT)
    }

    /// Rates moves by the logarithm of their odds of being the best, given the last move of each
    /// [`Role`].
    pub fn policy(&self, last_moves: [Option<Cell>; 2]) -> impl Fn(Cell) -> i32 {
        let context = self.context(Head::Policy);
        let side = move |role: Role, cell: Cell| {
            let offset = Feature::offset(self.shape, cell, last_moves[role as usize]);
            self.model.policy(role, self.cross(self.mark_of(role), cell), offset)
        };
        move |cell| (context + side(Role::Mover, cell) + side(Role::Opponent, cell)).output()
    }

    pub fn mark_of(&self, role: Role) -> Mark {
        match role {
            Role::Mover => self.mover,
            Role::Opponent => !self.mover,
        }
    }

    /// What holds for a side on the board as a whole.
    pub fn features(&self, role: Role) -> impl Iterator<Item = Feature> {
        Feature::of_side(move |threat| self.has(self.mark_of(role), threat))
    }

    /// The rows of both sides' [features](Self::features), added up.
    fn context(&self, head: Head) -> Row {
        let add_side = |sum: Row, role: Role| sum.with(head, role, self.features(role));
        add_side(add_side(Row::default(), Role::Mover), Role::Opponent)
    }
}
