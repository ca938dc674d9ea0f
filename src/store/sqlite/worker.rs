//! The thread that owns the connection. It commits all waiting writes together, because a commit
//! costs one sync of the disk however much it holds.

use std::{
    error::Error,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use rusqlite::{
    OptionalExtension, Params, config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, params,
};
use tokio::sync::{mpsc, oneshot};

use super::{
    file::{BUSY_TIMEOUT, Database},
    identity::Displaced,
};
use crate::{
    game::{Game, GameId, Timestamp},
    store::{Audience, Loaded, StoreError, record},
};

const BATCH_SIZE: usize = 512;

const SELECT: &str = "SELECT CAST(record AS BLOB) FROM games WHERE id = ?";
const INSERT: &str = "INSERT OR IGNORE INTO games (id, expires_at, record) VALUES (?, ?, ?)";
const UPDATE: &str = "UPDATE games SET expires_at = ?, record = ? WHERE id = ? AND record = ?";
const DELETE: &str = "DELETE FROM games WHERE id = ? AND record = ?";
const SWEEP: &str =
    "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE expires_at <= ? LIMIT 200)";

pub type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

pub enum Job {
    Load(GameId, Reply<Option<Vec<u8>>>),
    Write(Write, Reply<usize>),
    EmptyLog(Reply<()>),
    Close(Reply<()>),
}

pub enum Write {
    Insert { id: GameId, game: Game },
    Swap { id: GameId, old: Loaded, new: Option<Game> },
    SweepChunk(Timestamp),
    Probe,
}

pub struct Worker {
    pub database: Database,
    /// The games in the file.
    pub count: Arc<AtomicUsize>,
    pub max_games: usize,
    pub audience: Arc<Audience>,
}

impl Worker {
    pub fn run(self, mut queue: mpsc::Receiver<Job>) {
        let mut jobs: Vec<Job> = Vec::new();
        while queue.blocking_recv_many(&mut jobs, BATCH_SIZE) > 0 {
            let mut batch: Vec<(Write, Reply<usize>)> = Vec::new();
            let mut closing: Option<Reply<()>> = None;
            for job in jobs.drain(..) {
                match job {
                    // Loads go before the transaction, so they see only what is committed.
                    Job::Load(id, reply) => answer(reply, self.load(id)),
                    // Its caller has left or given up, and is better served if nothing happens.
                    Job::Write(_, reply) if reply.is_closed() => {}
                    Job::Write(write, reply) => batch.push((write, reply)),
                    Job::EmptyLog(reply) => answer(reply, self.empty_log()),
                    Job::Close(reply) => closing = Some(reply),
                }
            }
            if !batch.is_empty() {
                self.commit_and_answer(batch);
            }
            if let Some(reply) = closing {
                if let Err(error) = self.check_identity() {
                    tracing::error!(%error, "store error");
                }
                drop(self);
                drop(reply.send(Ok(())));
                return;
            }
        }
    }

    fn load(&self, id: GameId) -> rusqlite::Result<Option<Vec<u8>>> {
        let mut select = self.database.connection.prepare_cached(SELECT)?;
        select.query_row([key(id)], |row| row.get(0)).optional()
    }

    /// Folds the write-ahead log into the file and cuts it to nothing, which SQLite never does by
    /// itself. It waits for no reader, such as a backup: the next sweep tries again.
    fn empty_log(&self) -> rusqlite::Result<()> {
        let connection = &self.database.connection;
        connection.busy_timeout(Duration::ZERO)?;
        let emptied = connection.pragma_update(None, "wal_checkpoint", "TRUNCATE");
        connection.busy_timeout(BUSY_TIMEOUT).and(emptied)
    }

    /// Also keeps the write-ahead log from being applied to a file that it does not belong to.
    fn check_identity(&self) -> Result<(), Displaced> {
        let checked = self.database.identity.check();
        match checked {
            Ok(()) => {}
            // The file that is still open then holds every game, wherever it was moved to.
            Err(Displaced::Moved(_)) => _ = self.empty_log(),
            Err(Displaced::Overwritten) => {
                _ = self.database.connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
            }
        }
        checked
    }

    fn commit_and_answer(&self, batch: Vec<(Write, Reply<usize>)>) {
        match self.commit(batch.iter().map(|(write, _)| write)) {
            Ok(changes) => {
                for ((write, reply), changed) in batch.into_iter().zip(changes) {
                    if changed > 0 {
                        self.make_known(&write);
                    }
                    drop(reply.send(Ok(changed)));
                }
            }
            // The transaction was rolled back, so none of the batch happened.
            Err(error) => {
                for (_, reply) in batch {
                    drop(reply.send(Err(StoreError::unavailable(&error))));
                }
            }
        }
    }

    /// For a write that has been committed.
    fn make_known(&self, write: &Write) {
        match write {
            Write::Insert { id, game } => self.audience.tell_witness(*id, None, Some(game)),
            Write::Swap { id, old, new } => {
                self.audience.tell_watchers(*id, &old.game, new.as_ref());
                self.audience.tell_witness(*id, Some(&old.game), new.as_ref());
            }
            Write::SweepChunk(_) | Write::Probe => {}
        }
    }

    fn commit<'a>(
        &self,
        writes: impl Iterator<Item = &'a Write>,
    ) -> Result<Vec<usize>, Box<dyn Error>> {
        self.check_identity()?;
        let transaction = self.database.connection.unchecked_transaction()?;
        let mut count = self.count.load(Relaxed);
        let changes =
            writes.map(|write| self.apply(write, &mut count)).collect::<Result<_, _>>()?;
        transaction.commit()?;
        self.count.store(count, Relaxed);
        Ok(changes)
    }

    /// Returns how many games the write changed, and keeps `count` up to date.
    fn apply(&self, write: &Write, count: &mut usize) -> rusqlite::Result<usize> {
        match write {
            Write::Insert { .. } if *count >= self.max_games => Ok(0),
            Write::Insert { id, game } => {
                let values = params![key(*id), game.expires_at().0, record::encode(game)];
                let inserted = self.execute(INSERT, values)?;
                *count += inserted;
                Ok(inserted)
            }
            Write::Swap { id, old, new: Some(game) } => {
                let values =
                    params![game.expires_at().0, record::encode(game), key(*id), old.record];
                self.execute(UPDATE, values)
            }
            Write::Swap { id, old, new: None } => {
                self.remove(DELETE, params![key(*id), old.record], count)
            }
            Write::SweepChunk(now) => self.remove(SWEEP, [now.0], count),
            // A row comes and goes, which writes as many pages as a move does. No game's id is zero.
            Write::Probe => {
                self.execute(INSERT, params![[0_u8; 16], 0, ""])?;
                self.execute(DELETE, params![[0_u8; 16], ""])
            }
        }
    }

    fn remove(
        &self,
        statement: &str,
        values: impl Params,
        count: &mut usize,
    ) -> rusqlite::Result<usize> {
        let removed = self.execute(statement, values)?;
        *count = count.saturating_sub(removed);
        Ok(removed)
    }

    fn execute(&self, statement: &str, values: impl Params) -> rusqlite::Result<usize> {
        self.database.connection.prepare_cached(statement)?.execute(values)
    }
}

/// A reply that cannot be sent is dropped, because its caller has left.
fn answer<T>(reply: Reply<T>, result: rusqlite::Result<T>) {
    drop(reply.send(result.map_err(StoreError::unavailable)));
}

fn key(id: GameId) -> [u8; 16] {
    id.expose().into_bytes()
}
