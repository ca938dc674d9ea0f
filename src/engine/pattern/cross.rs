//! What a mark on a free cell would make of all four lines through it.

use std::array;

use strum::VariantArray;

use super::Pattern;

/// One side's four patterns at a cell, one for each line that crosses there. Each takes four bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cross(pub u16);

/// The most that a move makes, as far as the search tells moves apart. X would play at the star:
///
/// ```text
///  DoubleThree        FourThree           Fork
/// . . . . . .      . . . . . . .      . . . . O . .
/// . . . X . .      . . . . X . .      . . . . X . .
/// . . . X . .      . . . . X . .      . . . . X . .
/// . X X * . .      O X X X * . .      . . . . X . .
/// . . . . . .      . . . . . . .      O X X X * . .
/// . . . . . .      . . . . . . .      . . . . . . .
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Threat {
    Nothing,
    /// A closed three, or twos in two lines: enough for the move to be worth a look.
    Minor,
    OpenThree,
    /// Open threes in two lines.
    DoubleThree,
    Four,
    /// A four and a closed three, from which another four can follow.
    FourAndMore,
    /// A four and an open three.
    FourThree,
    /// Two fours with different gaps, in two lines or as an open four. One move cannot block both.
    Fork,
    Five,
}

impl Cross {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Every combination of four patterns.
    pub fn all() -> impl Iterator<Item = Self> {
        let is_valid =
            |cross: &Self| (0..4).all(|line| cross.nibble(line) < Pattern::VARIANTS.len());
        (0..=u16::MAX).map(Self).filter(is_valid)
    }

    /// The patterns from the strongest down.
    pub fn sorted(self) -> [Pattern; 4] {
        let mut patterns: [Pattern; 4] = array::from_fn(|direction| self.pattern(direction));
        patterns.sort_unstable_by(|one, other| other.cmp(one));
        patterns
    }

    pub fn pattern(self, direction: usize) -> Pattern {
        Pattern::VARIANTS[self.nibble(direction)]
    }

    fn nibble(self, direction: usize) -> usize {
        self.index() >> (4 * direction) & 0xf
    }
}

impl Threat {
    /// The threat of a cross with these two strongest patterns.
    pub fn of(best: Pattern, second: Pattern) -> Self {
        use Pattern::{Five, Four, OpenFour, OpenThree, Three, Two, WideThree};
        match (best, second) {
            (Five, _) => Self::Five,
            (OpenFour, _) | (Four, Four) => Self::Fork,
            (Four, OpenThree | WideThree) => Self::FourThree,
            (Four, Three) => Self::FourAndMore,
            (Four, _) => Self::Four,
            (_, OpenThree | WideThree) => Self::DoubleThree,
            (OpenThree | WideThree, _) => Self::OpenThree,
            _ if best == Three || second >= Two => Self::Minor,
            _ => Self::Nothing,
        }
    }
}
