//! The wall clock. It is the only source of dates, so a test that moves it moves every deadline.

use std::time::Duration;

use crate::game::{Millis, Moment, Timestamp};

/// Rounded down, so that nobody is late early.
pub fn now() -> Timestamp {
    rounded_down(since_1970())
}

/// Rounded up, for a time that others count from.
pub fn now_rounded_up() -> Timestamp {
    let time = since_1970();
    let has_fraction = time.subsec_nanos() > 0;
    rounded_down(time).plus(has_fraction.into())
}

pub fn millis() -> Millis {
    Millis::since_1970(since_1970())
}

pub fn moment(ttl_seconds: u32) -> Moment {
    Moment { now: now_rounded_up(), ttl_seconds }
}

pub fn until(time: Timestamp) -> Duration {
    Duration::from_secs(time.0.into()).saturating_sub(since_1970())
}

fn rounded_down(time: Duration) -> Timestamp {
    Timestamp(time.as_secs().try_into().unwrap_or(u32::MAX))
}

#[cfg(not(test))]
fn since_1970() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[cfg(test)]
pub use movable::jump;
#[cfg(test)]
use movable::since_1970;

/// In a unit test the date stands still until the test moves it.
#[cfg(test)]
mod movable {
    use std::{cell::Cell, time::Duration};

    thread_local! {
        static DATE: Cell<Duration> = const { Cell::new(Duration::from_hours(500_000)) };
    }

    pub fn since_1970() -> Duration {
        DATE.get()
    }

    pub fn jump(time: Duration) {
        DATE.set(DATE.get() + time);
    }
}
