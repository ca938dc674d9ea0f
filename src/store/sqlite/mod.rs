//! Games in one SQLite file. One thread owns the connection, and requests queue for it.

mod file;
mod identity;
mod worker;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

pub use file::FileError;
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use worker::{Job, Reply, Worker, Write};

use super::{Audience, CALL_TIMEOUT, Loaded, OpenError, StoreError, Swap};
use crate::game::{Game, GameId, Timestamp};

const COUNT: &str = "SELECT count(*) FROM games";
const QUEUE_LENGTH: usize = 4096;

pub struct SqliteStore {
    jobs: mpsc::Sender<Job>,
    count: Arc<AtomicUsize>,
    max_games: usize,
}

impl SqliteStore {
    pub fn open(path: &Path, max_games: usize, audience: Arc<Audience>) -> Result<Self, OpenError> {
        let start = || -> Result<Self, FileError> {
            let database = file::open(path)?;
            let count: u32 = database.connection.query_one(COUNT, [], |row| row.get(0))?;
            let count = Arc::new(AtomicUsize::new(count as usize));
            let worker = Worker { database, count: Arc::clone(&count), max_games, audience };
            let (jobs, queue) = mpsc::channel(QUEUE_LENGTH);
            thread::Builder::new().name("sqlite".into()).spawn(|| worker.run(queue))?;
            Ok(Self { jobs, count, max_games })
        };
        start().map_err(|reason| OpenError::Sqlite { path: path.into(), reason })
    }

    pub async fn insert(&self, id: GameId, game: &Game) -> Result<Swap, StoreError> {
        if self.write(Write::Insert { id, game: game.clone() }).await? > 0 {
            return Ok(Swap::Done);
        }
        // Nothing was written, either for lack of room or because the id is taken.
        let is_full = self.game_count() >= self.max_games;
        if is_full && self.load(id).await?.is_none() {
            return Err(StoreError::Full);
        }
        Ok(Swap::Conflict)
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Vec<u8>>, StoreError> {
        self.ask(|reply| Job::Load(id, reply)).await
    }

    pub async fn swap(
        &self,
        id: GameId,
        old: &Loaded,
        new: Option<&Game>,
    ) -> Result<Swap, StoreError> {
        let changed = self.write(Write::Swap { id, old: old.clone(), new: new.cloned() }).await?;
        Ok(if changed == 0 { Swap::Conflict } else { Swap::Done })
    }

    /// Goes in chunks, so that other writes get their turns in between.
    pub async fn sweep(&self, now: Timestamp) -> Result<(), StoreError> {
        while self.write(Write::SweepChunk(now)).await? > 0 {}
        self.ask(Job::EmptyLog).await
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.write(Write::Probe).await.map(drop)
    }

    pub fn game_count(&self) -> usize {
        self.count.load(Relaxed)
    }

    /// Closing folds the write-ahead log into the file, so that the file alone holds every game.
    pub async fn close(&self) {
        if let Err(error) = self.ask(Job::Close).await {
            tracing::warn!(%error, "the database was not closed; the next start will recover it");
        }
    }

    /// Returns, once it is committed, how many games the write changed.
    async fn write(&self, write: Write) -> Result<usize, StoreError> {
        self.ask(|reply| Job::Write(write, reply)).await
    }

    async fn ask<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        let exchange = async {
            self.jobs.send(job(reply)).await.map_err(StoreError::unavailable)?;
            answer.await.map_err(StoreError::unavailable)?
        };
        timeout(CALL_TIMEOUT, exchange).await.map_err(StoreError::unavailable)?
    }
}
