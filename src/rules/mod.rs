//! The rules of the game, on a board of any shape.
//!
//! [`Rules`] say how large the board is and how long a line must be. A [`Position`] is a board under
//! those rules. [`Position::play`] makes a move or says why it is illegal, and
//! [`Position::winning_lines`] shows how a game was won.
//!
//! ```text
//! 0 1 2      X O .
//! 3 4 5      O X .      After the moves 0, 1, 4, 3 and 8,
//! 6 7 8      . . X      X has won with the line [0, 4, 8].
//! ```

mod cell;
mod lines;
mod mark;
mod position;
mod prospects;
mod shape;
mod validation;

pub use cell::{Cell, CellSet};
pub use mark::Mark;
pub use position::{IllegalMove, Outcome, Position};
pub use shape::{Direction, Shape, ShapeError};
pub use validation::{BoardError, IllegalChange};

/// The board, and how many marks in a row win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    shape: Shape,
    win_length: u8,
    /// Whether only a run of exactly `win_length` wins, and not a longer one, an *overline*.
    exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("a line has from 3 cells to the board's longer side, here {longer_side}")]
    WinLength { longer_side: u8 },
    #[error("only lines of 5 or more can be exact")]
    Exact,
}

impl Rules {
    pub const CLASSIC: Self = Self { shape: Shape::CLASSIC, win_length: 3, exact: false };

    pub fn new(rows: i64, cols: i64, win_length: i64) -> Result<Self, RulesError> {
        Self::on(Shape::new(rows, cols)?, Some(win_length))
    }

    /// A missing win length is the shorter side, at most 5.
    pub fn on(shape: Shape, win_length: Option<i64>) -> Result<Self, RulesError> {
        let longer_side = shape.rows().max(shape.cols());
        let usual = shape.rows().min(shape.cols()).min(5);
        let win_length = shape::within(win_length.unwrap_or(usual.into()), 3..=longer_side)
            .ok_or(RulesError::WinLength { longer_side })?;
        Ok(Self { shape, win_length, exact: false })
    }

    /// Sets whether only a run of exactly `win_length` wins. Lines of 3 or 4 cannot be exact: the
    /// engine solves small boards in time only because an extra mark never hurts its own side, and
    /// an overline would break that.
    pub fn with_exact(self, exact: bool) -> Result<Self, RulesError> {
        if exact && self.win_length < 5 {
            Err(RulesError::Exact)
        } else {
            Ok(Self { exact, ..self })
        }
    }

    pub const fn is_exact(self) -> bool {
        self.exact
    }

    pub const fn shape(self) -> Shape {
        self.shape
    }

    pub const fn win_length(self) -> u8 {
        self.win_length
    }

    /// Whether an unbroken run of this many marks, with no more at either end, wins. With five in
    /// a row:
    ///
    /// ```text
    /// . X X X X X . .    wins
    /// . X X X X X X .    wins, unless the rules are exact
    /// ```
    pub fn is_winning_run(self, length: usize) -> bool {
        let win_length = usize::from(self.win_length);
        if self.exact { length == win_length } else { length >= win_length }
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
pub(crate) use tests::{position, reachable};
