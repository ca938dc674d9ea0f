//! One connection for both commands and notices, and the task that keeps it alive.
//!
//! The crate's `ConnectionManager` gives up on an idle subscriber, never recovers from a failed
//! login, and stays on a demoted primary. Probing and rebuilding covers all three.

use std::{
    convert::Infallible,
    io,
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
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

use super::{SWAP, notices::Notices};
use crate::{
    config::RedisUrl,
    store::{CALL_TIMEOUT, StoreError, Uptime, Watchers},
};

/// A call that takes longer has the connection probed.
const SLOW: Duration = Duration::from_millis(300);
/// A pause loses no notices while the connection lasts, so it is given up only after this long.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(5);
/// A watcher makes no calls, so only a probe shows that its connection has died in silence.
const PROBE_INTERVAL_IF_WATCHED: Duration = Duration::from_secs(10);
/// Seldom, because some plans charge for each command, but before a NAT forgets the connection.
const PROBE_INTERVAL_IF_IDLE: Duration = Duration::from_mins(4);
const RECONNECT_INTERVAL: Duration = Duration::from_millis(250);
/// How often a subscription that was refused is tried again.
const SUBSCRIBE_INTERVAL: Duration = Duration::from_secs(2);

static PROBE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("probe.lua")));

pub struct Link {
    client: Client,
    pub notices: Arc<Notices>,
    /// `None` during an outage, when calls fail at once instead of waiting for a deadline each.
    connection: RwLock<Option<MultiplexedConnection>>,
    probe_now: Arc<Notify>,
}

impl Link {
    pub async fn start(
        url: &RedisUrl,
        watchers: Arc<Watchers>,
        uptime: Arc<Uptime>,
    ) -> RedisResult<Arc<Self>> {
        let info = url.expose().into_connection_info()?;
        // RESP3 lets a subscribed connection carry commands too, so a working command proves that
        // notices are arriving.
        let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
        let link = Arc::new(Self {
            notices: Arc::new(Notices::new(settings.db(), watchers, uptime)),
            client: Client::open(
                info.set_redis_settings(settings)
                    .set_tcp_settings(TcpSettings::default().set_nodelay(true)),
            )?,
            connection: RwLock::new(None),
            probe_now: Arc::default(),
        });
        // A subscription that is forbidden will stay so. One refused for lack of memory may not.
        if let Err(error) = link.connect().await?
            && error.code() == Some("NOPERM")
        {
            return Err(error);
        }
        tokio::spawn(Arc::clone(&link).supervise());
        Ok(link)
    }

    /// Never repeats a call: a write that timed out may have been applied.
    pub async fn call<T, Call: Future<Output = RedisResult<T>>>(
        &self,
        call: impl FnOnce(MultiplexedConnection) -> Call,
    ) -> Result<T, StoreError> {
        let connection = self.connection.read().clone();
        let connection = connection.ok_or_else(|| StoreError::unavailable("not connected"))?;
        let mut call = Box::pin(call(connection));
        let result = match timeout(SLOW, &mut call).await {
            Ok(result) => result,
            Err(_slow) => {
                self.probe_now.notify_one();
                timeout(CALL_TIMEOUT.saturating_sub(SLOW), call)
                    .await
                    .map_err(StoreError::unavailable)?
            }
        };
        let result = result.map_err(StoreError::from);
        if let Err(StoreError::Unavailable(_)) = result {
            self.probe_now.notify_one();
        }
        result
    }

    /// Succeeds if Redis takes a write.
    pub async fn probe(&self, redis: &mut MultiplexedConnection) -> RedisResult<()> {
        PROBE.key("tictactoe:probe").arg(&self.notices.changes_channel).invoke_async(redis).await
    }

    /// Returns how many subscribers the message went to.
    pub async fn publish_on_outages(&self, message: &str) -> Result<usize, StoreError> {
        let mut publish = cmd("PUBLISH");
        publish.arg(&self.notices.outages_channel).arg(message);
        self.call(|mut redis| async move { publish.query_async(&mut redis).await }).await
    }

    fn watchers(&self) -> &Watchers {
        &self.notices.watchers
    }

    async fn supervise(self: Arc<Self>) {
        self.warn_of_eviction().await;
        loop {
            if self.watchers().must_poll() {
                tracing::warn!("Redis refuses SUBSCRIBE, as when it is full, so streams poll it");
            }
            let error = self.keep_probing().await;
            *self.connection.write() = None;
            self.notices.uptime.note_failure(&error);
            // Notices are lost during a gap, so open streams end and their clients start afresh.
            self.watchers().interrupt();
            while let Err(error) = self.connect().await {
                tracing::debug!(%error, "Redis is still unavailable");
                sleep(RECONNECT_INTERVAL).await;
            }
            self.notices.uptime.note_write();
            tracing::info!("reconnected to Redis");
        }
    }

    /// Returns once the connection has failed.
    async fn keep_probing(&self) -> StoreError {
        let mut last_probe = Instant::now();
        loop {
            let must_subscribe = self.watchers().must_poll();
            let pause = if must_subscribe { SUBSCRIBE_INTERVAL } else { PROBE_INTERVAL_IF_WATCHED };
            let is_requested = timeout(pause, self.probe_now.notified()).await.is_ok();
            let is_due =
                !self.watchers().is_empty() || last_probe.elapsed() >= PROBE_INTERVAL_IF_IDLE;
            let Some(mut redis) = self.connection.read().clone() else { continue };
            let probe = async {
                // The streams that were polling start afresh, and from then on get notices.
                if must_subscribe && self.subscribe(&mut redis).await.is_ok() {
                    self.watchers().interrupt();
                }
                if is_requested || is_due {
                    last_probe = Instant::now();
                    self.probe(&mut redis).await?;
                }
                RedisResult::Ok(())
            };
            match timeout(RESPONSE_TIMEOUT, probe).await {
                Ok(Ok(())) => {}
                Ok(Err(error)) => return error.into(),
                Err(elapsed) => return StoreError::unavailable(elapsed),
            }
        }
    }

    async fn subscribe(&self, redis: &mut MultiplexedConnection) -> RedisResult<()> {
        let channels = [&self.notices.changes_channel, &self.notices.outages_channel];
        let subscribed = redis.subscribe(&channels).await;
        self.watchers().set_polling(subscribed.is_err());
        subscribed
    }

    /// The inner result is the subscription's, without which games can still be played.
    async fn connect(&self) -> RedisResult<RedisResult<()>> {
        let notices = Arc::clone(&self.notices);
        let probe_now = Arc::clone(&self.probe_now);
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(None)
            .set_response_timeout(None)
            .set_push_sender(move |push: PushInfo| {
                if push.kind == PushKind::Disconnection {
                    probe_now.notify_one();
                }
                notices.deliver(push);
                Ok::<(), Infallible>(())
            });
        let handshake = async {
            let mut redis =
                self.client.get_multiplexed_async_connection_with_config(&config).await?;
            self.probe(&mut redis).await?;
            SWAP.load_async(&mut redis).await?;
            let subscribed = self.subscribe(&mut redis).await;
            *self.connection.write() = Some(redis);
            Ok(subscribed)
        };
        timeout(RESPONSE_TIMEOUT, handshake).await.map_err(io::Error::from)?
    }

    /// Hosted services often forbid `CONFIG`, and `INFO` gives the policy too.
    async fn warn_of_eviction(&self) {
        let info: Result<String, StoreError> = self
            .call(
                |mut redis| async move { cmd("INFO").arg("memory").query_async(&mut redis).await },
            )
            .await;
        if let Ok(info) = info
            && !info.contains("maxmemory_policy:noeviction")
        {
            tracing::warn!("Redis may evict live games: set its maxmemory-policy to noeviction");
        }
    }
}
