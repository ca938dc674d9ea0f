//! The wall clock, in the whole seconds that games expire by.

use std::time::{Duration, SystemTime};

use crate::game::Timestamp;

pub fn now() -> Timestamp {
    Timestamp::rounded_down(SystemTime::now())
}

/// Rounded up, so that a game never gets less than its time.
pub fn after(span: Duration) -> Timestamp {
    Timestamp::rounded_up(SystemTime::now() + span)
}

pub fn until(time: Timestamp) -> Duration {
    time.to_system_time().duration_since(SystemTime::now()).unwrap_or_default()
}
