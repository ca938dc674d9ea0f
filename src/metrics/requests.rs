//! The count and the latency of requests.

use std::{fmt, time::Duration};

use hashlink::LinkedHashMap;
use parking_lot::RwLock;
use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeLabelSet, EncodeMetric},
    metrics::{MetricType, counter::Counter, histogram::Histogram},
    registry::Unit,
};

const LATENCY_BUCKETS: [f64; 10] = [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: &'static str,
    pub status: u16,
}

/// Both metrics have the same labels, so they share a map: a request takes one lookup where two of
/// the library's families would take two.
#[derive(Debug, Default)]
pub struct Requests(RwLock<LinkedHashMap<RequestLabels, Series>>);

#[derive(Debug)]
struct Series {
    count: Counter,
    latency: Histogram,
}

impl Requests {
    pub fn add(&self, labels: &RequestLabels, latency: Duration) {
        if let Some(series) = self.0.read().get(labels) {
            return series.add(latency);
        }
        self.0.write().entry(labels.clone()).or_insert_with(Series::new).add(latency);
    }
}

impl Series {
    fn new() -> Self {
        Self { count: Counter::default(), latency: Histogram::new(LATENCY_BUCKETS) }
    }

    fn add(&self, latency: Duration) {
        self.count.inc();
        self.latency.observe(latency.as_secs_f64());
    }
}

impl Collector for Requests {
    fn encode(&self, mut page: DescriptorEncoder<'_>) -> fmt::Result {
        let all = self.0.read();
        if all.is_empty() {
            return Ok(());
        }
        let mut counts =
            page.encode_descriptor("http_requests", "Requests.", None, MetricType::Counter)?;
        for (labels, series) in all.iter() {
            series.count.encode(counts.encode_family(labels)?)?;
        }
        let mut latencies = page.encode_descriptor(
            "http_request_duration",
            "Time from a request's head to its response's head, less a long poll's wait.",
            Some(&Unit::Seconds),
            MetricType::Histogram,
        )?;
        for (labels, series) in all.iter() {
            series.latency.encode(latencies.encode_family(labels)?)?;
        }
        Ok(())
    }
}
