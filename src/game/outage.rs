//! Time in which the service could take no move is not the player's time.
//!
//! ```text
//!          began          ended
//! ───────────┤░░░░░░░░░░░░░░├──────────────┬────────▶
//!   stands       moves to the right        │ stands
//!                                          ended + the move's limit, at most 30 s
//! ```

use super::{Game, Timestamp};

/// The most time that an outage gives back. It is enough to reconnect and to send a move.
const SECONDS_TO_RETURN: u32 = 30;
/// Added to a deadline that moves, for the moment that the news of it takes to arrive.
const SPARE_SECONDS: u32 = 1;

/// A time in which moves may have been impossible. In doubt it begins too early, and not too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub began: Timestamp,
    pub ended: Timestamp,
}

impl Outage {
    /// For a server that starts, and cannot know when the last one stopped.
    pub fn of_unknown_length(ended: Timestamp) -> Self {
        Self { began: Timestamp(0), ended }
    }

    /// The one outage that stands for both. Only the later one matters, unless it began while the
    /// time that the earlier one gave back was still running.
    #[must_use]
    pub fn merged_with(self, other: Self) -> Self {
        let (earlier, later) =
            if self.ended <= other.ended { (self, other) } else { (other, self) };
        if later.began < earlier.ended.plus(SECONDS_TO_RETURN + SPARE_SECONDS) {
            Self { began: earlier.began.min(later.began), ended: later.ended }
        } else {
            later
        }
    }
}

impl Game {
    /// The later deadline that the side to move is owed, if `outage` has cut into its time. A
    /// deadline that was set after the outage has the move's whole limit, and so never is.
    pub fn deadline_owed(&self, outage: Outage) -> Option<Timestamp> {
        let deadline = self.deadline()?;
        let seconds = self.seconds_for_next_move()?.get().min(SECONDS_TO_RETURN);
        let least = outage.ended.plus(seconds);
        (outage.began < deadline && deadline < least).then(|| least.plus(SPARE_SECONDS))
    }
}
