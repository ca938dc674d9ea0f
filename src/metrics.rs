//! Prometheus metrics. Labels are constants or status codes, so their number is bounded.

use std::time::{Duration, Instant};

use dashmap::DashMap;
use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::Gauge,
        histogram::Histogram,
    },
    registry::{Registry, Unit},
};

use crate::logging;

const WARNING_INTERVAL: Duration = Duration::from_mins(1);
const LATENCY_BUCKETS: [f64; 10] = [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: &'static str,
    pub status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RoundLabels {
    mode: &'static str,
    result: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RefusalLabels {
    code: &'static str,
}

pub struct Metrics {
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    /// The series of those two families, found with one fast look-up in place of two slow ones.
    series: DashMap<RequestLabels, (Counter, Histogram), foldhash::fast::RandomState>,
    finished_rounds: Family<RoundLabels, Counter>,
    store_errors: Counter,
    refusals: Family<RefusalLabels, Counter>,
    /// When each cap was last warned of.
    warned: DashMap<String, Instant>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            requests: Family::default(),
            latency: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            series: DashMap::default(),
            finished_rounds: Family::default(),
            store_errors: Counter::default(),
            refusals: Family::default(),
            warned: DashMap::new(),
        }
    }
}

impl Metrics {
    pub fn count_request(&self, labels: &RequestLabels, latency: Duration) {
        let series = self.series.entry(labels.clone()).or_insert_with(|| {
            (self.requests.get_or_create_owned(labels), self.latency.get_or_create_owned(labels))
        });
        let (count, histogram) = series.value();
        count.inc();
        histogram.observe(latency.as_secs_f64());
    }

    pub fn count_finished_round(&self, mode: &'static str, result: &'static str) {
        self.finished_rounds.get_or_create(&RoundLabels { mode, result }).inc();
    }

    pub fn count_refusal(&self, code: &'static str) {
        self.refusals.get_or_create(&RefusalLabels { code }).inc();
    }

    /// Logs that a cap is refusing, at most once a minute. `cap` holds no text of a client's.
    pub fn warn_of_cap(&self, cap: &str) {
        if self.warned.get(cap).is_none_or(|last| last.elapsed() >= WARNING_INTERVAL) {
            self.warned.insert(cap.into(), Instant::now());
            tracing::warn!("refusing requests: {cap}");
        }
    }

    pub fn count_store_error(&self) {
        self.store_errors.inc();
    }

    /// The same page in Prometheus's older text format, where a counter's name has its `_total` in
    /// the comments too.
    pub fn in_older_format(page: &str) -> String {
        let counters =
            page.lines().filter_map(|line| line.strip_prefix("# TYPE")?.strip_suffix(" counter"));
        counters.fold(page.into(), |page: String, name| {
            page.replace(&format!("{name} "), &format!("{name}_total "))
        })
    }

    /// The `OpenMetrics` text. The two gauges are counted by their owners and passed in.
    pub fn render(&self, live_games: usize, open_streams: usize) -> String {
        let gauge = |count: usize| {
            let gauge: Gauge = Gauge::default();
            gauge.set(count.try_into().unwrap_or(i64::MAX));
            gauge
        };
        let mut registry = Registry::with_prefix("tictactoe");
        registry.register("http_requests", "Requests", self.requests.clone());
        registry.register_with_unit(
            "http_request_duration",
            "Time from a request's head to its response's head",
            Unit::Seconds,
            self.latency.clone(),
        );
        registry.register("live_games", "Games in the store", gauge(live_games));
        registry.register("open_streams", "Open event streams and long polls", gauge(open_streams));
        registry.register("finished_games", "Rounds that ended", self.finished_rounds.clone());
        registry.register("store_errors", "Store calls that failed", self.store_errors.clone());
        registry.register("refusals", "Error responses", self.refusals.clone());
        let dropped = ConstCounter::new(logging::dropped_lines() as u64);
        registry.register("dropped_log_lines", "Log lines that could not be written", dropped);

        let mut page = String::new();
        text::encode(&mut page, &registry).expect("writing to a string cannot fail");
        page
    }
}
