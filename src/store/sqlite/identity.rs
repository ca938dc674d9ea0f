//! Notices a database that has been deleted or replaced while in use. SQLite does not: it goes on
//! writing games that the next start will never find.

#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

/// Which files the database and its write-ahead log were when they were opened.
pub struct Identity {
    files: [KnownFile; 2],
    /// The database, for reading its header.
    database: File,
}

struct KnownFile {
    path: PathBuf,
    id: FileId,
}

#[derive(Debug, thiserror::Error)]
pub enum Displaced {
    #[error("{} was deleted or replaced, so changes would be lost. Restart the server", .0.display())]
    Moved(PathBuf),
    #[error("the database was overwritten. Stop the server, and restore it as the manual says")]
    Overwritten,
}

/// The numbers of a device and of an inode on it, which together name one file.
type FileId = (u64, u64);

impl Identity {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut log = path.canonicalize()?.into_os_string();
        log.push("-wal");
        let files = [KnownFile::at(std::path::absolute(path)?)?, KnownFile::at(log.into())?];
        Ok(Self { files, database: File::open(path)? })
    }

    pub fn check(&self) -> Result<(), Displaced> {
        if let Some(moved) = self.files.iter().find(|file| !file.is_still_there()) {
            return Err(Displaced::Moved(moved.path.clone()));
        }
        // A backup that is copied onto the file keeps the inode, but has no write-ahead log.
        match self.is_in_wal_mode() {
            Ok(true) => Ok(()),
            Ok(false) | Err(_) => Err(Displaced::Overwritten),
        }
    }

    /// Bytes 18 and 19 of SQLite's header are both 2 in a database that has a write-ahead log.
    fn is_in_wal_mode(&self) -> io::Result<bool> {
        let mut header = [0; 20];
        let mut file = &self.database;
        file.rewind()?;
        file.read_exact(&mut header)?;
        Ok(header[18..] == [2, 2])
    }
}

impl KnownFile {
    fn at(path: PathBuf) -> io::Result<Self> {
        Ok(Self { id: file_id(&path)?, path })
    }

    fn is_still_there(&self) -> bool {
        file_id(&self.path).is_ok_and(|id| id == self.id)
    }
}

fn file_id(path: &Path) -> io::Result<FileId> {
    cfg_select! {
        unix => fs::metadata(path).map(|file| (file.dev(), file.ino())),
        // Windows lets nobody delete or replace a file that SQLite has open.
        _ => fs::metadata(path).map(|_| (0, 0)),
    }
}
