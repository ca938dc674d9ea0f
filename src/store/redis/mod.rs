//! Games in Redis or Valkey, shared by any number of replicas.

mod link;
mod notices;

use std::{
    io,
    sync::{Arc, LazyLock},
    time::Duration,
};

use link::Link;
use redis::{RedisResult, Script, aio::MultiplexedConnection, cmd};
use tokio::time::timeout;

use super::{
    Audience, Loaded, OpenError, StoreError, Swap, Uptime, audience, record, record::RecordError,
};
use crate::{
    clock,
    config::RedisUrl,
    game::{Game, GameId},
};

/// How long a replica that starts waits to hear from the others that are subscribed. One that has hung,
/// or whose machine has died, can stay subscribed for minutes.
const ROLL_CALL_TIMEOUT: Duration = Duration::from_secs(1);

static SWAP: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("swap.lua")));

pub struct RedisStore {
    link: Arc<Link>,
    audience: Arc<Audience>,
}

impl RedisStore {
    pub async fn open(
        url: &RedisUrl,
        audience: Arc<Audience>,
        uptime: Arc<Uptime>,
    ) -> Result<Self, OpenError> {
        let link = Link::start(url, Arc::clone(&audience.watchers), uptime).await?;
        tokio::spawn(keep_sharing_outages(Arc::clone(&link)));
        Ok(Self { link, audience })
    }

    /// Asks the other replicas. One that serves answers with its latest outage, which is then ours.
    pub async fn others_serve(&self) -> bool {
        let notices = &self.link.notices;
        let subscribers = self.link.publish_on_outages(notices::ROLL_CALL).await;
        // One of the subscribers is this replica.
        subscribers.is_ok_and(|count| count > 1)
            && timeout(ROLL_CALL_TIMEOUT, notices.replica_heard.notified()).await.is_ok()
    }

    pub async fn insert(&self, id: GameId, game: &Game) -> Result<Swap, StoreError> {
        let mut set = cmd("SET");
        set.arg(key(id)).arg(record::encode(game)).arg("NX").arg("EX").arg(seconds_left(game));
        let command = |mut redis| async move { set.query_async(&mut redis).await };
        self.write(id, None, Some(game), command).await
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Vec<u8>>, StoreError> {
        self.link
            .call(|mut redis| async move { cmd("GET").arg(key(id)).query_async(&mut redis).await })
            .await
    }

    pub async fn swap(
        &self,
        id: GameId,
        old: &Loaded,
        new: Option<&Game>,
    ) -> Result<Swap, StoreError> {
        let mut swap = SWAP.key(key(id));
        swap.arg(&old.record)
            .arg(new.map(record::encode).unwrap_or_default())
            .arg(new.map_or(0, seconds_left));
        if audience::is_news(&old.game, new) {
            swap.arg(&self.link.notices.changes_channel).arg(id.expose().to_string());
        }
        let command = |mut redis| async move { swap.invoke_async(&mut redis).await };
        self.write(id, Some(&old.game), new, command).await
    }

    /// Sends a command that says whether it wrote. It gets a task of its own, which hears Redis's
    /// answer even if the caller has left or given up by then.
    async fn write<Sent: Future<Output = RedisResult<bool>> + Send + 'static>(
        &self,
        id: GameId,
        old: Option<&Game>,
        new: Option<&Game>,
        command: impl FnOnce(MultiplexedConnection) -> Sent,
    ) -> Result<Swap, StoreError> {
        let (old, new, audience) = (old.cloned(), new.cloned(), Arc::clone(&self.audience));
        let write = |redis: MultiplexedConnection| {
            let sent = command(redis);
            let task = tokio::spawn(async move {
                if !sent.await? {
                    return Ok(Swap::Conflict);
                }
                audience.tell_witness(id, old.as_ref(), new.as_ref());
                Ok(Swap::Done)
            });
            async { task.await.map_err(io::Error::from)? }
        };
        self.link.call(write).await
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.link.call(|mut redis| async move { self.link.probe(&mut redis).await }).await
    }

    /// Every key in the database, or `None` if Redis will not say, as under an ACL without `DBSIZE`.
    pub async fn game_count(&self) -> Result<Option<usize>, StoreError> {
        let count = |mut redis| async move {
            match cmd("DBSIZE").query_async(&mut redis).await {
                Err(refusal) if refusal.code().is_some() => Ok(None),
                counted => counted.map(Some),
            }
        };
        self.link.call(count).await
    }
}

/// Any replica may be the one to judge a clock, so each must know of every outage that one has met.
async fn keep_sharing_outages(link: Arc<Link>) {
    let uptime = &link.notices.uptime;
    loop {
        uptime.to_share.notified().await;
        let message = notices::write_outage(uptime.latest_outage());
        // That makes another outage, whose end is shared in its turn.
        if let Err(error) = link.publish_on_outages(&message).await {
            uptime.note_failure(&error);
        }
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
