//! A *pairing strategy* stops a side for good: each of its windows gets two of its free cells, and
//! whenever the side takes one of a pair, the opponent takes the other.
//!
//! ```text
//! . . X a a X . .      With five in a row, all four windows here hold both cells of the pair.
//! ```

use super::bits::{Bits, indexes};

/// More windows than this are seldom paired. A fixed number lets the loops use vector instructions.
const MAX_WINDOWS: usize = 20;

/// Whether the `windows` can be paired once the opponent has taken `blocked`. It pairs greedily,
/// the fullest window first, so it can miss a pairing but never claims a false one.
pub fn exists(windows: &[Bits], blocked: Bits) -> bool {
    let mut open = windows.iter().filter(|&gaps| gaps & blocked == 0);
    let mut windows: [Bits; MAX_WINDOWS] = std::array::from_fn(|_| *open.next().unwrap_or(&0));
    if open.next().is_some() {
        return false;
    }
    // A window's need doubles with each cell that it loses, and is zero once it has its pair.
    let mut needs: [i32; MAX_WINDOWS] =
        windows.map(|gaps| i32::from(gaps != 0) << (15 - gaps.count_ones()));
    loop {
        let most = needs.into_iter().fold(0, i32::max);
        let Some(fullest) = needs.iter().position(|&need| need == most && need > 0) else {
            return true;
        };
        // A pair serves every window that holds both of its cells, and narrows those that hold one.
        let change_of_need = |pair: Bits, gaps: Bits, need: i32| match gaps & pair {
            0 => 0,
            shared if shared == pair => -need,
            _ => need,
        };
        let harm = |&pair: &Bits| -> i32 {
            windows.iter().zip(&needs).map(|(&gaps, &need)| change_of_need(pair, gaps, need)).sum()
        };
        let Some(pair) = pairs_in(windows[fullest]).min_by_key(harm) else { return false };
        for (gaps, need) in windows.iter_mut().zip(&mut needs) {
            *need += change_of_need(pair, *gaps, *need);
            *gaps &= !pair;
        }
    }
}

/// Every way to pick two of the `cells`.
fn pairs_in(cells: Bits) -> impl Iterator<Item = Bits> {
    indexes(cells).flat_map(move |high| {
        let lower = cells & ((1 << high) - 1);
        indexes(lower).map(move |low| 1 << high | 1 << low)
    })
}
