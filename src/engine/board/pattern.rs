//! What a mark on a free cell would make of one line through it.
//!
//! A *window* is a run of `win_length` cells with no opposing mark. The names are those of five in
//! a row, whatever the win length: a *four* is a window one mark short, a *three* two short.

use std::{ops::Range, sync::OnceLock};

/// Named after the fullest windows through the cell, and how many of them there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pattern {
    /// No window passes through the cell, or it is taken.
    Dead,
    /// The mark would be alone in every window.
    Lone,
    /// Three marks short in one window. Where lines are longer than five, any weaker start too.
    Two,
    SplitTwo,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    /// Fours with different gaps, which one move cannot block.
    OpenFour,
    Five,
}

impl Pattern {
    pub const ALL: [Self; 12] = [
        Self::Dead,
        Self::Lone,
        Self::Two,
        Self::SplitTwo,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    /// The pattern at `place` in a segment of `length` cells, of which `marks` are held.
    fn at(place: u32, marks: u16, length: u32, win_length: u32) -> Self {
        let (mut fewest, mut count, mut all_gaps): (u32, u32, u16) = (u32::MAX, 0, 0);
        let starts = (place + 1).saturating_sub(win_length)..=place;
        for start in starts.take_while(|start| start + win_length <= length) {
            let gaps: u16 = ((1 << win_length) - 1) << start & !(marks | 1 << place);
            if gaps.count_ones() < fewest {
                (fewest, count, all_gaps) = (gaps.count_ones(), 0, 0);
            }
            if gaps.count_ones() == fewest {
                (count, all_gaps) = (count + 1, all_gaps | gaps);
            }
        }
        match (fewest, count) {
            (_, 0) => Self::Dead,
            _ if fewest == win_length - 1 => Self::Lone,
            (0, _) => Self::Five,
            (1, _) if all_gaps.count_ones() > 1 => Self::OpenFour,
            (1, _) => Self::Four,
            (2, 1) => Self::Three,
            (2, 2) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (3, 2) => Self::SplitTwo,
            (3, 3) => Self::OpenTwo,
            (3, 4..) => Self::WideTwo,
            _ => Self::Two,
        }
    }
}

/// The patterns along every possible *segment*: a stretch of a line between opposing marks or
/// edges. An entry has four bits for each cell.
pub struct Segments(Vec<u64>);

impl Segments {
    /// The table for one win length: half a megabyte, filled on first use.
    pub fn of(win_length: u8) -> &'static Self {
        static TABLES: [OnceLock<Segments>; 16] = [const { OnceLock::new() }; 16];
        TABLES[usize::from(win_length)].get_or_init(|| {
            Self((0..=u16::MAX).map(|key| Self::entry(key, win_length.into())).collect())
        })
    }

    /// A key holds the segment's marks, under a leading bit that gives its length.
    fn entry(key: u16, win_length: u32) -> u64 {
        let length = key.checked_ilog2().unwrap_or(0);
        (0..length)
            .filter(|place| key & 1 << place == 0)
            .map(|place| (Pattern::at(place, key, length, win_length) as u64) << (4 * place))
            .sum()
    }

    /// The patterns of the segment at `places` of a line with these `marks`, each in its place.
    pub fn patterns(&self, marks: u16, places: Range<u32>) -> u64 {
        let length_bit: usize = 1 << (places.end - places.start);
        let key = length_bit | usize::from(marks) >> places.start & (length_bit - 1);
        self.0[key] << (4 * places.start)
    }
}
