use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::rules::{Mark, Position};

/// A generator whose output is the same on every machine, which `StdRng`'s need not be.
pub type Dice = Xoshiro256PlusPlus;

/// All that the computer's luck depends on, besides the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed {
    pub game: u32,
    pub round: u32,
}

impl Seed {
    /// Fresh dice for each position, so that an undo or a hint cannot change a later move.
    pub(super) fn dice(self, position: &Position) -> Dice {
        const FNV_PRIME: u64 = 0x0100_0000_01b3;
        let mut hash = u64::from(self.game) << 32 | u64::from(self.round);
        for cell in Mark::ALL.into_iter().flat_map(|mark| position.cells_of(mark).iter()) {
            hash = hash.wrapping_mul(FNV_PRIME) ^ u64::from(cell.number());
        }
        Dice::seed_from_u64(hash)
    }
}
