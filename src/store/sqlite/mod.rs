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
    time::Duration,
};

pub use file::FileError;
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};
use worker::{Job, Reply, Worker, Write};

use super::{OpenError, StoreError, Swap, Watchers};
use crate::game::{Game, GameId, Timestamp};

const QUEUE_LENGTH: usize = 4096;
const CLOSE_TIMEOUT: Duration = Duration::from_millis(1500);

pub struct SqliteStore {
    jobs: mpsc::Sender<Job>,
    count: Arc<AtomicUsize>,
}

impl SqliteStore {
    pub fn open(path: &Path, max_games: usize, watchers: Arc<Watchers>) -> Result<Self, OpenError> {
        let start = || -> Result<Self, FileError> {
            let worker = Worker::new(file::open(path)?, max_games, watchers)?;
            let count = worker.count();
            let (jobs, queue) = mpsc::channel(QUEUE_LENGTH);
            thread::Builder::new().name("sqlite".into()).spawn(|| worker.run(queue))?;
            Ok(Self { jobs, count })
        };
        start().map_err(|reason| OpenError::Sqlite { path: path.into(), reason })
    }

    pub async fn insert(&self, id: GameId, game: &Game) -> Result<(), StoreError> {
        match self.write(Write::Insert(id, game.clone())).await? {
            0 => Err(StoreError::Full),
            _ => Ok(()),
        }
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Vec<u8>>, StoreError> {
        self.ask(|reply| Job::Load(id, reply)).await
    }

    pub async fn swap(
        &self,
        id: GameId,
        old: &str,
        new: Option<&Game>,
    ) -> Result<Swap, StoreError> {
        Ok(match self.write(Write::Swap { id, old: old.into(), new: new.cloned() }).await? {
            0 => Swap::Conflict,
            _ => Swap::Done,
        })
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
        if let Err(error) = super::by(Instant::now() + CLOSE_TIMEOUT, self.ask(Job::Close)).await {
            tracing::warn!(%error, "the database was not closed; the next start will recover it");
        }
    }

    /// Returns, once it is committed, how many games the write changed.
    async fn write(&self, write: Write) -> Result<usize, StoreError> {
        self.ask(|reply| Job::Write(write, reply)).await
    }

    async fn ask<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).await.map_err(StoreError::unavailable)?;
        answer.await.map_err(StoreError::unavailable)?
    }
}
