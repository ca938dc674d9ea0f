//! One connection for both commands and notices, and the task that keeps it alive.
//!
//! The crate's `ConnectionManager` gives up on an idle subscriber, never recovers from a failed
//! login, and stays on a demoted primary. Probing and rebuilding covers all three.

use std::{
    convert::Infallible,
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::RwLock;
use redis::{
    AsyncConnectionConfig, Client, IntoConnectionInfo, ProtocolVersion, PushInfo, PushKind,
    RedisResult, Script, aio::MultiplexedConnection, cmd, io::tcp::TcpSettings,
};
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use super::{SWAP, notices};
use crate::{
    config::RedisUrl,
    store::{StoreError, Watchers},
};

/// A move makes two calls, and must fail within two seconds.
const CALL_DEADLINE: Duration = Duration::from_millis(900);
const CONNECT_DEADLINE: Duration = Duration::from_secs(3);
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const RECONNECT_INTERVAL: Duration = Duration::from_millis(250);

static PROBE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("probe.lua")));

pub struct Link {
    client: Client,
    channel: String,
    watchers: Arc<Watchers>,
    /// `None` during an outage, when calls fail at once instead of waiting for a deadline each.
    connection: RwLock<Option<MultiplexedConnection>>,
    /// Asks for a probe now rather than at the next interval.
    suspicion: Arc<Notify>,
    key_count: AtomicUsize,
}

impl Link {
    pub async fn start(url: &RedisUrl, watchers: Arc<Watchers>) -> RedisResult<Arc<Self>> {
        let info = url.expose().into_connection_info()?;
        // RESP3 lets a subscribed connection carry commands too, so a working command proves that
        // notices are arriving.
        let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
        let link = Arc::new(Self {
            // Channels are shared by all database numbers.
            channel: format!("tictactoe:changes:{}", settings.db()),
            client: Client::open(
                info.set_redis_settings(settings)
                    .set_tcp_settings(TcpSettings::default().set_nodelay(true)),
            )?,
            watchers,
            connection: RwLock::new(None),
            suspicion: Arc::default(),
            key_count: AtomicUsize::new(0),
        });
        link.connect().await?;
        link.warn_of_eviction().await;
        tokio::spawn(Arc::clone(&link).supervise());
        Ok(link)
    }

    pub fn channel(&self) -> &str {
        &self.channel
    }

    /// As of the last probe.
    pub fn key_count(&self) -> usize {
        self.key_count.load(Relaxed)
    }

    /// Never repeats a call: a write that timed out may have been applied.
    pub async fn call<T>(
        &self,
        call: impl AsyncFnOnce(&mut MultiplexedConnection) -> RedisResult<T>,
    ) -> Result<T, StoreError> {
        let connection = self.connection.read().clone();
        let mut connection = connection.ok_or_else(|| StoreError::unavailable("not connected"))?;
        let Ok(answer) = timeout(CALL_DEADLINE, call(&mut connection)).await else {
            // Requests queued behind this one must not each wait as long again.
            self.disconnect();
            return Err(StoreError::unavailable("Redis did not answer in time"));
        };
        Ok(answer?)
    }

    pub async fn probe(&self) -> Result<(), StoreError> {
        self.call(async |redis| self.probe_on(redis).await).await
    }

    async fn probe_on(&self, redis: &mut MultiplexedConnection) -> RedisResult<()> {
        let keys: usize = PROBE.key("tictactoe:probe").invoke_async(redis).await?;
        self.key_count.store(keys, Relaxed);
        Ok(())
    }

    async fn supervise(self: Arc<Self>) {
        loop {
            let _interval_passed = timeout(PROBE_INTERVAL, self.suspicion.notified()).await;
            let Err(error) = self.probe().await else { continue };
            tracing::error!(%error, "lost Redis; reconnecting");
            self.disconnect();
            while let Err(error) = self.connect().await {
                tracing::debug!(%error, "Redis is still unavailable");
                sleep(RECONNECT_INTERVAL).await;
            }
            tracing::info!("reconnected to Redis");
        }
    }

    /// Notices are lost during a gap, so open streams end and their clients start afresh.
    fn disconnect(&self) {
        *self.connection.write() = None;
        self.watchers.interrupt();
        self.suspicion.notify_one();
    }

    async fn connect(&self) -> RedisResult<()> {
        let (watchers, suspicion) = (Arc::clone(&self.watchers), Arc::clone(&self.suspicion));
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(None)
            .set_response_timeout(None)
            .set_push_sender(move |push: PushInfo| {
                if push.kind == PushKind::Disconnection {
                    suspicion.notify_one();
                }
                notices::deliver(push, &watchers);
                Ok::<(), Infallible>(())
            });
        let handshake = async {
            let mut redis =
                self.client.get_multiplexed_async_connection_with_config(&config).await?;
            self.probe_on(&mut redis).await?;
            SWAP.load_async(&mut redis).await?;
            redis.subscribe(&self.channel).await?;
            RedisResult::Ok(redis)
        };
        let redis = timeout(CONNECT_DEADLINE, handshake).await.map_err(io::Error::from)??;
        *self.connection.write() = Some(redis);
        Ok(())
    }

    /// Hosted services often forbid `CONFIG`, and `INFO` gives the policy too.
    async fn warn_of_eviction(&self) {
        let info =
            self.call(async |redis| cmd("INFO").arg("memory").query_async::<String>(redis).await);
        if info.await.is_ok_and(|info| !info.contains("maxmemory_policy:noeviction")) {
            tracing::warn!("Redis may evict live games: set its maxmemory-policy to noeviction");
        }
    }
}
