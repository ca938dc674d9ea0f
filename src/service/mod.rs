//! What the server can do, apart from how it is asked.

mod change;
mod error;
mod events;
mod places;
mod queues;
mod searches;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

pub use change::Caller;
pub use error::Error;
pub use events::{Event, Events};
use places::Places;
use queues::Queues;
use searches::SearchPool;

use crate::{
    client::Client,
    clock,
    config::Settings,
    engine::{self, Analysis, Difficulty, Seed},
    game::{Game, GameId, Setup, Timestamp},
    metrics::Metrics,
    rules::Position,
    store::{Loaded, OpenError, Store, StoreError, Watchers},
};

pub struct Service {
    store: Store,
    watchers: Arc<Watchers>,
    queues: Queues,
    searches: SearchPool,
    streams: Arc<Places>,
    game_ttl: Duration,
    stopping: AtomicBool,
    metrics: Arc<Metrics>,
}

impl Service {
    pub async fn open(settings: &Settings, metrics: Arc<Metrics>) -> Result<Self, OpenError> {
        let watchers = Arc::<Watchers>::default();
        Ok(Self {
            store: Store::open(&settings.store, settings.max_games, Arc::clone(&watchers)).await?,
            watchers,
            queues: Queues::default(),
            searches: SearchPool::new(settings.workers()),
            streams: Places::new(settings.max_streams, settings.stream_limit),
            game_ttl: settings.game_ttl,
            stopping: AtomicBool::new(false),
            metrics,
        })
    }

    pub async fn create(&self, client: Client, setup: Setup) -> Result<(GameId, Game), Error> {
        let id = GameId::from_random_bytes(rand::random());
        let game = self.with_reply(client, Game::new(setup, self.new_expiry())).await?;
        self.store
            .insert(id, &game, clock::now())
            .await
            .map_err(|error| self.report(&error, id))?;
        Ok((id, game))
    }

    pub async fn read(&self, id: GameId) -> Result<Game, Error> {
        Ok(self.load(id).await?.game)
    }

    pub async fn hints(&self, client: Client, game: &Game) -> Result<Option<Analysis>, Error> {
        let game = game.clone();
        self.searches.run(client, game.round().shape(), move || game.hints()).await
    }

    pub async fn analyse(
        &self,
        client: Client,
        position: Position,
        difficulty: Difficulty,
        seed: Seed,
    ) -> Result<Option<Analysis>, Error> {
        let analyse = move || engine::analyse(&position, difficulty, seed);
        self.searches.run(client, position.shape(), analyse).await
    }

    pub async fn check_ready(&self) -> Result<(), Error> {
        if self.stopping.load(Relaxed) {
            return Err(Error::Stopping);
        }
        self.store.ping().await.map_err(|error| self.report(&error, None))
    }

    pub fn game_count(&self) -> usize {
        self.store.game_count()
    }

    pub fn stream_count(&self) -> usize {
        self.streams.taken()
    }

    /// Frees the room of expired games, for as long as it is polled.
    pub async fn keep_sweeping(&self) {
        let interval =
            (self.game_ttl / 4).clamp(Duration::from_millis(250), Duration::from_secs(30));
        loop {
            if let Err(error) = self.store.sweep(clock::now()).await {
                self.report(&error, None);
            }
            tokio::time::sleep(interval).await;
        }
    }

    /// Fails the readiness check from now on. Everything else goes on working.
    pub fn announce_stop(&self) {
        self.stopping.store(true, Relaxed);
    }

    pub fn end_streams(&self) {
        self.watchers.close();
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    async fn load(&self, id: GameId) -> Result<Loaded, Error> {
        let loaded = self.store.load(id, clock::now()).await;
        loaded.map_err(|error| self.report(&error, id))?.ok_or(Error::NotFound)
    }

    /// The game once the computer has had its turn, if it has one.
    async fn with_reply(&self, client: Client, mut game: Game) -> Result<Game, Error> {
        if !game.is_computers_turn() {
            return Ok(game);
        }
        let shape = game.round().shape();
        let reply = move || {
            game.let_computer_move();
            game
        };
        self.searches.run(client, shape, reply).await
    }

    fn new_expiry(&self) -> Timestamp {
        clock::after(self.game_ttl)
    }

    /// The cause of a store's failure goes to the log, and no further.
    fn report(&self, error: &StoreError, game: impl Into<Option<GameId>>) -> Error {
        let reported = match error {
            StoreError::Full => return Error::TooManyGames,
            StoreError::Unavailable(_) => Error::StoreUnavailable,
            StoreError::Damaged(_) => Error::Internal,
        };
        self.metrics.count_store_error();
        tracing::error!(%error, game = game.into().map(tracing::field::debug), "store error");
        reported
    }
}
