//! How a round stands. It is always derived from the moves, and never kept.

use super::Ending;
use crate::rules::{Mark, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// An online game that still has a free seat.
    Waiting,
    ToMove(Mark),
    Ended(Ending),
}

impl Status {
    pub fn turn(self) -> Option<Mark> {
        match self {
            Self::ToMove(mark) => Some(mark),
            Self::Waiting | Self::Ended(_) => None,
        }
    }

    pub fn ending(self) -> Option<Ending> {
        match self {
            Self::Ended(ending) => Some(ending),
            Self::Waiting | Self::ToMove(_) => None,
        }
    }

    pub fn winner(self) -> Option<Mark> {
        self.ending()?.winner()
    }
}

/// The status of a board alone, where nobody waits, resigns or runs out of time.
impl From<&Position> for Status {
    fn from(position: &Position) -> Self {
        match (position.turn(), position.outcome()) {
            (Some(mark), _) => Self::ToMove(mark),
            (None, outcome) => {
                Self::Ended(outcome.expect("a position with no turn has an outcome").into())
            }
        }
    }
}
