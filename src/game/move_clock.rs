//! The limit on the time for each move.

use std::num::NonZero;

use super::{Game, ModeKind, Moment, Pending, Refusal, Stoppage, Timestamp};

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
    /// How many of the latest versions did nothing but move the deadline after an outage.
    pub extensions: u32,
    pub pending: Option<Pending>,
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
        Ok(Some(Self {
            move_seconds,
            first_move_seconds,
            deadline: None,
            extensions: 0,
            pending: None,
        }))
    }
}

fn limit(seconds: i64, ttl_seconds: u32) -> Option<NonZero<u32>> {
    u32::try_from(seconds).ok().filter(|&seconds| seconds < ttl_seconds).and_then(NonZero::new)
}

impl Game {
    pub fn deadline(&self) -> Option<Timestamp> {
        self.round.clock()?.deadline
    }

    /// The game after the side to move has run out of time. It does not depend on who notices, or when.
    #[must_use]
    pub fn timed_out(&self) -> Self {
        let mut next = self.clone();
        next.stop_round(Stoppage::Timeout).expect("a deadline runs only while a round is on");
        next.update_clock(None, 0);
        next.version = next.version.saturating_add(1);
        next
    }

    /// The game with a later deadline. It is a new version, so that streams and caches show it.
    #[must_use]
    pub fn extended_to(&self, deadline: Timestamp, moment: Moment) -> Self {
        let extensions = self.round.clock().map_or(0, |clock| clock.extensions);
        let mut next = self.clone();
        next.update_clock(Some(deadline), extensions.saturating_add(1));
        next.expires_at = deadline.plus(moment.ttl_seconds);
        next.version = next.version.saturating_add(1);
        next
    }

    /// The same version with its times counted from `moment`, so that a search takes none of them.
    #[must_use]
    pub fn with_time_from(mut self, moment: Moment) -> Self {
        self.reset_times(moment);
        self
    }

    /// Gives the side to move, if there is one, its time from this moment. The time to live counts
    /// from the deadline, since the timeout is a change even if nobody sees it happen.
    pub(super) fn reset_times(&mut self, moment: Moment) {
        let deadline = self.seconds_for_next_move().map(|seconds| moment.now.plus(seconds.get()));
        self.set_deadline(deadline, moment);
    }

    pub(super) fn seconds_for_next_move(&self) -> Option<NonZero<u32>> {
        let clock = self.round.clock()?;
        self.status().turn()?;
        let is_first_move = self.round.played_moves().is_empty();
        if is_first_move { clock.first_move_seconds } else { Some(clock.move_seconds) }
    }

    pub(super) fn set_deadline(&mut self, deadline: Option<Timestamp>, moment: Moment) {
        self.expires_at = deadline.unwrap_or(moment.now).plus(moment.ttl_seconds);
        self.update_clock(deadline, 0);
    }

    fn update_clock(&mut self, deadline: Option<Timestamp>, extensions: u32) {
        if let Some(clock) = self.round.clock_mut() {
            *clock = Clock { deadline, extensions, pending: None, ..*clock };
        }
    }
}
