//! A board as lines of bits, so that a move's surroundings take a few shifts to find.

use std::ops::Range;

use crate::rules::{Cell, Mark, Shape};

/// The rows, the columns and both sets of diagonals of the largest board.
const LINES: usize = 15 + 15 + 29 + 29;

/// A cell as a place on one of the four lines through it.
#[derive(Clone, Copy)]
pub struct PlaceOnLine {
    /// An index into [`Shape::DIRECTIONS`].
    pub direction: usize,
    /// The cell's bit in its line: its column in a row, and its row in any other line.
    pub place: u32,
    /// The line's index in [`Lines`].
    line: usize,
    cell: Cell,
    /// How much the cell number grows from one place to the next.
    step: u8,
}

/// For each side and line, a bit for every place that is free or holds that side's mark.
///
/// ```text
/// . X X O . .      a line
/// 1 1 1 0 1 1      X's bits
/// 1 0 0 1 1 1      O's bits
/// ```
#[derive(Clone)]
pub struct Lines([[u16; LINES]; 2]);

impl PlaceOnLine {
    pub fn all(shape: Shape, cell: Cell) -> [Self; 4] {
        let row = shape.row_of(cell);
        let col = shape.col_of(cell);
        let cols = shape.cols();
        let on_line = |direction: usize, line: u8, place: u8, step: u8| Self {
            direction,
            place: place.into(),
            line: line.into(),
            cell,
            step,
        };
        // Rows are lines 0 to 14 and columns 15 to 29. The two sets of diagonals follow.
        [
            on_line(0, row, col, 1),
            on_line(1, 15 + col, row, cols),
            on_line(2, 44 + row - col, row, cols + 1),
            on_line(3, 59 + row + col, row, cols - 1),
        ]
    }

    /// The cell at another place of the same line.
    pub fn cell_at(self, place: u32, shape: Shape) -> Option<Cell> {
        let steps = i64::from(place) - i64::from(self.place);
        shape.cell(i64::from(self.cell.number()) + steps * i64::from(self.step))
    }
}

impl Lines {
    pub fn new(shape: Shape) -> Self {
        let mut open = [0; LINES];
        for at in shape.cells().flat_map(|cell| PlaceOnLine::all(shape, cell)) {
            open[at.line] |= 1 << at.place;
        }
        Self([open; 2])
    }

    /// Puts a mark on the line, which closes that place to the opponent.
    pub fn place(&mut self, mark: Mark, at: PlaceOnLine) {
        self.0[(!mark).index()][at.line] &= !(1 << at.place);
    }

    /// The places of `mark` on the line of `at`.
    pub fn marks(&self, mark: Mark, at: PlaceOnLine) -> u16 {
        self.0[mark.index()][at.line] & !self.0[(!mark).index()][at.line]
    }

    /// The places around a free one that `mark` has room in: up to an opposing mark or an edge.
    pub fn segment(&self, mark: Mark, at: PlaceOnLine) -> Range<u32> {
        let closed: u16 = !self.0[mark.index()][at.line];
        let closed_before = closed & ((1 << at.place) - 1);
        let start = u16::BITS - closed_before.leading_zeros();
        let end = at.place + (closed >> at.place).trailing_zeros();
        start..end
    }
}
