//! What a person can ask of a game, and why it may say no.

use super::Token;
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
    Join(Token),
}

/// A cell as a client names it, which need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(i64),
    RowCol(i64, i64),
    Both { cell: i64, row: i64, col: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Axis {
    Cell,
    Row,
    Col,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Nobody has taken the second seat yet.")]
    WaitingForOpponent,
    #[error("This round is over. Restart the game to play another.")]
    GameOver,
    #[error("It is {turn}'s turn, not {}'s.", !*.turn)]
    NotYourTurn { turn: Mark, claimed: Option<Mark> },
    #[error("`{axis}` must be from 0 to {} on this {shape} board.", .axis.count(*.shape) - 1)]
    OutOfRange { axis: Axis, shape: Shape },
    #[error(
        "`row` and `col` name cell {by_row_col}, but `cell` is {by_number}. Send one or the other."
    )]
    TargetsDisagree { by_number: Cell, by_row_col: Cell },
    #[error("Cell {cell} already holds {holder}.")]
    Occupied { cell: Cell, holder: Mark, target: Target },
    #[error("This game has no free seat.")]
    GameFull,
    #[error("There is no move of yours to take back in this round.")]
    NothingToUndo,
    #[error("An online game restarts only once its round has ended. Finish it or resign.")]
    RoundInProgress,
    #[error("A move in an online game cannot be taken back.")]
    UndoOnline,
    #[error("An online game cannot be deleted once both seats are taken. It expires by itself.")]
    DeleteOnline,
    #[error("`{field}` has no use in mode `{mode}`. Leave it out.")]
    UselessField { field: &'static str, mode: &'static str },
}

impl Axis {
    fn count(self, shape: Shape) -> u8 {
        match self {
            Self::Cell => shape.cell_count(),
            Self::Row => shape.rows(),
            Self::Col => shape.cols(),
        }
    }
}

impl Target {
    pub(super) fn on(self, shape: Shape) -> Result<Cell, Refusal> {
        let off = |axis: Axis| Refusal::OutOfRange { axis, shape };
        match self {
            Self::Cell(number) => shape.cell(number).ok_or(off(Axis::Cell)),
            Self::RowCol(row, col) => {
                shape.cell_at(row, 0).ok_or(off(Axis::Row))?;
                shape.cell_at(row, col).ok_or(off(Axis::Col))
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
