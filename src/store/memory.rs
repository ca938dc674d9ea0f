//! Games in a concurrent map, lost when the process ends.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use dashmap::{DashMap, Entry};

use super::{Loaded, StoreError, Swap, Watchers};
use crate::{
    game::{Game, GameId, Timestamp},
    metrics::Counter,
};

/// Each shard is swept and grown by itself, so no request waits for more than a few of the games.
const SHARDS: usize = 512;

pub struct MemoryStore {
    /// The games are boxed, because a hash table keeps about as many slots empty as full. The
    /// default hash is keyed, so clients cannot choose ids that collide.
    games: DashMap<GameId, Box<Game>>,
    count: AtomicUsize,
    max_games: usize,
    watchers: Arc<Watchers>,
}

impl MemoryStore {
    pub fn new(max_games: usize, watchers: Arc<Watchers>) -> Self {
        Self { games: DashMap::with_shard_amount(SHARDS), count: 0.into(), max_games, watchers }
    }

    pub fn insert(
        &self,
        id: GameId,
        game: &Game,
        counter: Option<Counter>,
    ) -> Result<Swap, StoreError> {
        let Entry::Vacant(entry) = self.games.entry(id) else { return Ok(Swap::Conflict) };
        // Room is reserved first: a check of the length and then an insert would race.
        self.count
            .fetch_update(Relaxed, Relaxed, |count| (count < self.max_games).then_some(count + 1))
            .map_err(|_| StoreError::Full)?;
        entry.insert(Box::new(game.clone()));
        if let Some(counter) = counter {
            counter.inc();
        }
        Ok(Swap::Done)
    }

    pub fn load(&self, id: GameId) -> Option<Loaded> {
        let game = Game::clone(self.games.get(&id)?.value());
        Some(Loaded { game, record: String::new() })
    }

    pub fn swap(
        &self,
        id: GameId,
        old: &Game,
        new: Option<&Game>,
        counter: Option<Counter>,
    ) -> Swap {
        let mut held = match self.games.entry(id) {
            Entry::Occupied(held) if **held.get() == *old => held,
            _ => return Swap::Conflict,
        };
        // Under the entry's lock, so that notices come in the order of the changes.
        self.watchers.announce(id, new);
        if let Some(new) = new {
            Game::clone_from(held.get_mut(), new);
        } else {
            held.remove();
            self.count.fetch_sub(1, Relaxed);
        }
        if let Some(counter) = counter {
            counter.inc();
        }
        Swap::Done
    }

    pub fn sweep(&self, now: Timestamp) {
        self.games.retain(|_, game| {
            let is_expired = game.is_expired(now);
            if is_expired {
                self.count.fetch_sub(1, Relaxed);
            }
            !is_expired
        });
    }

    pub fn game_count(&self) -> usize {
        self.count.load(Relaxed)
    }
}
