//! Games in Redis or Valkey, shared by any number of replicas.

mod link;
mod notices;

use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use link::Link;
use redis::{RedisResult, Script, aio::MultiplexedConnection, cmd};

use super::{
    Heartbeat, OpenError, Presence, StoreError, Swap, Watchers, record, record::RecordError,
};
use crate::{
    clock,
    config::RedisUrl,
    game::{Game, GameId},
    metrics::Counter,
};

static SWAP: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("swap.lua")));

pub struct RedisStore {
    link: Arc<Link>,
    last_count: AtomicUsize,
}

impl RedisStore {
    pub async fn open(
        url: &RedisUrl,
        watchers: Arc<Watchers>,
        presence: Arc<Presence>,
    ) -> Result<Self, OpenError> {
        let link = Link::start(url, watchers, presence).await?;
        Ok(Self { link, last_count: AtomicUsize::new(0) })
    }

    pub async fn insert(
        &self,
        id: GameId,
        game: &Game,
        counter: Option<Counter>,
    ) -> Result<Swap, StoreError> {
        let mut set = cmd("SET");
        set.arg(key(id)).arg(record::encode(game)).arg("NX").arg("EX").arg(seconds_left(game));
        self.write(counter, |mut redis| async move { set.query_async(&mut redis).await }).await
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Vec<u8>>, StoreError> {
        self.link.call(async |redis| cmd("GET").arg(key(id)).query_async(redis).await).await
    }

    pub async fn swap(
        &self,
        id: GameId,
        old: &str,
        new: Option<&Game>,
        counter: Option<Counter>,
    ) -> Result<Swap, StoreError> {
        let mut swap = SWAP.key(key(id));
        swap.arg(old)
            .arg(new.map(record::encode).unwrap_or_default())
            .arg(new.map_or(0, seconds_left))
            .arg(&self.link.notices.changes_channel)
            .arg(id.expose().to_string());
        self.write(counter, |mut redis| async move { swap.invoke_async(&mut redis).await }).await
    }

    /// Sends a command that says whether it wrote. With a `counter` it gets a task of its own, which
    /// hears Redis's answer even if the caller has left or given up by then.
    async fn write<Sent: Future<Output = RedisResult<bool>> + Send + 'static>(
        &self,
        counter: Option<Counter>,
        command: impl FnOnce(MultiplexedConnection) -> Sent,
    ) -> Result<Swap, StoreError> {
        let write = async |redis: &mut MultiplexedConnection| {
            let sent = command(redis.clone());
            let Some(counter) = counter else { return sent.await };
            let task = tokio::spawn(async move {
                let is_written = sent.await?;
                if is_written {
                    counter.inc();
                }
                Ok(is_written)
            });
            task.await.map_err(io::Error::from)?
        };
        Ok(if self.link.call(write).await? { Swap::Done } else { Swap::Conflict })
    }

    pub async fn publish(&self, heartbeat: Heartbeat) -> Result<(), StoreError> {
        let mut publish = cmd("PUBLISH");
        publish.arg(&self.link.notices.presence_channel).arg(notices::write_heartbeat(heartbeat));
        self.link.call(async |redis| publish.exec_async(redis).await).await
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.link.call(async |redis| self.link.probe(redis).await).await
    }

    /// Every key in the database. While Redis does not respond, it is the last number that it gave.
    pub async fn game_count(&self) -> usize {
        let count = self.link.call(async |redis| cmd("DBSIZE").query_async(redis).await);
        if let Ok(Ok(count)) = tokio::time::timeout(Duration::from_millis(500), count).await {
            self.last_count.store(count, Relaxed);
        }
        self.last_count.load(Relaxed)
    }
}

fn key(id: GameId) -> String {
    format!("tictactoe:game:{}", id.expose())
}

/// A span rather than a date, so that Redis's clock need not agree with ours.
fn seconds_left(game: &Game) -> u32 {
    game.expires_at().0.saturating_sub(clock::now().0).max(1)
}

impl From<redis::RedisError> for StoreError {
    fn from(error: redis::RedisError) -> Self {
        match error.code() {
            Some("OOM") => Self::Full,
            Some("WRONGTYPE") => Self::Damaged(RecordError::NotText),
            _ => Self::unavailable(error),
        }
    }
}
