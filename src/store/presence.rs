//! When each seat of an online game last said that it is there. This is in no record: each process
//! keeps what it has heard, in memory.

use std::{
    hash::RandomState,
    time::{Duration, Instant},
};

use hashlink::LruCache;
use parking_lot::Mutex;

use crate::{
    game::{GameId, Incarnation},
    rules::Mark,
};

/// Beyond this many games, which take about 5 MB, the one that was asked about longest ago is
/// forgotten.
const GAMES: usize = 50_000;

/// A seat's "I am here".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heartbeat {
    pub id: GameId,
    pub incarnation: Option<Incarnation>,
    pub seat: Mark,
}

/// The incarnation keeps a game from inheriting the seats of an earlier one with its id.
type GameKey = (GameId, Option<Incarnation>);

/// In the order of [`Mark::ALL`].
type LastHeard = [Option<Instant>; 2];

/// Clients choose ids, so the hash is keyed.
pub struct Presence(Mutex<LruCache<GameKey, LastHeard, RandomState>>);

impl Default for Presence {
    fn default() -> Self {
        Self(Mutex::new(LruCache::with_hasher(GAMES, RandomState::new())))
    }
}

impl Presence {
    pub fn hear(&self, heartbeat: Heartbeat) {
        let key = (heartbeat.id, heartbeat.incarnation);
        let mut games = self.0.lock();
        let mut last_heard: LastHeard = games.get(&key).copied().unwrap_or_default();
        last_heard[heartbeat.seat.index()] = Some(Instant::now());
        games.insert(key, last_heard);
    }

    /// How long ago each seat was heard from, if it ever was, in the order of [`Mark::ALL`].
    pub fn absences(&self, id: GameId, incarnation: Option<Incarnation>) -> [Option<Duration>; 2] {
        let last_heard: LastHeard =
            self.0.lock().get(&(id, incarnation)).copied().unwrap_or_default();
        last_heard.map(|heard| heard.map(|instant| instant.elapsed()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_games_is_forgotten_before_one_that_is_still_asked_about() {
        let presence = Presence::default();
        let id = |number: usize| GameId::from_random_bytes((number as u128).to_le_bytes());
        for number in 0..2 * GAMES {
            presence.hear(Heartbeat { id: id(number), incarnation: None, seat: Mark::O });
            assert!(matches!(presence.absences(id(0), None), [None, Some(_)]));
        }
        assert_eq!(presence.absences(id(1), None), [None, None]);
        assert_eq!(presence.0.lock().len(), GAMES);
    }
}
