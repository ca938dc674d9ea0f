use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::solver;
use crate::rules::{Mark, Position, Shape};

/// A generator whose output is the same on every machine, which `StdRng`'s need not be.
pub type Dice = Xoshiro256PlusPlus;

/// All that the computer's luck depends on, besides the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed {
    pub game: u32,
    pub round: u32,
}

impl Seed {
    /// The seed of hints and reviews. Where luck decides what a search proves, all games share one, so
    /// that a review agrees with the hints of any game that has the same moves.
    pub(super) fn for_advice(self, shape: Shape) -> Self {
        if solver::solves_all_of(shape) { self } else { Self { game: 0, round: 1 } }
    }

    /// Fresh dice for each position, so that an undo or a hint cannot change a later move.
    pub fn dice(self, position: &Position) -> Dice {
        const FNV_PRIME: u64 = 0x0100_0000_01b3;
        let mut hash = u64::from(self.game) << 32 | u64::from(self.round);
        for cell in Mark::ALL.into_iter().flat_map(|mark| position.cells_of(mark).iter()) {
            hash = hash.wrapping_mul(FNV_PRIME) ^ u64::from(cell.number());
        }
        Dice::seed_from_u64(hash)
    }
}
