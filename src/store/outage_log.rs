//! Logs a failing store in a few lines, however many calls fail: the start, a count now and then,
//! and the end.

use std::time::Duration;

use tokio::time::Instant;

use super::StoreError;

const COUNT_INTERVAL: Duration = Duration::from_secs(10);
/// The end is logged only after this long without a failure, so a store that comes and goes is one
/// outage in the log.
const QUIET: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct OutageLog(Option<Failures>);

struct Failures {
    count: u64,
    first: Instant,
    last: Instant,
    last_cause: String,
    last_logged: Instant,
}

impl OutageLog {
    pub fn note_failure(&mut self, error: &StoreError) {
        let now = Instant::now();
        let failures = self.0.get_or_insert_with(|| {
            tracing::error!(%error, "the store is down");
            Failures {
                count: 0,
                first: now,
                last: now,
                last_cause: String::new(),
                last_logged: now,
            }
        });
        failures.count += 1;
        failures.last = now;
        failures.last_cause = error.to_string();
    }

    pub fn follow_up(&mut self, is_up: bool) {
        let Some(failures) = &mut self.0 else { return };
        let (failed_calls, seconds) = (failures.count, (failures.last - failures.first).as_secs());
        if is_up && failures.last.elapsed() >= QUIET {
            tracing::info!(failed_calls, seconds, "the store is up again");
            self.0 = None;
        } else if failures.last_logged.elapsed() >= COUNT_INTERVAL {
            let error = &failures.last_cause;
            tracing::error!(%error, failed_calls, seconds, "the store is still down");
            failures.last_logged = Instant::now();
        }
    }
}
