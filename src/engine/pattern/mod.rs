//! What a mark on a free cell would make of the lines through it.
//!
//! A *window* is a run of `win_length` cells that would win if one side filled it. The names are
//! those of five in a row, whatever the win length: a *four* is a window that is one mark short, a
//! *three* is two short, and a *five* is full.

mod cross;
mod segments;

pub use cross::{Cross, Threat};
pub use segments::Segments;

use crate::rules::Rules;

/// What a mark would make of one line. It is named after the fullest windows through the cell, and
/// how many of them there are. Here X would play at the star, with five in a row:
///
/// ```text
/// O . . * . O          Dead
/// . . . . * . . . .    Lone
/// O X * . . . .        Two          one window
/// O . X * . . . .      SplitTwo     two
/// . . . X . * . . .    OpenTwo      three
/// . . . X * . . . .    WideTwo      four
/// O X X * . . .        Three        one window
/// . . X X . * . .      OpenThree    two
/// . . X X * . . .      WideThree    three
/// O X X X * . .        Four         one cell would complete it
/// . . X X X * . .      OpenFour     two would
/// O X X X X * O        Five
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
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
    /// The pattern at `place` in a segment of `length` cells, of which `marks` are held.
    fn at(place: u32, marks: u16, length: u32, rules: Rules) -> Self {
        let win_length = u32::from(rules.win_length());
        // Of the fullest windows so far: the gaps in each, their number, and all their gaps together.
        let mut fewest_gaps = u32::MAX;
        let mut count: u32 = 0;
        let mut all_gaps: u16 = 0;
        let starts = (place + 1).saturating_sub(win_length)..=place;
        for start in starts.take_while(|start| start + win_length <= length) {
            let window: u16 = ((1 << win_length) - 1) << start;
            let flanks = (window << 1 | window >> 1) & !window;
            // Filling this window would make an overline.
            if rules.is_exact() && marks & flanks != 0 {
                continue;
            }
            let gaps = window & !(marks | 1 << place);
            if gaps.count_ones() < fewest_gaps {
                fewest_gaps = gaps.count_ones();
                count = 1;
                all_gaps = gaps;
            } else if gaps.count_ones() == fewest_gaps {
                count += 1;
                all_gaps |= gaps;
            }
        }
        match (fewest_gaps, count) {
            (_, 0) => Self::Dead,
            _ if fewest_gaps == win_length - 1 => Self::Lone,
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
