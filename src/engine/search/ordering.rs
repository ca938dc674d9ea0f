//! Which moves a node tries, and in what order.

use smallvec::SmallVec;

use super::Search;
use crate::rules::{Cell, CellSet};

/// How many quiet moves a node tries, unless it is searched to the end of the game.
const WIDTH: usize = 10;
/// Ranking this many cells takes about as long as a move, and counts against the budget as one.
const CELLS_RANKED_PER_NODE: usize = 12;

pub struct Moves {
    pub cells: SmallVec<[Cell; 32]>,
    /// Whether no move that was left out can be better, so that losing with all of these is a
    /// proof.
    pub complete: bool,
}

impl Search {
    /// The most urgent few of the cells near the marks.
    pub(super) fn promising_moves(&mut self, hint: Option<Cell>) -> Moves {
        let cells = self.most_urgent(self.board.free() & self.board.near_marks(), hint, WIDTH);
        Moves { cells, complete: false }
    }

    /// All of `cells` that a line can still pass through. A mark elsewhere is a wasted move.
    pub(super) fn useful_moves(&mut self, cells: CellSet, hint: Option<Cell>) -> Moves {
        Moves { cells: self.most_urgent(cells, hint, usize::MAX), complete: true }
    }

    /// The table's `hint`, then the most urgent first. Most cells fall below the last one kept,
    /// and cost only that comparison.
    fn most_urgent(
        &mut self,
        cells: CellSet,
        hint: Option<Cell>,
        limit: usize,
    ) -> SmallVec<[Cell; 32]> {
        let mut kept: SmallVec<[(i32, Cell); 32]> = SmallVec::new();
        let mut threshold = 0;
        self.nodes += (cells.len() / CELLS_RANKED_PER_NODE) as u64;
        for cell in cells {
            let priority = if hint == Some(cell) { i32::MAX } else { self.board.urgency(cell) };
            if priority > threshold {
                let place = kept.iter().take_while(|&&(other, _)| other >= priority).count();
                kept.insert(place, (priority, cell));
                if kept.len() >= limit {
                    kept.truncate(limit);
                    threshold = kept[limit - 1].0;
                }
            }
        }
        kept.iter().map(|&(_, cell)| cell).collect()
    }
}
