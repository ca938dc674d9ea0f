use std::{
    env, thread,
    time::{Duration, Instant},
};

use crate::{
    median,
    server::{DurableStores, Server},
    wrk::{self, Load, Run},
};

/// `OTHER_BINARY` names another build of the server, which then takes its turn too.
pub fn against_the_floor() {
    let (floor, ours) = (("floor", Server::floor()), ("tictactoe", Server::start(&[])));
    match env::var("OTHER_BINARY") {
        Ok(path) => compare(&[floor, ours, ("other", Server::spawn(&path, |_| Vec::new()))]),
        Err(_) => compare(&[floor, ours]),
    }
}

fn compare<const SIDES: usize>(servers: &[(&str, Server); SIDES]) {
    let runs: [Run; SIDES] =
        wrk::interleaved(31, |side| wrk::run(&servers[side].1, Load::Games, 64, 1));
    for ((name, _), run) in servers.iter().zip(&runs) {
        println!("  {name}: {run}: {:.2} times the floor", run.cpu_micros / runs[0].cpu_micros);
    }
}

pub fn start() {
    let start = |_| {
        let started = Instant::now();
        let server = Server::start(&[]);
        ureq::post(server.url("/v1/games")).send(r#"{"first":"O"}"#).unwrap();
        let millis = started.elapsed().as_secs_f64() * 1e3;
        thread::sleep(Duration::from_millis(300));
        (millis, server.resident_bytes() / 1e6)
    };
    let (millis, megabytes): (Vec<f64>, Vec<f64>) = (0..15).map(start).unzip();
    println!(
        "  the computer's first move after {:.1} ms; then {:.1} MB idle",
        median(millis),
        median(megabytes)
    );
}

pub fn stores() {
    let stores = DurableStores::start();
    for (name, store) in stores.settings() {
        let server = Server::start(&["--store", &store]);
        let runs: [Run; 2] =
            wrk::interleaved(5, |side| wrk::run(&server, Load::Games, [1, 64][side], 3));
        let [one, many] = runs.map(|run| run.moves_a_second);
        println!(
            "  {name}: {one:.0} moves a second from 1 connection, {many:.0} from 64: {:.1} times",
            many / one
        );
    }
}
