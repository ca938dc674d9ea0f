//! How a round ends, and what that means for each side.

use crate::rules::{Mark, Outcome};

/// How a round was lost other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// This mark gave up.
    Resignation(Mark),
    /// The side to move ran out of time.
    Timeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Line { winner: Mark },
    FullBoard,
    Resignation { winner: Mark },
    Timeout { winner: Mark },
}

/// An ending as one side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Win,
    Lose,
    Draw,
}

impl Ending {
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Line { winner } | Self::Resignation { winner } | Self::Timeout { winner } => {
                Some(winner)
            }
            Self::FullBoard => None,
        }
    }

    pub fn result_for(self, mark: Mark) -> RoundResult {
        match self.winner() {
            Some(winner) if winner == mark => RoundResult::Win,
            Some(_) => RoundResult::Lose,
            None => RoundResult::Draw,
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::Line { winner },
            Outcome::Draw => Self::FullBoard,
        }
    }
}
