//! Opening the database file, and refusing one that is not ours to change.

#[cfg(unix)]
use std::os::unix::fs::OpenOptionsExt;
use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE};

use super::identity::Identity;

/// What marks a file as this program's: `TTTo` in ASCII.
const APPLICATION_ID: i32 = 0x5454_546f;
/// The version of the tables. Each record in them has a format of its own.
const FORMAT: i32 = 1;

pub const BUSY_TIMEOUT: Duration = Duration::from_millis(500);

const SCHEMA: &str = "
    CREATE TABLE games (
        id BLOB PRIMARY KEY,
        expires_at INTEGER NOT NULL,
        record TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX games_by_expiry ON games (expires_at);";

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is not a tictactoe database")]
    NotOurs,
    #[error("it has format {0}, and this release reads only format {FORMAT}")]
    OtherFormat(i32),
    #[error("it is in use by another process")]
    InUse,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("its folder, or its -wal or -shm file, is read-only")]
    ReadOnly,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
}

pub struct Database {
    pub connection: Connection,
    // These must drop after the connection, and so come after it. On Unix, closing any handle on the
    // database gives up all the locks that SQLite holds on it.
    pub identity: Identity,
    _lock: File,
}

pub fn open(path: &Path) -> Result<Database, FileError> {
    // SQLite gives no cause when it cannot open a file, and silently opens a read-only one to read.
    match open_or_create(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(FileError::NoFolder),
        opened => drop(opened?),
    }
    // An absolute path is never taken for `:memory:` or a URI, which would lose games in silence.
    let mut connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;

    // Closing a connection can write to the file, which must wait until it is known to be ours.
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let is_new = is_blank(&connection)?;
    let lock = lock(path)?;
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    if is_new {
        create_schema(&mut connection)?;
    }
    configure(&connection)?;
    // Only an attempt to write shows whether the -wal and -shm files are read-only.
    connection.execute_batch("BEGIN IMMEDIATE; ROLLBACK")?;
    Ok(Database { connection, identity: Identity::of(path)?, _lock: lock })
}

fn create_schema(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", FORMAT)?;
    transaction.execute_batch(SCHEMA)?;
    transaction.commit()
}

fn configure(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "journal_mode", "WAL")?;
    // A commit returns only once it is on the disk.
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain sync leaves the data in the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    // After a burst, the write-ahead log is cut back to this size when it is next reused.
    connection.pragma_update(None, "journal_size_limit", 8 << 20)?;
    // The image has no folder for temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")
}

/// A new file is closed to other users, since a game's id is a secret link. SQLite gives its `-wal`
/// and `-shm` files the mode of the database.
fn open_or_create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    #[cfg(unix)]
    options.mode(0o660);
    options.open(path)
}

/// Fails for a database of another program, or of another format.
fn is_blank(connection: &Connection) -> Result<bool, FileError> {
    let number = |query: &str| connection.query_one(query, [], |row| row.get::<_, i32>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (0, 0) if tables == 0 => Ok(true),
        (APPLICATION_ID, FORMAT) => Ok(false),
        (APPLICATION_ID, format) => Err(FileError::OtherFormat(format)),
        _ => Err(FileError::NotOurs),
    }
}

/// A second server would miss this one's changes in its event streams and its count. The lock is
/// on a file of its own, so that backup tools can still read the database.
fn lock(path: &Path) -> Result<File, FileError> {
    let file = open_or_create(&path.canonicalize()?.with_added_extension("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

impl From<rusqlite::Error> for FileError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotOurs,
            Some(ErrorCode::DatabaseBusy) => Self::InUse,
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => Self::ReadOnly,
            _ => Self::Sqlite(error),
        }
    }
}
