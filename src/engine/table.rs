//! The transposition table: what is known of positions that this search has met before.

use crate::{
    engine::score::{self, Bounds, Depth, Score},
    rules::Cell,
};

/// What a stored score says of the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

#[derive(Clone, Copy)]
pub struct Entry {
    hash: u64,
    score: Score,
    bound: Bound,
    depth: i16,
    pub best_move: Option<Cell>,
}

/// Ends a search that has spent its budget, before anything unfinished is stored.
pub struct OutOfNodes;

pub struct TranspositionTable(Vec<Option<Entry>>);

impl TranspositionTable {
    /// Sized to the work, so that a small search does not spend its time clearing memory. The
    /// largest takes 2 MB.
    pub fn new(positions: u32) -> Self {
        // A power of two, so that a hash's low bits can pick the slot.
        let slots: usize = 1 << positions.clamp(2, 1 << 17).ilog2();
        Self(vec![None; slots])
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.0[self.slot(hash)].filter(|entry| entry.hash == hash)
    }

    /// Records the score and the best move of a search within `bounds`.
    pub fn put(
        &mut self,
        hash: u64,
        depth: Depth,
        bounds: &Bounds,
        score: Score,
        best_move: Option<Cell>,
    ) {
        let bound = if score >= bounds.end {
            Bound::Lower
        } else if score <= bounds.start {
            Bound::Upper
        } else {
            Bound::Exact
        };
        let entry = Entry { hash, score, bound, depth: depth.try_into().unwrap_or(0), best_move };
        // Failing to find a faster win must not erase the proof of a slower one.
        if entry.is_proof() || !self.get(hash).is_some_and(Entry::is_proof) {
            let slot = self.slot(hash);
            self.0[slot] = Some(entry);
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "only the low bits are used")]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}

impl Entry {
    fn is_proof(self) -> bool {
        self.proves_a_win() || self.proves_a_loss()
    }

    fn proves_a_win(self) -> bool {
        score::is_win(self.score) && self.bound != Bound::Upper
    }

    fn proves_a_loss(self) -> bool {
        score::is_win(-self.score) && self.bound != Bound::Lower
    }

    /// The score, if it makes a search of this depth and within these bounds needless. A proof holds
    /// at any depth.
    pub fn settles(self, depth: Depth, bounds: &Bounds) -> Option<Score> {
        let is_deep_enough = Depth::from(self.depth) >= depth;
        let is_at_least = self.proves_a_win() || (is_deep_enough && self.bound != Bound::Upper);
        let is_at_most = self.proves_a_loss() || (is_deep_enough && self.bound != Bound::Lower);
        let is_settled = match (is_at_least, is_at_most) {
            (true, true) => true,
            (true, false) => self.score >= bounds.end,
            (false, true) => self.score <= bounds.start,
            (false, false) => false,
        };
        is_settled.then_some(self.score)
    }
}
