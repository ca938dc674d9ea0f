//! What the server can do, apart from how it is asked.

mod analysis;
mod cache;
mod caller;
mod change;
mod error;
mod events;
mod fair_queue;
mod permits;
mod presence;
mod queues;
mod rates;
mod searches;
mod settle;
mod shared_tasks;
mod tally;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use analysis::ReviewQuestion;
use cache::Cache;
pub use caller::Caller;
use change::QueueKey;
pub use error::Error;
pub use events::{Event, Events};
use fair_queue::FairQueue;
pub use permits::{Permit, Permits};
pub use presence::Attendance;
use prometheus_client::registry::Registry;
use queues::Queues;
use rates::RateLimit;
use searches::SearchPool;
use settle::Settled;
use shared_tasks::SharedTasks;
use tally::Tally;

use crate::{
    client::Client,
    clock,
    config::Settings,
    engine::{Analysis, AnalysisQuestion, ReviewedMove},
    game::{Game, GameId, Incarnation, Moment, NumberedRound},
    metrics::{Gauges, Metrics},
    request_notes,
    store::{Audience, OpenError, Store, StoreError, Swap, Watchers},
};

/// Expired games are swept four times in their time to live, and at least this often.
const LONGEST_SWEEP_INTERVAL: Duration = Duration::from_secs(30);

pub struct Service {
    store: Store,
    watchers: Arc<Watchers>,
    /// The changes that wait for others by the same caller.
    queues: Queues<QueueKey>,
    settling: SharedTasks<GameId, Settled>,
    request_rate: RateLimit,
    create_rate: RateLimit,
    hints: Cache<AnalysisQuestion, Option<Analysis>>,
    reviews: Cache<ReviewQuestion, Vec<ReviewedMove>>,
    /// Keeps few analyses under way, so that each ends soon, and one that is asked twice is done once.
    analysis_queue: FairQueue,
    /// Keeps few reviews under way, since each holds a search's table between its pieces.
    review_queue: FairQueue,
    searches: SearchPool,
    streams: Arc<Permits>,
    ttl_seconds: u32,
    stopping: AtomicBool,
    metrics: Arc<Metrics>,
}

impl Service {
    pub async fn open(settings: &Settings, metrics: Arc<Metrics>) -> Result<Self, OpenError> {
        let ttl_seconds = settings.game_ttl.as_millis().div_ceil(1000);
        let watchers = Arc::<Watchers>::default();
        let witness = Box::new(Tally(Arc::clone(&metrics)));
        let audience = Audience { watchers: Arc::clone(&watchers), witness };
        let store = Store::open(&settings.store, settings.max_games, audience).await?;
        // Half as many as serve requests, so that searches never take every core.
        let search_threads = settings.workers().div_ceil(2);
        Ok(Self {
            store,
            watchers,
            queues: Queues::new(1),
            settling: SharedTasks::new(),
            request_rate: RateLimit::of_requests(settings.rate_limit),
            create_rate: RateLimit::of_creates(settings.create_limit),
            hints: Cache::new(),
            reviews: Cache::new(),
            analysis_queue: FairQueue::new(search_threads),
            review_queue: FairQueue::new(search_threads),
            searches: SearchPool::new(search_threads),
            streams: Permits::new(settings.max_streams, settings.stream_limit),
            ttl_seconds: ttl_seconds.try_into().unwrap_or(u32::MAX),
            stopping: AtomicBool::new(false),
            metrics,
        })
    }

    /// The time of a change that is made now. Unlike [`clock::now`] it is rounded up.
    pub fn moment(&self) -> Moment {
        clock::moment(self.ttl_seconds)
    }

    /// Counts a request against its client's rate.
    pub fn admit(&self, client: Client) -> Result<(), Error> {
        self.request_rate.admit(client)
    }

    pub async fn create(
        self: &Arc<Self>,
        client: Client,
        chosen_id: Option<GameId>,
        mut game: Game,
    ) -> Result<(GameId, Game), Error> {
        if let Some(id) = chosen_id {
            request_notes::note_game(id);
            // A repeat is answered first, so that no limit can hide that the game exists.
            self.check_unused(id).await?;
            game = game.with_incarnation(Incarnation(rand::random()));
        }
        self.create_rate.admit(client)?;
        let id = chosen_id.unwrap_or_else(|| GameId::from_random_bytes(rand::random()));
        let game = self.reply(client, game).await?;
        while self.insert(id, &game).await? == Swap::Conflict {
            self.check_unused(id).await?;
            tokio::task::yield_now().await;
        }
        request_notes::note_game(id);
        Ok((id, game))
    }

    async fn insert(&self, id: GameId, game: &Game) -> Result<Swap, Error> {
        self.store.insert(id, game).await.map_err(|error| self.report(&error, Some(id)))
    }

    async fn check_unused(self: &Arc<Self>, id: GameId) -> Result<(), Error> {
        match Box::pin(self.read(id)).await {
            Ok(game) => Err(Error::Exists { id, game: Box::new(game) }),
            Err(Error::NotFound) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Earlier rounds are checked only now, so this is where a damaged one shows.
    pub fn finished_rounds(&self, id: GameId, game: &Game) -> Result<Vec<NumberedRound>, Error> {
        game.finished_rounds()
            .map_err(|fault| self.report(&StoreError::Damaged(fault.into()), Some(id)))
    }

    pub async fn check_ready(&self) -> Result<(), Error> {
        if self.stopping.load(Relaxed) {
            return Err(Error::Stopping);
        }
        self.store.ping().await.map_err(|error| self.report(&error, None))
    }

    pub async fn metrics(&self) -> Registry {
        let live_games = self.store.game_count().await;
        let is_store_up = self.store.uptime.is_store_up();
        self.metrics.registry(Gauges {
            is_store_up,
            live_games,
            open_streams: self.streams.taken(),
        })
    }

    /// The work that no request asks for, for as long as it is polled.
    pub async fn keep_running(&self) {
        tokio::join!(self.keep_sweeping(), self.store.keep_time());
    }

    /// Frees the room of expired games and idle clients.
    async fn keep_sweeping(&self) {
        let ttl = Duration::from_secs(self.ttl_seconds.into());
        let interval = (ttl / 4).min(LONGEST_SWEEP_INTERVAL);
        loop {
            if let Err(error) = self.store.sweep(clock::now()).await {
                self.report(&error, None);
            }
            self.request_rate.sweep();
            self.create_rate.sweep();
            tokio::time::sleep(interval).await;
        }
    }

    /// Fails the readiness check from now on. Everything else goes on working.
    pub fn announce_stop(&self) {
        self.stopping.store(true, Relaxed);
    }

    /// Ends the streams, and no longer tells a replica that starts that this one serves.
    pub fn stop_serving(&self) {
        self.store.uptime.stop_serving();
        self.watchers.close();
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// The cause of a store's failure goes to the log, and no further. The store logs an outage itself.
    fn report(&self, error: &StoreError, game: Option<GameId>) -> Error {
        let reported = match error {
            StoreError::Full => return Error::TooManyGames,
            StoreError::Unavailable(_) => Error::StoreUnavailable,
            StoreError::Damaged(_) => {
                tracing::error!(%error, game = game.map(tracing::field::debug), "store error");
                Error::Internal
            }
        };
        self.metrics.count_store_error();
        reported
    }
}

#[cfg(test)]
mod tests;
