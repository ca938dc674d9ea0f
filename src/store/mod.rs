//! Where games are kept, and how their watchers hear of changes.
//!
//! As part of making a write, every store announces it to the [`Watchers`] and adds it to the
//! `counter` that came with it. So a request that is dropped midway can never leave a change
//! unannounced or uncounted.

mod error;
mod memory;
mod presence;
mod record;
mod redis;
mod sqlite;
mod watchers;

use std::{sync::Arc, time::Duration};

pub use error::{OpenError, StoreError};
pub use presence::{Heartbeat, Presence};
pub use watchers::{Notice, Watch, Watchers};

use self::{memory::MemoryStore, redis::RedisStore, sqlite::SqliteStore};
use crate::{
    clock,
    config::StoreLocation,
    game::{Game, GameId, Timestamp},
    metrics::Counter,
};

/// How long a call may wait for a disk or a network.
const CALL_TIMEOUT: Duration = Duration::from_millis(1500);

/// The calls of SQLite and Redis are boxed. Their futures take kilobytes, which every request would
/// otherwise allocate and copy, even with the memory store. With the boxes in
/// `service/change.rs` this saves 2% of a request's CPU.
pub enum Store {
    Memory(MemoryStore),
    Sqlite(SqliteStore),
    Redis(RedisStore),
}

/// A game as it was loaded. A later write succeeds only if the store still holds exactly this.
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
        watchers: Arc<Watchers>,
        presence: Arc<Presence>,
    ) -> Result<Self, OpenError> {
        Ok(match location {
            StoreLocation::Memory => Self::Memory(MemoryStore::new(max_games, watchers)),
            StoreLocation::Sqlite(path) => {
                Self::Sqlite(SqliteStore::open(path, max_games, watchers)?)
            }
            StoreLocation::Redis(url) => {
                Self::Redis(RedisStore::open(url, watchers, presence).await?)
            }
        })
    }

    /// Whether other processes may be changing the same games.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Redis(_))
    }

    /// It conflicts where the id is taken. A game that has expired is then removed, so that the
    /// next attempt can succeed.
    pub async fn insert(
        &self,
        id: GameId,
        game: &Game,
        counter: Option<Counter>,
    ) -> Result<Swap, StoreError> {
        let inserted = match self {
            Self::Memory(store) => store.insert(id, game, counter)?,
            Self::Sqlite(store) => Box::pin(store.insert(id, game, counter)).await?,
            Self::Redis(store) => Box::pin(store.insert(id, game, counter)).await?,
        };
        if inserted == Swap::Conflict
            && let Some(old) = self.load(id).await?
            && old.game.is_expired(clock::now())
        {
            self.swap(id, &old, None, None).await?;
        }
        Ok(inserted)
    }

    /// The game may have expired, and not yet been swept.
    pub async fn load(&self, id: GameId) -> Result<Option<Loaded>, StoreError> {
        let record = match self {
            Self::Memory(store) => return Ok(store.load(id)),
            Self::Sqlite(store) => Box::pin(store.load(id)).await?,
            Self::Redis(store) => Box::pin(store.load(id)).await?,
        };
        let Some(record) = record else { return Ok(None) };
        let record = String::from_utf8(record).map_err(|_| record::RecordError::NotText)?;
        Ok(Some(Loaded { game: record::decode(&record)?, record }))
    }

    /// Replaces `old` with `new`, or removes it where `new` is `None`.
    pub async fn swap(
        &self,
        id: GameId,
        old: &Loaded,
        new: Option<&Game>,
        counter: Option<Counter>,
    ) -> Result<Swap, StoreError> {
        // Readers have already been told that an expired game is gone, so it must not come back.
        if new.is_some() && old.game.is_expired(clock::now()) {
            return Ok(Swap::Conflict);
        }
        match self {
            Self::Memory(store) => Ok(store.swap(id, &old.game, new, counter)),
            Self::Sqlite(store) => Box::pin(store.swap(id, &old.record, new, counter)).await,
            Self::Redis(store) => Box::pin(store.swap(id, &old.record, new, counter)).await,
        }
    }

    /// Passes a heartbeat on to the other processes that share the store, if there can be any.
    pub async fn publish(&self, heartbeat: Heartbeat) -> Result<(), StoreError> {
        match self {
            Self::Memory(_) | Self::Sqlite(_) => Ok(()),
            Self::Redis(store) => store.publish(heartbeat).await,
        }
    }

    /// Frees the room of expired games.
    pub async fn sweep(&self, now: Timestamp) -> Result<(), StoreError> {
        match self {
            Self::Memory(store) => store.sweep(now),
            Self::Sqlite(store) => store.sweep(now).await?,
            Self::Redis(_) => {}
        }
        Ok(())
    }

    /// Succeeds if the store can take a write.
    pub async fn ping(&self) -> Result<(), StoreError> {
        match self {
            Self::Memory(_) => Ok(()),
            Self::Sqlite(store) => store.ping().await,
            Self::Redis(store) => store.ping().await,
        }
    }

    /// The games held, counting expired ones that are not yet swept.
    pub async fn game_count(&self) -> usize {
        match self {
            Self::Memory(store) => store.game_count(),
            Self::Sqlite(store) => store.game_count(),
            Self::Redis(store) => store.game_count().await,
        }
    }

    /// Finishes what is being written. No call may follow.
    pub async fn close(&self) {
        if let Self::Sqlite(store) = self {
            store.close().await;
        }
    }
}
