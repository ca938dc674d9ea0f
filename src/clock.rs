//! The wall clock, in the whole seconds that games expire by.

use std::time::{Duration, UNIX_EPOCH};

use crate::game::{Moment, Timestamp};

pub fn now() -> Timestamp {
    rounded_down(since_1970())
}

pub fn moment(ttl_seconds: u32) -> Moment {
    Moment { now: rounded_up(since_1970()), ttl_seconds }
}

pub fn until(time: Timestamp) -> Duration {
    Duration::from_secs(time.0.into()).saturating_sub(since_1970())
}

fn since_1970() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn rounded_down(time: Duration) -> Timestamp {
    Timestamp(time.as_secs().try_into().unwrap_or(u32::MAX))
}

fn rounded_up(time: Duration) -> Timestamp {
    let has_fraction = time.subsec_nanos() > 0;
    rounded_down(time).plus(has_fraction.into())
}
