//! A change that came in time and is final, while the computer's reply to it is still being sought.
//!
//! It is stored beside the game as it was, because a move and its reply are one version. No response
//! shows it, and the clock does not run while it is there.

use super::{Action, Game, Moment, NumberOrName, RequestedCell};
use crate::{
    engine::Difficulty,
    rules::{Cell, Mark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    Move(Cell),
    Restart { first: Option<Mark>, difficulty: Option<Difficulty> },
}

impl Game {
    pub fn pending(&self) -> Option<Pending> {
        self.round.clock()?.pending
    }

    /// The same version with an allowed `action` pending, if a deadline runs that it needs to stop.
    pub fn with_pending(&self, action: &Action) -> Option<Self> {
        self.deadline()?;
        let mut game = self.clone();
        game.round.clock_mut()?.pending = Some(self.as_pending(action)?);
        Some(game)
    }

    /// Whether `action` is the pending move, sent again.
    pub fn is_repeated_by(&self, action: &Action) -> bool {
        matches!(self.pending(), Some(Pending::Move(_)))
            && self.pending() == self.as_pending(action)
    }

    /// The game after its pending change, before the computer's reply.
    pub fn after_pending(&self, moment: Moment) -> Option<Self> {
        let action = match self.pending()? {
            Pending::Move(cell) => {
                let number = NumberOrName::Number(cell.number().into());
                Action::Move { target: RequestedCell::Cell(number), mark: None }
            }
            Pending::Restart { first, difficulty } => Action::Restart { first, difficulty },
        };
        self.after(&action, None, moment).ok()?
    }

    /// The computer replies to no other action.
    fn as_pending(&self, action: &Action) -> Option<Pending> {
        match *action {
            Action::Move { target, .. } => target.on(self.round.shape()).ok().map(Pending::Move),
            Action::Restart { first, difficulty } => Some(Pending::Restart { first, difficulty }),
            _ => None,
        }
    }
}
