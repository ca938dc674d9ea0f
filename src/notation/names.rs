//! Cells as players write them: `h8`, with a1 at the bottom left and no letter skipped.

use std::fmt;

use crate::rules::{Cell, Shape};

/// A column's letter and a row's number, which need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellName {
    /// Lower-case ASCII.
    letter: u8,
    /// The row, counted from 1 at the bottom.
    rank: u32,
}

impl CellName {
    pub fn parse(text: &str) -> Option<Self> {
        match Self::split_from(text)? {
            (name, "") => Some(name),
            _ => None,
        }
    }

    /// The name that `text` starts with, and what follows it.
    pub(super) fn split_from(text: &str) -> Option<(Self, &str)> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let (rank, rest) = split_number(&text[1..])?;
        Some((Self { letter, rank }, rest))
    }

    pub fn of(cell: Cell, shape: Shape) -> Self {
        let rank = shape.rows() - shape.row_of(cell);
        Self { letter: b'a' + shape.col_of(cell), rank: rank.into() }
    }

    /// The top right corner.
    pub fn last(shape: Shape) -> Self {
        Self { letter: b'a' + shape.cols() - 1, rank: shape.rows().into() }
    }

    pub fn on(self, shape: Shape) -> Option<Cell> {
        let row = i64::from(shape.rows()) - i64::from(self.rank);
        let col = i64::from(self.letter - b'a');
        shape.cell_at(row, col)
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", char::from(self.letter), self.rank)
    }
}

/// The number that `text` starts with, and what follows it.
pub(super) fn split_number(text: &str) -> Option<(u32, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    Some((number.parse().ok()?, rest))
}
