//! When the service could not take moves: before it started, while its store failed, and while its
//! process was frozen. All that the clocks need of this is the latest [`Outage`].

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{StoreError, Watchers, outage_log::OutageLog};
use crate::{
    clock,
    game::{Millis, Outage, Timestamp},
};

pub const PULSE_INTERVAL: Duration = Duration::from_millis(250);
/// With no pulse for this long, the process or its machine has been frozen.
const FREEZE: Duration = Duration::from_secs(1);
/// The longest that a request can have been under way when its store call fails.
const REQUEST_SECONDS: u32 = 4;

pub struct Uptime {
    state: Mutex<State>,
    watchers: Arc<Watchers>,
    /// Notified when other replicas should be told of the latest outage.
    pub(super) to_share: Notify,
}

struct State {
    latest: Outage,
    /// The beginning of an outage that has not ended.
    failing_since: Option<Timestamp>,
    last_write: Timestamp,
    /// `None` while this process takes no requests.
    last_pulse: Option<Millis>,
    log: OutageLog,
}

impl Uptime {
    pub fn new(watchers: Arc<Watchers>) -> Self {
        let state = State {
            latest: Outage::of_unknown_length(Timestamp(0)),
            failing_since: None,
            last_write: clock::now(),
            last_pulse: None,
            log: OutageLog::default(),
        };
        Self { state: Mutex::new(state), watchers, to_share: Notify::new() }
    }

    /// Unless another replica has been serving, all the time before now was an outage.
    pub(super) fn start_serving(&self, others_serve: bool) {
        let mut state = self.state.lock();
        state.last_pulse = Some(clock::millis());
        if !others_serve {
            self.end_outage(&mut state, Timestamp(0));
        }
    }

    pub fn stop_serving(&self) {
        self.state.lock().last_pulse = None;
    }

    pub(super) fn is_serving(&self) -> bool {
        let state = self.state.lock();
        state.last_pulse.is_some() && state.failing_since.is_none()
    }

    /// False from a failed call until a write succeeds.
    pub fn is_store_up(&self) -> bool {
        self.state.lock().failing_since.is_none()
    }

    /// It looks for a freeze first, because a request may be the first thing to run after one.
    pub fn latest_outage(&self) -> Outage {
        let mut state = self.state.lock();
        self.notice_freeze(&mut state);
        state.latest
    }

    /// Must be called every [`PULSE_INTERVAL`].
    pub fn pulse(&self) {
        let mut state = self.state.lock();
        self.notice_freeze(&mut state);
        state.last_pulse = state.last_pulse.map(|_| clock::millis());
        let is_up = state.failing_since.is_none();
        state.log.follow_up(is_up);
    }

    pub(super) fn last_write(&self) -> Timestamp {
        self.state.lock().last_write
    }

    pub(super) fn note_failure(&self, error: &StoreError) {
        let mut state = self.state.lock();
        let began = state.last_write.min(clock::now().minus(REQUEST_SECONDS));
        state.failing_since.get_or_insert(began);
        state.log.note_failure(error);
    }

    /// Only a write ends an outage, since a store may serve reads and still refuse every move.
    pub(super) fn note_write(&self) {
        let mut state = self.state.lock();
        state.last_write = clock::now();
        if let Some(began) = state.failing_since.take() {
            self.end_outage(&mut state, began);
        }
    }

    /// Takes in another replica's latest outage.
    pub(super) fn hear_of(&self, outage: Outage) {
        self.record(&mut self.state.lock(), outage);
    }

    fn notice_freeze(&self, state: &mut State) {
        let now = clock::millis();
        let Some(gap) = state.last_pulse.map(|last| now.since(last)) else { return };
        if gap > FREEZE {
            let seconds = gap.as_secs().try_into().unwrap_or(u32::MAX);
            tracing::warn!(seconds, "the server was frozen, so running clocks get time back");
            state.last_pulse = Some(now);
            self.end_outage(state, clock::now().minus(seconds).minus(1));
        }
    }

    fn end_outage(&self, state: &mut State, began: Timestamp) {
        self.record(state, Outage { began, ended: clock::now_rounded_up() });
        self.to_share.notify_one();
    }

    fn record(&self, state: &mut State, outage: Outage) {
        let merged = state.latest.merged_with(outage);
        if merged != state.latest {
            state.latest = merged;
            self.watchers.wake();
        }
    }
}
