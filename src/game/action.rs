//! What a person can ask of a game.

use std::fmt;

use super::{Axis, Name, Offer, Refusal, Token};
use crate::{
    engine::Difficulty,
    notation::CellName,
    rules::{Cell, Mark, Shape},
};

#[derive(Clone)]
pub enum Action {
    /// `mark` is who the client thinks is moving.
    Move {
        target: RequestedCell,
        mark: Option<Mark>,
    },
    Undo,
    Resign,
    /// Gives up a seat for good.
    Leave,
    Restart {
        first: Option<Mark>,
        difficulty: Option<Difficulty>,
    },
    /// Also accepts the opponent's offer.
    OfferDraw,
    /// Also grants the opponent's request.
    RequestTakeback,
    /// Withdraws or declines an offer.
    Cancel(Offer),
    Join {
        token: Token,
        name: Option<Name>,
    },
}

/// A cell as a client names it, which need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestedCell {
    Cell(NumberOrName),
    RowCol(i64, i64),
    Both { cell: NumberOrName, row: i64, col: i64 },
}

/// The `cell` of a request: `112`, or `"h8"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberOrName {
    Number(i64),
    Name(CellName),
}

impl RequestedCell {
    pub(super) fn on(self, shape: Shape) -> Result<Cell, Refusal> {
        let off = |axis: Axis, count: u8| Refusal::OutOfRange { axis, count, shape };
        match self {
            Self::Cell(NumberOrName::Number(number)) => {
                shape.cell(number).ok_or(off(Axis::Cell, shape.cell_count()))
            }
            Self::Cell(NumberOrName::Name(name)) => {
                name.on(shape).ok_or(Refusal::NoSuchName { name, shape })
            }
            Self::RowCol(row, col) => {
                // The row is tried alone first, so that the refusal names the one at fault.
                shape.cell_at(row, 0).ok_or(off(Axis::Row, shape.rows()))?;
                shape.cell_at(row, col).ok_or(off(Axis::Column, shape.cols()))
            }
            Self::Both { cell, row, col } => {
                let by_number = Self::Cell(cell).on(shape)?;
                let by_row_col = Self::RowCol(row, col).on(shape)?;
                if by_number == by_row_col {
                    Ok(by_number)
                } else {
                    Err(Refusal::CellsDisagree { by_number, by_row_col })
                }
            }
        }
    }
}

impl fmt::Display for RequestedCell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(NumberOrName::Number(number)) => write!(out, "Cell {number}"),
            Self::Cell(NumberOrName::Name(name)) => write!(out, "Cell {name}"),
            Self::RowCol(row, col) | Self::Both { row, col, .. } => {
                write!(out, "Row {row}, column {col}")
            }
        }
    }
}
