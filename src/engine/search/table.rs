//! The transposition table: what is known of positions that this search has met before.

use super::score::Score;
use crate::rules::Cell;

/// 4 MB of entries, which is more than a search within its budget fills.
const MAX_BITS: u8 = 18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub hash: u64,
    /// Wins and losses are counted from this position, not from the root.
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub best_move: Option<Cell>,
}

pub struct Table(Vec<Option<Entry>>);

impl Table {
    /// Sized to the free cells, so that a small search does not spend its time clearing memory.
    pub fn new(free_cells: u8) -> Self {
        Self(vec![None; 1 << free_cells.min(MAX_BITS)])
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.0[self.slot(hash)].filter(|entry| entry.hash == hash)
    }

    pub fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.hash);
        self.0[slot] = Some(entry);
    }

    #[expect(clippy::cast_possible_truncation, reason = "only the low bits are used")]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}

const _: () = assert!(size_of::<Option<Entry>>() << MAX_BITS == 4 << 20);
