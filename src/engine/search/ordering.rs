//! Which moves a node tries, and in what order.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::board::Board;
use crate::rules::{Cell, CellSet};

/// How many quiet moves a node tries, unless it is searched to the end of the game.
const WIDTH: usize = 10;

pub struct Moves {
    pub cells: SmallVec<[Cell; 32]>,
    /// Whether no move that was left out can be better, so that losing with all of these is a
    /// proof.
    pub complete: bool,
}

impl Board {
    /// Every free cell that a line can still pass through. A mark elsewhere is a wasted move.
    pub fn all_useful_moves(&self, hint: Option<Cell>) -> Moves {
        self.ranked(self.free(), hint)
    }

    /// The most urgent few of the cells near the marks.
    pub fn promising_moves(&self, hint: Option<Cell>) -> Moves {
        let mut cells = self.ranked(self.free() & self.near_marks(), hint).cells;
        cells.truncate(WIDTH);
        Moves { cells, complete: false }
    }

    /// The useful moves among `cells`: the table's `hint`, then the most urgent first.
    pub fn ranked(&self, cells: CellSet, hint: Option<Cell>) -> Moves {
        let priority = |cell: Cell| if hint == Some(cell) { i32::MAX } else { self.urgency(cell) };
        let mut ranked: SmallVec<[(Reverse<i32>, Cell); 96]> = cells
            .iter()
            .map(|cell| (Reverse(priority(cell)), cell))
            .filter(|&(Reverse(priority), _)| priority > 0)
            .collect();
        ranked.sort_unstable();
        Moves { cells: ranked.iter().map(|&(_, cell)| cell).collect(), complete: true }
    }
}
