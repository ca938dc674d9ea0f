//! Tells the operator that a cap is refusing requests, without a line for each refusal.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use dashmap::DashMap;

const INTERVAL: Duration = Duration::from_mins(1);

/// Logs each cap at most once a minute. `cap` must hold no text of a client's, or the log would
/// show it and the map could grow without end.
pub fn warn(cap: &str) {
    static LAST_WARNED: LazyLock<DashMap<String, Instant>> = LazyLock::new(DashMap::new);

    if LAST_WARNED.get(cap).is_none_or(|last| last.elapsed() >= INTERVAL) {
        LAST_WARNED.insert(cap.into(), Instant::now());
        tracing::warn!("refusing requests: {cap}");
    }
}
