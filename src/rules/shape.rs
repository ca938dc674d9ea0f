use std::{fmt, iter, ops::RangeInclusive};

use super::Cell;

/// A board's size, and how its cells lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u8,
    cols: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    #[error("a board has 3 to 15 rows")]
    Rows,
    #[error("a board has 3 to 15 columns")]
    Cols,
}

/// One step along a line, in rows and columns.
pub type Direction = (i8, i8);

impl Shape {
    pub const CLASSIC: Self = Self { rows: 3, cols: 3 };

    /// Every way a line can run. Each leads to higher cell numbers. From the star, in this order:
    ///
    /// ```text
    /// . * 0
    /// 3 1 2
    /// ```
    pub const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

    pub fn new(rows: i64, cols: i64) -> Result<Self, ShapeError> {
        let rows = within(rows, 3..=15).ok_or(ShapeError::Rows)?;
        let cols = within(cols, 3..=15).ok_or(ShapeError::Cols)?;
        Ok(Self { rows, cols })
    }

    /// A missing side equals the other one, or 3.
    pub fn with_defaults(rows: Option<i64>, cols: Option<i64>) -> Result<Self, ShapeError> {
        match (rows, cols) {
            (Some(rows), cols) => Self::new(rows, cols.unwrap_or(rows)),
            // The rows were not given, so a fault is that of the columns.
            (None, Some(cols)) => Self::new(cols, cols).map_err(|_| ShapeError::Cols),
            (None, None) => Ok(Self::CLASSIC),
        }
    }

    pub const fn rows(self) -> u8 {
        self.rows
    }

    pub const fn cols(self) -> u8 {
        self.cols
    }

    pub const fn cell_count(self) -> u8 {
        self.rows * self.cols
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(Cell)
    }

    pub fn cell(self, number: i64) -> Option<Cell> {
        within(number, 0..=self.cell_count() - 1).map(Cell)
    }

    pub fn cell_at(self, row: i64, col: i64) -> Option<Cell> {
        let row = within(row, 0..=self.rows - 1)?;
        let col = within(col, 0..=self.cols - 1)?;
        Some(Cell(row * self.cols + col))
    }

    pub const fn row_of(self, cell: Cell) -> u8 {
        cell.0 / self.cols
    }

    pub const fn col_of(self, cell: Cell) -> u8 {
        cell.0 % self.cols
    }

    /// The middle cell. Where a side has two middles, it takes the later one.
    pub const fn centre(self) -> Cell {
        Cell(self.rows / 2 * self.cols + self.cols / 2)
    }

    /// How many rows, and how many columns, lie between two cells.
    pub const fn distance(self, one: Cell, other: Cell) -> (u8, u8) {
        (
            self.row_of(one).abs_diff(self.row_of(other)),
            self.col_of(one).abs_diff(self.col_of(other)),
        )
    }

    /// The cells from `start`, which is included, to the edge of the board.
    pub fn ray(self, start: Cell, (down, right): Direction) -> impl Iterator<Item = Cell> {
        let mut row = i64::from(self.row_of(start));
        let mut col = i64::from(self.col_of(start));
        iter::from_fn(move || {
            let cell = self.cell_at(row, col)?;
            row += i64::from(down);
            col += i64::from(right);
            Some(cell)
        })
    }

    /// The cells that touch `cell`, and `cell` itself.
    pub fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let row = i64::from(self.row_of(cell));
        let col = i64::from(self.col_of(cell));
        (row - 1..=row + 1)
            .flat_map(move |row| (col - 1..=col + 1).filter_map(move |col| self.cell_at(row, col)))
    }
}

/// The number, if it lies in the range.
pub(super) fn within(number: i64, range: RangeInclusive<u8>) -> Option<u8> {
    u8::try_from(number).ok().filter(|number| range.contains(number))
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.cols)
    }
}
