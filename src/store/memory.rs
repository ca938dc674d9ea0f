//! Games in a concurrent map, lost when the process ends.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use dashmap::{DashMap, Entry};

use super::{Audience, Loaded, StoreError, Swap, budget::Budget};
use crate::game::{Game, GameId, Timestamp};

/// Each shard is swept and grown by itself, so no request waits for more than a few of the games.
const SHARDS: usize = 512;

pub struct MemoryStore {
    /// The games are boxed, because a hash table keeps about as many slots empty as full. The
    /// default hash is keyed, so clients cannot choose ids that collide.
    games: DashMap<GameId, Box<Game>>,
    count: AtomicUsize,
    max_games: usize,
    budget: Budget,
    audience: Arc<Audience>,
}

impl MemoryStore {
    pub fn new(max_games: usize, budget: Budget, audience: Arc<Audience>) -> Self {
        let games = DashMap::with_shard_amount(SHARDS);
        Self { games, count: 0.into(), max_games, budget, audience }
    }

    pub fn insert(&self, id: GameId, game: &Game) -> Result<Swap, StoreError> {
        let Entry::Vacant(entry) = self.games.entry(id) else { return Ok(Swap::Conflict) };
        // Room is reserved first: a check of the length and then an insert would race.
        self.budget.add(game)?;
        let one_more = |count: usize| (count < self.max_games).then_some(count + 1);
        if self.count.fetch_update(Relaxed, Relaxed, one_more).is_err() {
            self.budget.remove(game);
            return Err(StoreError::Full);
        }
        entry.insert(Box::new(game.clone()));
        self.audience.tell_witness(id, None, Some(game));
        Ok(Swap::Done)
    }

    pub fn load(&self, id: GameId) -> Option<Loaded> {
        let game = Game::clone(self.games.get(&id)?.value());
        Some(Loaded { game, record: String::new() })
    }

    pub fn swap(&self, id: GameId, old: &Game, new: Option<&Game>) -> Result<Swap, StoreError> {
        let mut held = match self.games.entry(id) {
            Entry::Occupied(held) if **held.get() == *old => held,
            _ => return Ok(Swap::Conflict),
        };
        if let Some(new) = new {
            self.budget.replace(old, new)?;
        }
        // Under the entry's lock, so that notices come in the order of the changes.
        self.audience.tell_watchers(id, old, new);
        if let Some(new) = new {
            Game::clone_from(held.get_mut(), new);
            drop(held);
        } else {
            self.free_room_of(&held.remove());
        }
        self.audience.tell_witness(id, Some(old), new);
        Ok(Swap::Done)
    }

    pub fn sweep(&self, now: Timestamp) {
        self.games.retain(|_, game| {
            let is_expired = game.is_expired(now);
            if is_expired {
                self.free_room_of(game);
            }
            !is_expired
        });
    }

    pub fn game_count(&self) -> usize {
        self.count.load(Relaxed)
    }

    fn free_room_of(&self, game: &Game) {
        self.count.fetch_sub(1, Relaxed);
        self.budget.remove(game);
    }
}
