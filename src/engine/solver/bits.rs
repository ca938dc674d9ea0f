//! Sets of cells as the solver keeps them.

use std::iter;

/// A set of the cells that were free when the solver started, one bit each. They are few enough for
/// one word, which is quicker than a `CellSet` of four.
pub type Bits = u32;

/// The place of each bit that is set, from the lowest up.
pub fn indexes(mut bits: Bits) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
