//! Prometheus metrics. Labels are constants or status codes, so their number is bounded.

mod requests;

use std::{sync::Arc, time::Duration};

use prometheus_client::{
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::ConstGauge,
    },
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
    finished_rounds: Family<Labels<3>, Counter>,
    store_errors: Counter,
    refusals: Family<Labels<1>, Counter>,
}

/// What is counted by its owner, and read for each scrape.
#[derive(Clone, Copy)]
pub struct Gauges {
    pub is_store_up: bool,
    /// It is left out if it could not be read, since any figure would be false.
    pub live_games: Option<usize>,
    pub open_streams: usize,
}

impl Metrics {
    pub fn count_request(&self, labels: &RequestLabels, latency: Duration) {
        self.requests.add(labels, latency);
    }

    pub fn count_finished_round(
        &self,
        mode: &'static str,
        result: &'static str,
        ended_by: &'static str,
    ) {
        let labels = [("mode", mode), ("result", result), ("ended_by", ended_by)];
        self.finished_rounds.get_or_create(&labels).inc();
    }

    pub fn count_refusal(&self, code: &'static str) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub fn count_store_error(&self) {
        self.store_errors.inc();
    }

    pub fn registry(&self, Gauges { is_store_up, live_games, open_streams }: Gauges) -> Registry {
        let gauge = |count: usize| ConstGauge::new(count as u64);
        let mut registry = Registry::with_prefix("tictactoe");
        registry.register_collector(Box::new(Arc::clone(&self.requests)));
        registry.register("store_up", "Whether the store works", gauge(is_store_up.into()));
        if let Some(count) = live_games {
            registry.register("live_games", "Games in the store", gauge(count));
        }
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
