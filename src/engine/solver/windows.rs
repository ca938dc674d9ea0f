//! The *windows* of a position: the runs of `win_length` cells that a side can still fill to win.
//!
//! ```text
//! O . X X . . . O      With five in a row, X has two windows here.
//!   └───────┘
//!     └───────┘
//! ```

use crate::rules::{Cell, CellSet, Direction, Mark, Position, Rules, Shape};

/// The *potential* of a filled window. Each missing mark halves it.
pub const FILLED: u32 = 1 << 15;

#[derive(Clone, Copy)]
pub struct Window<Cells> {
    /// Its free cells.
    pub gaps: Cells,
    /// Where overlines do not win: the cells just past its ends, on which its side's mark spoils it.
    pub flanks: Cells,
}

/// All the windows of `mark`.
pub fn of(position: &Position, mark: Mark) -> Vec<Window<CellSet>> {
    let mut windows: Vec<Window<CellSet>> = Vec::new();
    for start in position.shape().cells() {
        for direction in Shape::DIRECTIONS {
            windows.extend(window_from(position, mark, start, direction));
        }
    }
    windows
}

/// The window that begins at `start`, unless it runs off the board or is spoilt.
pub fn window_from(
    position: &Position,
    mark: Mark,
    start: Cell,
    (down, right): Direction,
) -> Option<Window<CellSet>> {
    let shape = position.shape();
    let length = usize::from(position.rules().win_length());
    let ours = position.cells_of(mark);
    let theirs = position.cells_of(!mark);
    let cells: CellSet = shape.ray(start, (down, right)).take(length).collect();
    if cells.len() < length || !(cells & theirs).is_empty() {
        return None;
    }
    let flanks: CellSet = if position.rules().is_exact() {
        let before = shape.ray(start, (-down, -right)).nth(1);
        let after = shape.ray(start, (down, right)).nth(length);
        before.into_iter().chain(after).collect()
    } else {
        CellSet::EMPTY
    };
    (flanks & ours).is_empty().then(|| Window { gaps: cells - ours, flanks: flanks - theirs })
}

/// Whether neither side can force a win, whatever move comes next. By the Erdős–Selfridge theorem, a
/// side can be stopped if its potential after its move is under that of one filled window. A move at
/// most doubles it.
pub fn is_dead_draw(position: &Position) -> bool {
    let potential = |mark: Mark| -> u32 {
        of(position, mark).iter().map(|window| FILLED >> window.gaps.len()).sum()
    };
    Mark::ALL.into_iter().all(|mark| 2 * potential(mark) < FILLED)
}

/// What a mark on `cell` would make of these windows. It chooses among equal moves on small
/// boards, so seeded games depend on these very numbers.
pub fn urgency(windows: &[Window<CellSet>], cell: Cell, rules: Rules) -> usize {
    /// By how many marks a window would still be short.
    const URGENCY: [usize; 5] = [400, 100, 48, 12, 1];
    let urgency = |gaps: CellSet| {
        let missing = gaps.len() - 1;
        URGENCY[missing.min(4)] + usize::from(rules.win_length()) - missing
    };
    windows.iter().map(|window| window.gaps).filter(|gaps| gaps.contains(cell)).map(urgency).sum()
}
