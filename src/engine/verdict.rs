use std::cmp::Ordering;

use crate::rules::Cell;

/// What a move leads to under best play, for the side that makes it. Greater is better.
///
/// Wins and losses count the plies to the end, that move included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Win(u8),
    /// The search proved nothing.
    Unknown,
    Draw,
    Lose(u8),
}

/// A move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Evaluation {
    pub cell: Cell,
    pub verdict: Verdict,
}

/// A position that has been searched to the end.
pub struct Solution {
    pub best_move: Cell,
    /// The exact verdict on every legal move.
    pub evaluations: Vec<Evaluation>,
}

impl Verdict {
    pub fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Self::Lose(_))
    }

    pub fn plies(self) -> Option<u8> {
        match self {
            Self::Win(plies) | Self::Lose(plies) => Some(plies),
            Self::Unknown | Self::Draw => None,
        }
    }

    /// The verdict on a move to which the opponent's best reply has this one.
    pub(super) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win(plies) => Self::Lose(plies + 1),
            Self::Lose(plies) => Self::Win(plies + 1),
            Self::Unknown | Self::Draw => self,
        }
    }

    /// The verdict on the opponent's best reply to a move that has this one.
    pub(super) fn one_ply_later(self) -> Self {
        match self {
            Self::Win(plies) => Self::Lose(plies - 1),
            Self::Lose(plies) => Self::Win(plies - 1),
            Self::Unknown | Self::Draw => self,
        }
    }

    /// Takes in what another search has proved of the same move. Plies are upper bounds, so the
    /// smaller count says more.
    pub(super) fn tighten(&mut self, other: Self) {
        *self = match (*self, other) {
            (Self::Win(plies), Self::Win(others)) => Self::Win(plies.min(others)),
            (Self::Lose(plies), Self::Lose(others)) => Self::Lose(plies.min(others)),
            (Self::Unknown, proved) | (proved, _) => proved,
        };
    }

    /// For ordering moves on a large board, where an unknown result may turn out either better or
    /// worse than a draw.
    pub(super) fn or_unknown_if_drawn(self) -> Self {
        if self == Self::Draw { Self::Unknown } else { self }
    }

    /// Orders by outcome, and then puts a faster win and a slower loss higher.
    fn rank(self) -> (u8, u8) {
        match self {
            Self::Win(plies) => (3, u8::MAX - plies),
            Self::Unknown => (2, 0),
            Self::Draw => (1, 0),
            Self::Lose(plies) => (0, plies),
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
