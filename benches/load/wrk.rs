use std::{array, process::Command};

use crate::{
    median,
    server::{Server, number_after},
};

#[derive(Clone, Copy)]
pub enum Load {
    /// Whole 3×3 games against the expert: a creation, then moves until the round ends.
    Games,
    /// Creations alone, with this body. Some may be refused.
    Creations(&'static str),
    Probes,
}

pub struct Run {
    pub cpu_micros: f64,
    pub requests_a_second: f64,
    pub moves_a_second: f64,
    pub p99_millis: f64,
    pub max_millis: f64,
}

pub fn run(server: &Server, load: Load, connections: u32, seconds: u32) -> Run {
    let (path, arguments): (&str, &[&str]) = match load {
        Load::Games => ("/", &["games"]),
        Load::Creations(body) => ("/v1/games", &["creations", body]),
        Load::Probes => ("/healthz", &["probes"]),
    };
    let cpu_before = server.cpu_time();
    let output = Command::new("wrk")
        .args([
            "-t1",
            &format!("-c{connections}"),
            &format!("-d{seconds}"),
            "-s",
            "benches/load/load.lua",
        ])
        .args([&server.url(path), "--"])
        .args(arguments)
        .output()
        .expect("wrk is not installed");
    let cpu_time = server.cpu_time().saturating_sub(cpu_before);
    server.discard_log();

    let report = String::from_utf8(output.stdout).unwrap();
    let figure = |name: &str| number_after(&report, &format!("\n{name} ")) as f64;
    assert!(matches!(load, Load::Creations(_)) || figure("errors") == 0.0, "{report}");
    let (requests, seconds) = (figure("requests"), figure("micros") / 1e6);
    Run {
        cpu_micros: cpu_time.as_secs_f64() * 1e6 / requests,
        requests_a_second: requests / seconds,
        moves_a_second: figure("moves") / seconds,
        p99_millis: figure("p99") / 1e3,
        max_millis: figure("max") / 1e3,
    }
}

/// The medians of runs that take turns, so that a noisy moment falls on all sides alike.
pub fn interleaved<const SIDES: usize>(rounds: usize, run: impl Fn(usize) -> Run) -> [Run; SIDES] {
    let runs: Vec<[Run; SIDES]> = (0..rounds).map(|_| array::from_fn(&run)).collect();
    array::from_fn(|side| {
        let of = |figure: fn(&Run) -> f64| median(runs.iter().map(|round| figure(&round[side])));
        Run {
            cpu_micros: of(|run| run.cpu_micros),
            requests_a_second: of(|run| run.requests_a_second),
            moves_a_second: of(|run| run.moves_a_second),
            p99_millis: of(|run| run.p99_millis),
            max_millis: of(|run| run.max_millis),
        }
    })
}

impl std::fmt::Display for Run {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { cpu_micros, requests_a_second, p99_millis, .. } = self;
        let busy = cpu_micros * requests_a_second / 1e4;
        write!(
            formatter,
            "{cpu_micros:.2} µs of CPU a request, {requests_a_second:.0} a second, \
             p99 {p99_millis:.2} ms, core {busy:.0}% busy"
        )
    }
}
