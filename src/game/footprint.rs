//! How much memory a game needs.

use super::{Game, Moment, Name, Pending, Seats};
use crate::rules::Mark;

impl Game {
    /// The bytes that it takes on the heap, and all that its current round can add: a move on every
    /// cell, and a name for a free seat. So this grows only when another round starts.
    pub fn footprint(&self) -> usize {
        if let Some(Pending::Restart { .. }) = self.pending()
            && let Some(next) = self.after_pending(Moment { now: self.expires_at, ttl_seconds: 0 })
        {
            return next.footprint();
        }
        allocated(size_of::<Self>())
            + self.mode.seats().map_or(0, footprint_of_seats)
            + self.round.footprint()
            + self.history.footprint()
    }
}

fn footprint_of_seats(seats: &Seats) -> usize {
    let name_bytes = |mark: Mark| match &seats.names[mark.index()] {
        Some(name) => name.expose().len(),
        None if seats.free() == Some(mark) => Name::MAX_CHARACTERS * char::MAX.len_utf8(),
        None => 0,
    };
    allocated(size_of::<Seats>()) + Mark::ALL.map(name_bytes).map(allocated).iter().sum::<usize>()
}

/// A list of up to 16 moves is inline, and a longer one grows by doubling.
pub(super) fn of_moves(count: usize) -> usize {
    if count <= 16 { 0 } else { count.next_power_of_two() }
}

/// What the allocator hands out for so many bytes. It has four sizes for each doubling.
pub(super) fn allocated(bytes: usize) -> usize {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(16))
}
