//! How a round ends, and what that means for each side.

use crate::rules::{Mark, Outcome};

/// How a round has ended other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stoppage {
    /// This mark gave up.
    Resignation(Mark),
    /// The side to move ran out of time.
    Timeout,
    /// Both sides agreed to a draw.
    Agreement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    Line { winner: Mark },
    FullBoard,
    Resignation { winner: Mark },
    Timeout { winner: Mark },
    Agreement,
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
            Self::FullBoard | Self::Agreement => None,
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
