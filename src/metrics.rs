//! Prometheus metrics. Labels are constants or status codes, so their number is bounded.

use std::time::Duration;

pub use prometheus_client::metrics::counter::Counter;
use prometheus_client::{
    encoding::EncodeLabelSet,
    metrics::{counter::ConstCounter, family::Family, gauge::ConstGauge, histogram::Histogram},
    registry::{Registry, Unit},
};

use crate::logging;

const LATENCY_BUCKETS: [f64; 10] = [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: &'static str,
    pub status: u16,
}

/// Each label's name and value.
type Labels<const COUNT: usize> = [(&'static str, &'static str); COUNT];

pub struct Metrics {
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    finished_rounds: Family<Labels<2>, Counter>,
    store_errors: Counter,
    refusals: Family<Labels<1>, Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            requests: Family::default(),
            latency: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            finished_rounds: Family::default(),
            store_errors: Counter::default(),
            refusals: Family::default(),
        }
    }
}

impl Metrics {
    pub fn count_request(&self, labels: &RequestLabels, latency: Duration) {
        self.requests.get_or_create(labels).inc();
        self.latency.get_or_create(labels).observe(latency.as_secs_f64());
    }

    /// A handle, which a store can keep until its write is done.
    pub fn finished_rounds(&self, mode: &'static str, result: &'static str) -> Counter {
        self.finished_rounds.get_or_create_owned(&[("mode", mode), ("result", result)])
    }

    pub fn count_refusal(&self, code: &'static str) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub fn warn_of_cap(&self, cap: &str) {
        crate::cap_warnings::warn(cap);
    }

    pub fn count_store_error(&self) {
        self.store_errors.inc();
    }

    /// The two gauges are counted by their owners and passed in.
    pub fn registry(&self, live_games: usize, open_streams: usize) -> Registry {
        let gauge = |count: usize| ConstGauge::new(count as u64);
        let mut registry = Registry::with_prefix("tictactoe");
        registry.register("http_requests", "Requests", self.requests.clone());
        registry.register_with_unit(
            "http_request_duration",
            "Time from a request's head to its response's head, less a long poll's wait",
            Unit::Seconds,
            self.latency.clone(),
        );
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
