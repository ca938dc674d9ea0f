//! When each seat of an online game last said that it is there. It is kept with the game, so it lasts
//! as long, but it is no part of any version.

use std::time::Duration;

use super::{Game, Millis, Mode};
use crate::rules::Mark;

/// A call that follows another sooner than this is not stored, so a flood of them writes little.
const LEAST_INTERVAL: Duration = Duration::from_millis(500);

impl Game {
    /// How long ago X and O were heard from, if they ever were.
    pub fn absences(&self, now: Millis) -> [Option<Duration>; 2] {
        let heard_at = self.mode.seats().map(|seats| seats.heard_at).unwrap_or_default();
        heard_at.map(|heard| heard.map(|then| now.since(then)))
    }

    /// The same version, in which `seat` is there `now`. It is `None` if that is no news.
    pub fn with_presence(&self, seat: Mark, now: Millis) -> Option<Self> {
        if self.absences(now)[seat.index()].is_some_and(|absence| absence < LEAST_INTERVAL) {
            return None;
        }
        let mut game = self.clone();
        let Mode::Online(seats) = &mut game.mode else { return None };
        seats.heard_at[seat.index()] = Some(now);
        Some(game)
    }
}
