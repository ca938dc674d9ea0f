//! A position that keeps every cell's patterns up move by move. They give its threats, its
//! estimate and the order of its moves.

mod judgement;
mod line;
mod threats;

pub use threats::Situation;

use line::{Lines, Spot};
use strum::VariantArray;

use super::{
    model::{Model, Sums},
    pattern::{Cross, Segments, Threat},
    score::{self, Score},
};
use crate::rules::{Cell, CellSet, Mark, Position, Shape};

/// A search copies the board for each move, which is quicker than taking the move back.
#[derive(Clone)]
pub struct Board {
    shape: Shape,
    segments: &'static Segments,
    model: &'static Model,
    mover: Mark,
    free: CellSet,
    free_count: u8,
    hash: u64,
    lines: Lines,
    sides: [Side; 2],
}

/// What one side could make of each free cell.
#[derive(Clone)]
struct Side {
    crosses: [Cross; 225],
    /// The cells at which it makes each kind of threat.
    threats: [CellSet; Threat::VARIANTS.len()],
    sums: Sums,
}

impl Board {
    pub fn new(position: &Position, mover: Mark) -> Self {
        let shape = position.shape();
        let side = Side {
            crosses: [Cross::default(); _],
            threats: [CellSet::EMPTY; _],
            sums: Sums::default(),
        };
        let mut board = Self {
            shape,
            segments: Segments::of(position.rules()),
            model: Model::get(),
            mover,
            free: shape.cells().collect(),
            free_count: shape.cell_count(),
            // As `pass` leaves it, so that a position has one hash however it is reached.
            hash: if mover == Mark::X { 0 } else { !0 },
            lines: Lines::new(shape),
            sides: [side.clone(), side],
        };
        for spot in shape.cells().flat_map(|cell| Spot::all(shape, cell)) {
            let line = board.lines.segment(Mark::X, spot);
            if spot.place == line.start {
                board.change_patterns(Mark::X, spot, board.segments.patterns(0, line));
            }
        }
        // An empty board is the same for both sides.
        board.sides[Mark::O.index()] = board.sides[Mark::X.index()].clone();
        for mark in Mark::ALL {
            position.cells_of(mark).iter().for_each(|cell| board.place(mark, cell));
        }
        board
    }

    /// Puts the mover's mark on a free cell, and passes the turn.
    pub fn play(&mut self, cell: Cell) {
        self.place(self.mover, cell);
        self.pass();
    }

    /// Gives the turn away. No rule allows it, but it shows what the opponent threatens.
    pub fn pass(&mut self) {
        self.mover = !self.mover;
        self.hash = !self.hash;
    }

    fn place(&mut self, mark: Mark, cell: Cell) {
        self.free.remove(cell);
        self.free_count -= 1;
        self.hash ^= zobrist_key(mark, cell);
        for spot in Spot::all(self.shape, cell) {
            let table = self.segments;

            // The mark joins a segment of its own side.
            let (marks, ours) = (self.lines.marks(mark, spot), self.lines.segment(mark, spot));
            let joined = table.patterns(marks | 1 << spot.place, ours.clone());
            self.change_patterns(mark, spot, table.patterns(marks, ours) ^ joined);

            // It cuts one of the opponent's in two.
            let (marks, theirs) = (self.lines.marks(!mark, spot), self.lines.segment(!mark, spot));
            let cut = table.patterns(marks, theirs.start..spot.place)
                | table.patterns(marks, spot.place + 1..theirs.end);
            self.change_patterns(!mark, spot, table.patterns(marks, theirs) ^ cut);

            self.lines.place(mark, spot);
        }
    }

    /// Flips the `changed` bits of the patterns that `mark` has along the spot's line.
    fn change_patterns(&mut self, mark: Mark, spot: Spot, mut changed: u64) {
        let side = &mut self.sides[mark.index()];
        let mut sums = side.sums;
        while changed != 0 {
            let place = changed.trailing_zeros() / 4;
            let bits = (changed >> (4 * place) & 0xf) as u16;
            changed &= !(0xf << (4 * place));
            let Some(cell) = spot.cell_at(place, self.shape) else { continue };
            let cross = &mut side.crosses[cell.index()];
            let before = self.model.kind(*cross);
            cross.0 ^= bits << (4 * spot.direction);
            let after = self.model.kind(*cross);
            side.threats[before.threat as usize].remove(cell);
            side.threats[after.threat as usize].insert(cell);
            self.model.replace(&mut sums, before, after);
        }
        side.sums = sums;
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn is_empty(&self) -> bool {
        self.free_count == self.shape.cell_count()
    }

    pub fn mover(&self) -> Mark {
        self.mover
    }

    pub fn free(&self) -> CellSet {
        self.free
    }

    pub fn free_count(&self) -> u8 {
        self.free_count
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn cross(&self, mark: Mark, cell: Cell) -> Cross {
        self.sides[mark.index()].crosses[cell.index()]
    }

    /// The score of a win by the move that is `plies` from here.
    pub fn win_in(&self, plies: u8) -> Score {
        score::win_in(plies, self.free_count)
    }
}

/// A fixed random number for a mark on a cell, by the mixing steps of `SplitMix64`.
fn zobrist_key(mark: Mark, cell: Cell) -> u64 {
    let number = (2 * cell.index() + mark.index() + 1) as u64;
    [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb].into_iter().fold(
        number,
        |key, factor| {
            let product = key.wrapping_mul(factor);
            product ^ product >> 30
        },
    )
}
