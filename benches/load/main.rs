//! Loads the server over loopback, pinned to one core with the load on another. It needs
//! Linux, `wrk` and `taskset`, and for `stores` and `rounds` also `redis-server`.
//!
//! `cargo bench --profile dist --bench load [-- PART...]`, where `PARTS` has the names.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]
#![allow(clippy::cast_precision_loss, reason = "counts here are far below 2^52")]

mod class;
mod connection;
mod flood;
mod floor;
mod full;
mod hoard;
#[path = "../../tests/server/properties/hostile.rs"]
mod hostile;
mod memory;
mod readers;
mod rounds;
mod server;
mod speed;
mod streams;
mod wrk;

use std::{env, process::Command};

const PARTS: [(&str, fn()); 13] = [
    ("cpu", speed::against_the_floor),
    ("start", speed::start),
    ("scale", memory::scale),
    ("full", full::run),
    ("sweep", memory::sweep),
    ("streams", streams::run),
    ("readers", readers::run),
    ("flood", flood::run),
    ("hoard", hoard::run),
    ("class", class::run),
    ("stores", speed::stores),
    ("rounds", rounds::run),
    ("soak", memory::soak),
];

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if wanted == [floor::ARGUMENT] {
        return floor::serve();
    }
    let pin = ["--pid", "--cpu-list", "1", &std::process::id().to_string()];
    assert!(Command::new("taskset").args(pin).output().unwrap().status.success());
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            run();
        }
    }
}

fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}
