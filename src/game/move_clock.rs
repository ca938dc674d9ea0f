//! The limit on the time for each move.

use std::num::NonZero;

use super::{Action, Game, ModeKind, Moment, Refusal, Stoppage, Timestamp};
use crate::rules::Cell;

/// The least time that an online round's opener gets by default. Its clock starts when the other
/// player joins, and it may have to be fetched back to the game first.
const ONLINE_FIRST_MOVE_SECONDS: NonZero<u32> = NonZero::new(180).unwrap();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub move_seconds: NonZero<u32>,
    /// Without it, a round's first move may take for ever.
    pub first_move_seconds: Option<NonZero<u32>>,
    /// `None` while nobody is to move, and while a first move has no limit.
    pub deadline: Option<Timestamp>,
    pub hold: Option<Hold>,
}

/// Puts the timeout off for a change that came in time, but is not stored yet because it waits for
/// the computer's reply. No response shows it, so it is no new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    pub until: Timestamp,
    /// The move that came in time. It is `None` for a restart.
    pub cell: Option<Cell>,
}

impl Clock {
    /// The clock that a creator asks for, if any. Each limit is shorter than a game's time to live.
    pub fn new(
        mode: ModeKind,
        move_seconds: Option<i64>,
        first_move_seconds: Option<i64>,
        ttl_seconds: u32,
    ) -> Result<Option<Self>, Refusal> {
        let move_seconds = move_seconds
            .map(|seconds| limit(seconds, ttl_seconds).ok_or(Refusal::MoveSeconds { ttl_seconds }))
            .transpose()?;
        let mut first_move_seconds = first_move_seconds
            .map(|seconds| {
                limit(seconds, ttl_seconds).ok_or(Refusal::FirstMoveSeconds { ttl_seconds })
            })
            .transpose()?;
        let Some(move_seconds) = move_seconds else {
            return first_move_seconds.map_or(Ok(None), |_| Err(Refusal::OnlyFirstMoveTimed));
        };
        // Online, an opener who has gone would otherwise keep the other player waiting for ever.
        if mode == ModeKind::Online && first_move_seconds.is_none() {
            let seconds = move_seconds.max(ONLINE_FIRST_MOVE_SECONDS).get();
            first_move_seconds = NonZero::new(seconds.min(ttl_seconds - 1));
        }
        Ok(Some(Self { move_seconds, first_move_seconds, deadline: None, hold: None }))
    }
}

fn limit(seconds: i64, ttl_seconds: u32) -> Option<NonZero<u32>> {
    u32::try_from(seconds).ok().filter(|&seconds| seconds < ttl_seconds).and_then(NonZero::new)
}

impl Game {
    pub fn deadline(&self) -> Option<Timestamp> {
        self.round.clock()?.deadline
    }

    /// When the side to move loses: at the deadline, or at the end of a hold.
    pub fn timeout_at(&self) -> Option<Timestamp> {
        let clock = self.round.clock()?;
        let deadline = clock.deadline?;
        Some(clock.hold.map_or(deadline, |hold| hold.until.max(deadline)))
    }

    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.timeout_at().is_some_and(|timeout| timeout <= now)
    }

    /// The game after the side to move has run out of time, if it has by `now`. The result does not
    /// depend on who notices, or when.
    pub fn timed_out(&self, now: Timestamp) -> Option<Self> {
        if !self.is_overdue(now) {
            return None;
        }
        let mut next = self.clone();
        next.stop_round(Stoppage::Timeout).ok()?;
        next.round.clock_mut()?.deadline = None;
        next.round.clock_mut()?.hold = None;
        next.version = next.version.saturating_add(1);
        Some(next)
    }

    /// The same version of the game, with this hold in place of any other.
    #[must_use]
    pub fn with_hold(&self, hold: Option<Hold>) -> Self {
        let mut game = self.clone();
        if let Some(clock) = game.round.clock_mut() {
            clock.hold = hold;
        }
        game
    }

    /// A hold buys no time to think. Once the deadline has passed, the round goes on only by the
    /// request that came in time. With no hold, a late request finds the round lost instead.
    pub fn check_against_hold(&self, action: &Action, arrived: Timestamp) -> Result<(), Refusal> {
        let Some(Clock { deadline: Some(deadline), hold: Some(hold), .. }) = self.round.clock()
        else {
            return Ok(());
        };
        let is_allowed_late = match action {
            Action::Move { target, .. } => {
                target.on(self.round.shape()).is_ok_and(|cell| Some(cell) == hold.cell)
            }
            Action::Restart { .. } => hold.cell.is_none(),
            Action::Undo => false,
            _ => true,
        };
        if arrived < deadline || is_allowed_late { Ok(()) } else { Err(Refusal::ReplyPending) }
    }

    /// Gives the side to move, if there is one, its time from this moment. The time to live counts
    /// from the deadline, since the timeout is a change even if nobody sees it happen.
    pub(super) fn reset_times(&mut self, moment: Moment) {
        let deadline = self.seconds_for_next_move().map(|seconds| moment.now.plus(seconds.get()));
        self.set_deadline(deadline, moment);
    }

    fn seconds_for_next_move(&self) -> Option<NonZero<u32>> {
        let clock = self.round.clock()?;
        self.status().turn()?;
        let is_first_move = self.round.played_moves().is_empty();
        if is_first_move { clock.first_move_seconds } else { Some(clock.move_seconds) }
    }

    pub(super) fn set_deadline(&mut self, deadline: Option<Timestamp>, moment: Moment) {
        self.expires_at = deadline.unwrap_or(moment.now).plus(moment.ttl_seconds);
        if let Some(clock) = self.round.clock_mut() {
            clock.deadline = deadline;
            clock.hold = None;
        }
    }
}
