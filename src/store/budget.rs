//! How much memory the memory store's games may take.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::StoreError;
use crate::{config::DEFAULT_MAX_GAMES, game::Game};

/// At the default cap this makes 128 MB, which is half of what the whole server should be given.
const BYTES_PER_GAME: usize = 512;
/// A game's share of the hash table, just after that has doubled.
const SLOT_BYTES: usize = 60;

pub struct Budget {
    used: AtomicUsize,
    limit: usize,
}

impl Budget {
    /// A cap below the default is about the number of games, and must not limit their rounds too.
    pub fn for_games(max_games: usize) -> Self {
        Self::of_bytes(max_games.max(DEFAULT_MAX_GAMES).saturating_mul(BYTES_PER_GAME))
    }

    pub fn of_bytes(limit: usize) -> Self {
        Self { used: 0.into(), limit }
    }

    /// The last eighth is kept for the games that exist, so that they can have further rounds.
    pub fn add(&self, game: &Game) -> Result<(), StoreError> {
        self.take(SLOT_BYTES + game.footprint(), self.limit - self.limit / 8)
    }

    /// It can fail only for a new round, since nothing else makes a footprint grow.
    pub fn replace(&self, old: &Game, new: &Game) -> Result<(), StoreError> {
        let (old, new) = (old.footprint(), new.footprint());
        if new > old {
            self.take(new - old, self.limit)?;
        } else if new < old {
            self.used.fetch_sub(old - new, Relaxed);
        }
        Ok(())
    }

    pub fn remove(&self, game: &Game) {
        self.used.fetch_sub(SLOT_BYTES + game.footprint(), Relaxed);
    }

    fn take(&self, bytes: usize, limit: usize) -> Result<(), StoreError> {
        let with_bytes = |used: usize| Some(used + bytes).filter(|&sum| sum <= limit);
        self.used.fetch_update(Relaxed, Relaxed, with_bytes).map(drop).or(Err(StoreError::Full))
    }
}
