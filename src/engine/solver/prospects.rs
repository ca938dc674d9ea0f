//! What one side's windows add up to, and whether that can ever be a win.

use smallvec::SmallVec;

use super::{
    bits::{Bits, indexes},
    windows::{FILLED, Window},
};

/// One side's ways to win, at one node of the solver's search.
#[derive(Default)]
pub struct Prospects {
    /// The potential of all its windows together.
    potential: u32,
    /// The potential of the windows through each cell. The side gains as much by taking the cell,
    /// and loses as much if its opponent does.
    pub weights: [u32; Bits::BITS as usize],
    /// For each cell, the cells that would complete a line once the side held it.
    next_wins: [Bits; Bits::BITS as usize],
    /// The cells that complete a line.
    pub wins: Bits,
    /// The cells that leave a line one mark short.
    pub fours: Bits,
    /// The cells on which the side's own mark spoils a window.
    pub flanks: Bits,
    /// The free cells of each window.
    pub windows: SmallVec<[Bits; 32]>,
}

impl Prospects {
    /// `own` and `opposing` are the cells that have been taken since the `windows` were listed.
    pub fn new(windows: &[Window<Bits>], free: Bits, own: Bits, opposing: Bits) -> Self {
        let mut prospects = Self::default();
        let is_unspoilt =
            |window: &&Window<Bits>| (window.gaps & opposing) | (window.flanks & own) == 0;
        for window in windows.iter().filter(is_unspoilt) {
            let gaps = window.gaps & free;
            let missing = gaps.count_ones();
            prospects.potential += FILLED >> missing;
            prospects.flanks |= window.flanks & free;
            prospects.windows.push(gaps);
            for index in indexes(gaps) {
                prospects.weights[index] += FILLED >> missing;
            }
            if missing == 1 {
                prospects.wins |= gaps;
            } else if missing == 2 {
                prospects.fours |= gaps;
                for index in indexes(gaps) {
                    let other_gap = gaps ^ (1 << index);
                    prospects.next_wins[index] |= other_gap;
                }
            }
        }
        prospects
    }

    /// The cells that spoil all of the side's *forks*: its moves that leave two ways to win. `None`
    /// if it has no fork.
    pub fn fork_spoilers(&self) -> Option<Bits> {
        let spoilers = |index: usize| match self.next_wins[index].count_ones() {
            0 | 1 => None,
            // Taking one way of two leaves a single four. Of three ways, two would be left.
            2 => Some(1 << index | self.next_wins[index]),
            _ => Some(1 << index),
        };
        indexes(self.fours).filter_map(spoilers).reduce(|all, more| all & more)
    }

    /// The Erdős–Selfridge theorem: if the potential is under one filled window after a side's
    /// move, an opponent that always takes the heaviest cell keeps it there.
    pub fn can_be_stopped(&self, to_move: bool) -> bool {
        let mut heaviest: u32 = 0;
        let mut second: u32 = 0;
        for &weight in &self.weights {
            second = second.max(heaviest.min(weight));
            heaviest = heaviest.max(weight);
        }
        let after_its_move = if to_move {
            self.potential + heaviest
        } else {
            // The opponent takes the heaviest cell first.
            self.potential - heaviest + second
        };
        after_its_move < FILLED
    }
}
