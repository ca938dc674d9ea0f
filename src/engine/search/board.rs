//! A position that is changed in place, and keeps its evaluation and threats up move by move.

use super::{
    evaluation::{self, Prospects},
    geometry::{Geometry, Window},
    score::Score,
};
use crate::rules::{Cell, CellSet, Mark, Position};

pub struct Board {
    pub geometry: Geometry,
    mover: Mark,
    free: CellSet,
    free_count: u8,
    hash: u64,
    /// The cells near a mark, as they were after each move.
    near: Vec<CellSet>,
    /// How many marks each side has in each window.
    counts: Vec<[u8; 2]>,
    /// What each window would be worth with one more mark, to the sides that can still fill it.
    urgencies: Vec<i32>,
    sides: [Side; 2],
}

/// One side's view of the windows that hold no mark of the other.
#[derive(Clone)]
struct Side {
    win_length: u8,
    /// The worth of a window, by the marks in it.
    worth: [Prospects; 17],
    prospects: Prospects,
    /// The windows that are one mark short, and those that are two short.
    nearly_full: [Vec<Window>; 2],
}

impl Board {
    pub fn new(position: &Position, mover: Mark) -> Self {
        let shape = position.shape();
        let geometry = Geometry::new(shape);
        let side = Side::new(shape.win_length(), geometry.window_count());
        let mut board = Self {
            mover,
            free: shape.cells().collect(),
            free_count: shape.cell_count(),
            hash: 0,
            near: vec![CellSet::EMPTY],
            counts: vec![[0; 2]; geometry.window_count()],
            urgencies: vec![side.urgency(0, 0) * 2; geometry.window_count()],
            sides: [side.clone(), side],
            geometry,
        };
        for mark in Mark::ALL {
            for cell in position.cells_of(mark) {
                board.mover = mark;
                board.place(cell);
            }
        }
        board.mover = mover;
        board
    }

    /// Puts the mover's mark on a free cell, and passes the turn.
    pub fn place(&mut self, cell: Cell) {
        self.free.remove(cell);
        self.free_count -= 1;
        self.near.push(self.near_marks() | self.geometry.near(cell));
        self.recount::<1>(cell);
        self.mover = !self.mover;
    }

    /// Undoes the last [`Board::place`].
    pub fn lift(&mut self, cell: Cell) {
        self.mover = !self.mover;
        self.recount::<-1>(cell);
        self.near.pop();
        self.free_count += 1;
        self.free.insert(cell);
    }

    /// Adds the mover's mark to the windows through `cell`, or with -1 takes it away.
    fn recount<const CHANGE: i8>(&mut self, cell: Cell) {
        let (us, them) = (self.mover.index(), (!self.mover).index());
        self.hash ^= self.geometry.keys(cell)[us];
        for &window in self.geometry.through(cell) {
            let counts = &mut self.counts[usize::from(window)];
            let (before, theirs) = (counts[us], counts[them]);
            let after = before.wrapping_add_signed(CHANGE);
            counts[us] = after;
            self.urgencies[usize::from(window)] =
                self.sides[us].urgency(after, theirs) + self.sides[them].urgency(theirs, after);
            if theirs == 0 {
                self.sides[us].account(window, before, -1);
                self.sides[us].account(window, after, 1);
            }
            // Our first mark in a window closes it to them.
            if before.min(after) == 0 {
                self.sides[them].account(window, theirs, -i32::from(CHANGE));
            }
        }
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

    pub fn near_marks(&self) -> CellSet {
        self.near.last().copied().unwrap_or_default()
    }

    pub fn estimate(&self) -> Score {
        let [mover, opponent] = [self.mover, !self.mover].map(|mark| &self.sides[mark.index()]);
        evaluation::estimate(mover.prospects, opponent.prospects)
    }

    pub fn cannot_win(&self, mark: Mark) -> bool {
        self.sides[mark.index()].prospects.can_be_stopped(mark == self.mover)
    }

    /// What the windows through `cell` would be worth to either side with its mark there. It is
    /// zero where no line can pass any more.
    pub fn urgency(&self, cell: Cell) -> i32 {
        self.geometry.through(cell).iter().map(|&window| self.urgencies[usize::from(window)]).sum()
    }

    /// The free cells of each window that `mark` is `missing` marks short of filling: 1 or 2.
    pub fn gaps(&self, mark: Mark, missing: usize) -> impl Iterator<Item = CellSet> {
        let windows = &self.sides[mark.index()].nearly_full[missing - 1];
        windows.iter().map(|&window| self.geometry.cells_of(window) & self.free)
    }
}

impl Side {
    fn new(win_length: u8, window_count: usize) -> Self {
        let mut worth = [Prospects::default(); 17];
        for (marks, worth) in (0..).zip(&mut worth) {
            *worth = Prospects::of_window(marks, win_length);
        }
        let mut prospects = Prospects::default();
        (0..window_count).for_each(|_| prospects.add(worth[0], 1));
        Self { win_length, worth, prospects, nearly_full: Default::default() }
    }

    fn urgency(&self, marks: u8, opposing: u8) -> i32 {
        self.worth[usize::from(marks) + 1].value * i32::from(opposing == 0)
    }

    /// Enters a window that holds `marks` into the totals, or with a `sign` of -1 takes it out.
    #[inline]
    fn account(&mut self, window: Window, marks: u8, sign: i32) {
        self.prospects.add(self.worth[usize::from(marks)], sign);
        let list = match self.win_length - marks {
            1 => &mut self.nearly_full[0],
            2 => &mut self.nearly_full[1],
            _ => return,
        };
        if sign > 0 {
            list.push(window);
        } else if let Some(place) = list.iter().rposition(|&listed| listed == window) {
            list.swap_remove(place);
        }
    }
}
