//! Where games are kept, how their watchers hear of changes, and when the service was down.

mod audience;
mod budget;
mod deadlines;
mod error;
mod memory;
mod outage_log;
mod record;
mod redis;
mod sqlite;
mod uptime;
mod watchers;

use std::{sync::Arc, time::Duration};

pub use audience::{Audience, Witness};
pub use error::{OpenError, StoreError};
use tokio::time::sleep;
pub use uptime::Uptime;
pub use watchers::{Notice, Watch, Watchers};

use self::{
    budget::Budget, deadlines::Deadlines, memory::MemoryStore, redis::RedisStore,
    sqlite::SqliteStore, uptime::PULSE_INTERVAL,
};
use crate::{
    clock,
    config::StoreLocation,
    game::{Game, GameId, Timestamp},
};

/// How long a call may wait for a disk or a network.
const CALL_TIMEOUT: Duration = Duration::from_millis(1500);

pub struct Store {
    backend: Backend,
    pub uptime: Arc<Uptime>,
    deadlines: Deadlines,
}

/// The calls of SQLite and Redis are boxed. Their futures take kilobytes, which every request would
/// otherwise allocate and copy, even with the memory store. With the boxes in
/// `service/change.rs` this saves 2% of a request's CPU.
enum Backend {
    Memory(MemoryStore),
    Sqlite(SqliteStore),
    Redis(RedisStore),
}

/// A game as it was loaded. A later write succeeds only if the store still holds exactly this.
#[derive(Clone)]
pub struct Loaded {
    pub game: Game,
    /// The text that it was read from. The memory store has none, and compares games.
    record: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Done,
    /// The store does not hold what the write expected. A load tells what it holds.
    Conflict,
}

impl Store {
    pub async fn open(
        location: &StoreLocation,
        max_games: usize,
        audience: Audience,
    ) -> Result<Self, OpenError> {
        let uptime = Arc::new(Uptime::new(Arc::clone(&audience.watchers)));
        let audience = Arc::new(audience);
        let backend = match location {
            StoreLocation::Memory => {
                Backend::Memory(MemoryStore::new(max_games, Budget::for_games(max_games), audience))
            }
            StoreLocation::Sqlite(path) => {
                Backend::Sqlite(SqliteStore::open(path, max_games, audience)?)
            }
            StoreLocation::Redis(url) => {
                Backend::Redis(RedisStore::open(url, audience, Arc::clone(&uptime)).await?)
            }
        };
        uptime.start_serving(match &backend {
            Backend::Memory(_) | Backend::Sqlite(_) => false,
            Backend::Redis(store) => store.others_serve().await,
        });
        Ok(Self { backend, uptime, deadlines: Deadlines::default() })
    }

    /// It conflicts where the id is taken. A game that has expired is then removed, so that the
    /// next attempt can succeed.
    pub async fn insert(&self, id: GameId, game: &Game) -> Result<Swap, StoreError> {
        let new = Some(game);
        let inserted = match &self.backend {
            Backend::Memory(store) => store.insert(id, game),
            Backend::Sqlite(store) => {
                Box::pin(self.write(id, None, new, store.insert(id, game))).await
            }
            Backend::Redis(store) => {
                Box::pin(self.write(id, None, new, store.insert(id, game))).await
            }
        }?;
        if inserted == Swap::Conflict
            && let Some(old) = self.load(id).await?
            && old.game.is_expired(clock::now())
        {
            self.swap(id, &old, None).await?;
        }
        Ok(inserted)
    }

    /// The game may have expired, and not yet been swept.
    pub async fn load(&self, id: GameId) -> Result<Option<Loaded>, StoreError> {
        let record = match &self.backend {
            Backend::Memory(store) => return Ok(store.load(id)),
            Backend::Sqlite(store) => Box::pin(store.load(id)).await,
            Backend::Redis(store) => Box::pin(store.load(id)).await,
        };
        let Some(record) = self.noting_failure(record)? else { return Ok(None) };
        let record = String::from_utf8(record).map_err(|_| record::RecordError::NotText)?;
        Ok(Some(Loaded { game: record::decode(&record)?, record }))
    }

    /// Replaces `old` with `new`, or removes it where `new` is `None`.
    pub async fn swap(
        &self,
        id: GameId,
        old: &Loaded,
        new: Option<&Game>,
    ) -> Result<Swap, StoreError> {
        // Readers have already been told that an expired game is gone, so it must not come back.
        if new.is_some() && old.game.is_expired(clock::now()) {
            return Ok(Swap::Conflict);
        }
        match &self.backend {
            Backend::Memory(store) => store.swap(id, &old.game, new),
            Backend::Sqlite(store) => {
                Box::pin(self.write(id, Some(&old.game), new, store.swap(id, old, new))).await
            }
            Backend::Redis(store) => {
                Box::pin(self.write(id, Some(&old.game), new, store.swap(id, old, new))).await
            }
        }
    }

    /// Frees the room of expired games.
    pub async fn sweep(&self, now: Timestamp) -> Result<(), StoreError> {
        match &self.backend {
            Backend::Memory(store) => store.sweep(now),
            Backend::Sqlite(store) => self.noting_failure(store.sweep(now).await)?,
            Backend::Redis(_) => {}
        }
        Ok(())
    }

    /// Succeeds if the store can take a write.
    pub async fn ping(&self) -> Result<(), StoreError> {
        self.noting_failure(match &self.backend {
            Backend::Memory(_) => Ok(()),
            Backend::Sqlite(store) => store.ping().await,
            Backend::Redis(store) => store.ping().await,
        })?;
        self.uptime.note_write();
        Ok(())
    }

    /// The games held, counting expired ones that are not yet swept. `None` if the store cannot say.
    pub async fn game_count(&self) -> Option<usize> {
        match &self.backend {
            Backend::Memory(store) => Some(store.game_count()),
            Backend::Sqlite(store) => Some(store.game_count()),
            Backend::Redis(_) if !self.uptime.is_store_up() => None,
            Backend::Redis(store) => self.noting_failure(store.game_count().await).ok()?,
        }
    }

    /// Keeps [`Self::uptime`] true, for as long as it is polled.
    pub async fn keep_time(&self) {
        let pulsing = async {
            loop {
                self.uptime.pulse();
                sleep(PULSE_INTERVAL).await;
            }
        };
        let probing = async {
            loop {
                let now = clock::now();
                let is_unproved =
                    self.deadlines.has_one_near(now) && self.uptime.last_write() < now;
                if is_unproved || !self.uptime.is_store_up() {
                    _ = self.ping().await;
                }
                sleep(PULSE_INTERVAL).await;
            }
        };
        tokio::join!(pulsing, probing);
    }

    /// Finishes what is being written. No call may follow.
    pub async fn close(&self) {
        if let Backend::Sqlite(store) = &self.backend {
            store.close().await;
        }
    }

    /// Makes a write to a store that can fail, and learns from it whether the store works.
    async fn write(
        &self,
        id: GameId,
        old: Option<&Game>,
        new: Option<&Game>,
        write: impl Future<Output = Result<Swap, StoreError>>,
    ) -> Result<Swap, StoreError> {
        // First, because the write may land even if this future is dropped.
        if let Some(new) = new {
            self.deadlines.add(id, new);
        }
        let swap = self.noting_failure(write.await)?;
        if swap == Swap::Done {
            self.uptime.note_write();
            if let Some(old) = old.filter(|old| old.deadline() != new.and_then(Game::deadline)) {
                self.deadlines.remove(id, old);
            }
        }
        Ok(swap)
    }

    fn noting_failure<T>(&self, result: Result<T, StoreError>) -> Result<T, StoreError> {
        if let Err(error @ StoreError::Unavailable(_)) = &result {
            self.uptime.note_failure(error);
        }
        result
    }
}

#[cfg(test)]
mod tests;
