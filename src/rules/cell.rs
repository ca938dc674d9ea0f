use std::{
    fmt, iter,
    ops::{BitAnd, BitOr, Sub},
};

/// A place on a board, numbered row by row from 0. Only a [`Shape`](super::Shape) hands one out.
///
/// ```text
/// 0  1  2  3
/// 4  5  6  7      3 rows and 4 columns
/// 8  9 10 11
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A set of cells, one bit each. It iterates in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; 4]);

impl CellSet {
    pub const EMPTY: Self = Self([0; 4]);

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] & bit(cell) != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= bit(cell);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !bit(cell);
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    #[expect(clippy::cast_possible_truncation, reason = "the set has 256 bits")]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        iter::from_fn(move || {
            let (place, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let number = place * 64 + word.trailing_zeros() as usize;
            // Clears the lowest bit that is set.
            *word &= *word - 1;
            Some(Cell(number as u8))
        })
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.0 % 64)
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}
