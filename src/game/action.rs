//! What a person can ask of a game.

use super::{Axis, Name, Refusal, Token};
use crate::{
    engine::Difficulty,
    rules::{Cell, Mark, Shape},
};

#[derive(Clone, Debug)]
pub enum Action {
    /// `mark` is who the client thinks is moving.
    Move {
        target: Target,
        mark: Option<Mark>,
    },
    Undo,
    Resign,
    Restart {
        first: Option<Mark>,
        difficulty: Option<Difficulty>,
    },
    /// Withdraws or declines a rematch.
    CancelRestart,
    Join {
        token: Token,
        name: Option<Name>,
    },
}

/// A cell as a client names it, which need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(i64),
    RowCol(i64, i64),
    Both { cell: i64, row: i64, col: i64 },
}

impl Target {
    pub(super) fn on(self, shape: Shape) -> Result<Cell, Refusal> {
        let off = |axis: Axis| Refusal::OutOfRange { axis, shape };
        match self {
            Self::Cell(number) => shape.cell(number).ok_or(off(Axis::Cell)),
            Self::RowCol(row, col) => {
                shape.cell_at(row, 0).ok_or(off(Axis::Row))?;
                shape.cell_at(row, col).ok_or(off(Axis::Column))
            }
            Self::Both { cell, row, col } => {
                let by_number = Self::Cell(cell).on(shape)?;
                let by_row_col = Self::RowCol(row, col).on(shape)?;
                if by_number == by_row_col {
                    Ok(by_number)
                } else {
                    Err(Refusal::TargetsDisagree { by_number, by_row_col })
                }
            }
        }
    }
}
