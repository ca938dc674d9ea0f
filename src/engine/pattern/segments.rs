//! A table of the patterns along every possible *segment*: a stretch of a line between opposing
//! marks or edges. Nothing outside a segment changes what can be made in it.
//!
//! ```text
//! . X O . . X X . . O . . . X .      a line
//! └─┘   └─────────┘   └───────┘      X's three segments
//! ```

use std::{ops::Range, sync::OnceLock};

use super::Pattern;
use crate::rules::Rules;

/// An entry has four bits for each cell of its segment.
pub struct Segments(Vec<u64>);

impl Segments {
    /// The table for these rules, on a board of any size: half a megabyte, filled on first use.
    pub fn of(rules: Rules) -> &'static Self {
        static TABLES: [[OnceLock<Segments>; 2]; 16] =
            [const { [const { OnceLock::new() }; _] }; _];
        let table = &TABLES[usize::from(rules.win_length())][usize::from(rules.is_exact())];
        table.get_or_init(|| Self((0..=u16::MAX).map(|key| Self::entry(key, rules)).collect()))
    }

    /// A key holds the segment's marks, under a leading bit that gives its length. So `0b1_001100` is
    /// the segment `. . X X . .`.
    fn entry(key: u16, rules: Rules) -> u64 {
        let length = key.checked_ilog2().unwrap_or(0);
        let marks = key & !(1 << length);
        (0..length)
            .filter(|place| marks & 1 << place == 0)
            .map(|place| (Pattern::at(place, marks, length, rules) as u64) << (4 * place))
            .sum()
    }

    /// The patterns of the segment at `places` of a line with these `marks`, each in its place.
    pub fn patterns(&self, marks: u16, places: Range<u32>) -> u64 {
        let length_bit: usize = 1 << (places.end - places.start);
        let segment_marks = (usize::from(marks) >> places.start) & (length_bit - 1);
        let key = length_bit | segment_marks;
        self.0[key] << (4 * places.start)
    }
}
