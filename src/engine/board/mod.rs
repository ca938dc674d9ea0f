//! A position that keeps every cell's patterns up move by move. They give its threats, its
//! estimate and the order of its moves.

mod judgement;
mod line;
mod threats;

pub use threats::Situation;

use line::{Lines, PlaceOnLine};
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
    sides: [SidePatterns; 2],
}

/// What one side could make of each free cell.
#[derive(Clone)]
struct SidePatterns {
    crosses: [Cross; 225],
    /// The cells at which it makes each kind of threat.
    threats: [CellSet; Threat::VARIANTS.len()],
    /// Its part in the estimate.
    sums: Sums,
}

impl Board {
    pub fn new(position: &Position, mover: Mark) -> Self {
        let shape = position.shape();
        let side = SidePatterns {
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
            // Each change of turn flips all the bits. Starting so gives a position one hash, whether
            // it is set up here or reached by moves.
            hash: if mover == Mark::X { 0 } else { !0 },
            lines: Lines::new(shape),
            sides: [side.clone(), side],
        };
        board.set_empty_patterns();
        for mark in Mark::ALL {
            position.cells_of(mark).iter().for_each(|cell| board.place(mark, cell));
        }
        board
    }

    /// Gives each line the patterns that it has with no mark on it. They are the same for both sides.
    fn set_empty_patterns(&mut self) {
        let shape = self.shape;
        for at in shape.cells().flat_map(|cell| PlaceOnLine::all(shape, cell)) {
            let line = self.lines.segment(Mark::X, at);
            if at.place == line.start {
                self.change_patterns(Mark::X, at, self.segments.patterns(0, line));
            }
        }
        self.sides[Mark::O.index()] = self.sides[Mark::X.index()].clone();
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
        for at in PlaceOnLine::all(self.shape, cell) {
            self.change_patterns(mark, at, self.changes_by_joining(mark, at));
            self.change_patterns(!mark, at, self.changes_by_cutting(!mark, at));
            self.lines.place(mark, at);
        }
    }

    /// The bits of a side's patterns that change when a mark of its own joins the segment.
    fn changes_by_joining(&self, side: Mark, at: PlaceOnLine) -> u64 {
        let marks = self.lines.marks(side, at);
        let segment = self.lines.segment(side, at);
        let before = self.segments.patterns(marks, segment.clone());
        let after = self.segments.patterns(marks | 1 << at.place, segment);
        before ^ after
    }

    /// The bits of a side's patterns that change when an opposing mark cuts the segment in two.
    fn changes_by_cutting(&self, side: Mark, at: PlaceOnLine) -> u64 {
        let marks = self.lines.marks(side, at);
        let segment = self.lines.segment(side, at);
        let first_part = self.segments.patterns(marks, segment.start..at.place);
        let second_part = self.segments.patterns(marks, at.place + 1..segment.end);
        self.segments.patterns(marks, segment) ^ (first_part | second_part)
    }

    /// Flips the `changed` bits of the patterns that `mark` has along the line of `at`.
    fn change_patterns(&mut self, mark: Mark, at: PlaceOnLine, mut changed: u64) {
        let side = &mut self.sides[mark.index()];
        let mut sums = side.sums;
        while changed != 0 {
            // Each place has four bits. Take those of the lowest place that has changed.
            let place = changed.trailing_zeros() / 4;
            let bits = (changed >> (4 * place) & 0xf) as u16;
            changed &= !(0xf << (4 * place));
            let Some(cell) = at.cell_at(place, self.shape) else { continue };
            let cross = &mut side.crosses[cell.index()];
            let before = self.model.kind(*cross);
            cross.0 ^= bits << (4 * at.direction);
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

    /// The Zobrist hash: the keys of all the marks, combined by exclusive or.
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
    let mut key = (2 * cell.index() + mark.index() + 1) as u64;
    for factor in [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb] {
        key = key.wrapping_mul(factor);
        key ^= key >> 30;
    }
    key
}
