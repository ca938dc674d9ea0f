//! Prometheus metrics. Labels are constants or status codes, so their number is bounded.

mod requests;

use std::{sync::Arc, time::Duration};

pub use prometheus_client::metrics::counter::Counter;
use prometheus_client::{
    metrics::{counter::ConstCounter, family::Family, gauge::ConstGauge},
    registry::Registry,
};
pub use requests::RequestLabels;
use requests::Requests;

use crate::logging;

/// Each label's name and value.
type Labels<const COUNT: usize> = [(&'static str, &'static str); COUNT];

#[derive(Default)]
pub struct Metrics {
    requests: Arc<Requests>,
    finished_rounds: Family<Labels<2>, Counter>,
    store_errors: Counter,
    refusals: Family<Labels<1>, Counter>,
}

impl Metrics {
    pub fn count_request(&self, labels: &RequestLabels, latency: Duration) {
        self.requests.add(labels, latency);
    }

    /// A handle, which a store can keep until its write is done.
    pub fn finished_rounds(&self, mode: &'static str, result: &'static str) -> Counter {
        self.finished_rounds.get_or_create_owned(&[("mode", mode), ("result", result)])
    }

    pub fn count_refusal(&self, code: &'static str) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub fn count_store_error(&self) {
        self.store_errors.inc();
    }

    /// The two gauges are counted by their owners and passed in.
    pub fn registry(&self, live_games: usize, open_streams: usize) -> Registry {
        let gauge = |count: usize| ConstGauge::new(count as u64);
        let mut registry = Registry::with_prefix("tictactoe");
        registry.register_collector(Box::new(Arc::clone(&self.requests)));
        registry.register("live_games", "Games in the store", gauge(live_games));
        registry.register("open_streams", "Open event streams and long polls", gauge(open_streams));
        registry.register(
            "finished_games",
            "Rounds that were played to their end",
            self.finished_rounds.clone(),
        );
        registry.register("store_errors", "Store calls that failed", self.store_errors.clone());
        registry.register("refusals", "Error responses", self.refusals.clone());
        let dropped = ConstCounter::new(logging::dropped_lines());
        registry.register("dropped_log_lines", "Log lines that could not be written", dropped);
        registry
    }
}
