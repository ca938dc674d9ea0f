//! What a window is worth to the side that can still fill it.

use super::score::{MAX_ESTIMATE, Score};

/// The potential of a filled window. Each missing mark halves it.
const FILLED: i32 = 1 << 15;

/// The worth of one window, or the sum over all that a side can still fill.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    pub value: i32,
    pub potential: i32,
}

impl Prospects {
    /// For a window that holds `marks` of one side's marks and none of the other's.
    pub fn of_window(marks: u8, win_length: u8) -> Self {
        let Some(missing) = win_length.checked_sub(marks) else { return Self::default() };
        let nearness = match missing {
            _ if marks == 0 => 0,
            0 => 400,
            1 => 100,
            2 => 48,
            3 => 12,
            _ => 1,
        };
        Self { value: nearness + i32::from(marks), potential: FILLED >> missing }
    }

    pub fn add(&mut self, other: Self, times: i32) {
        self.value += other.value * times;
        self.potential += other.potential * times;
    }

    /// The Erdős–Selfridge theorem: with a potential under one filled window, or under half of
    /// one when it is to move, a side can be kept from ever filling any.
    pub fn can_be_stopped(self, to_move: bool) -> bool {
        self.potential < if to_move { FILLED / 2 } else { FILLED }
    }
}

/// The mover's prospects count for more, because it gets to use them first.
pub fn estimate(mover: Prospects, opponent: Prospects) -> Score {
    let lead = mover.value * 3 / 2 - opponent.value;
    Score::try_from(lead.abs()).map_or(MAX_ESTIMATE, |size| size.min(MAX_ESTIMATE))
        * if lead < 0 { -1 } else { 1 }
}
