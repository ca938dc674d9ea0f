//! What the layers below HTTP learn about a request, for its log line and its metrics.
//!
//! The notes belong to the request's task rather than to a return value, because a request whose
//! client leaves returns nothing and must still be reported.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use crate::game::GameId;

tokio::task_local! {
    static NOTES: Cell<RequestNotes>;
}

#[derive(Clone, Copy, Default)]
pub struct RequestNotes {
    /// The game of a create, which has no id in its path.
    pub game: Option<GameId>,
    /// How long it waited for a search thread, if it asked for one.
    pub queued: Option<Duration>,
    /// How long a long poll waited, as its client had asked it to.
    pub polled: Duration,
}

/// Adds the time until it is dropped to the notes.
pub struct Stopwatch {
    started: Instant,
    add: fn(&mut RequestNotes, Duration),
}

/// Gives `request` its own notes, for as long as it is polled and while it is dropped.
pub fn scope<F: Future>(request: F) -> impl Future<Output = F::Output> {
    NOTES.scope(Cell::default(), request)
}

/// For work that a request hands to another task. It also gives how long that waited for a search
/// thread, for [`note_queued`].
pub fn returning_queued<F: Future>(work: F) -> impl Future<Output = (F::Output, Option<Duration>)> {
    scope(async { (work.await, current().queued) })
}

pub fn note_queued(time: Option<Duration>) {
    if let Some(time) = time {
        update(|notes| add_to_queued(notes, time));
    }
}

pub fn current() -> RequestNotes {
    NOTES.try_with(Cell::get).unwrap_or_default()
}

pub fn note_game(id: GameId) {
    update(|notes| notes.game = Some(id));
}

pub fn time_the_search_queue() -> Stopwatch {
    Stopwatch { started: Instant::now(), add: add_to_queued }
}

fn add_to_queued(notes: &mut RequestNotes, time: Duration) {
    *notes.queued.get_or_insert_default() += time;
}

pub fn time_the_long_poll() -> Stopwatch {
    Stopwatch { started: Instant::now(), add: |notes, time| notes.polled += time }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        update(|notes| (self.add)(notes, self.started.elapsed()));
    }
}

/// Outside a request there are no notes, and nothing happens.
fn update(change: impl FnOnce(&mut RequestNotes)) {
    let mut notes = current();
    change(&mut notes);
    _ = NOTES.try_with(|cell| cell.set(notes));
}
