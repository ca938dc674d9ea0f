//! Many people against `expert` at 15×15: a class behind one address, and then a flood beside it.

use std::{
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};

use crate::{median, percentile, server::Server};

const LESSON: Duration = Duration::from_mins(1);

pub fn run() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1"]);
    report("a class of 30", &at_once(30, |pupil| play(&server, pupil, LESSON)));

    let position = json!({"rows": 15, "moves": [112, 113, 96]});
    let until = Instant::now() + LESSON / 2;
    let one_player = at_once(61, |number| {
        while number > 0 && Instant::now() < until {
            if post(&server, "192.0.2.2", "/v1/analysis", &position).is_none() {
                thread::sleep(Duration::from_millis(100));
            }
        }
        if number == 0 { play(&server, 0, LESSON / 2) } else { Vec::new() }
    });
    report("one player beside a flood of 60 connections", &one_player);
}

/// The milliseconds that each move took, or `None` where it was refused.
type Waits = Vec<Option<f64>>;

fn at_once(count: u64, client: impl Fn(u64) -> Waits + Sync) -> Waits {
    thread::scope(|scope| {
        let client = &client;
        let threads: Vec<_> =
            (0..count).map(|number| scope.spawn(move || client(number))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

/// Plays what `medium` would, about every five seconds.
fn play(server: &Server, seed: u64, time: Duration) -> Waits {
    let ask = |path: &str, body: Value| post(server, "192.0.2.1", path, &body);
    let (mut dice, until) = (Xoshiro256PlusPlus::seed_from_u64(seed), Instant::now() + time);
    let (mut game, mut waits): (Value, Waits) = (Value::Null, Vec::new());
    thread::sleep(Duration::from_millis(dice.random_range(0..5000)));
    while Instant::now() < until {
        if game["turn"].is_null() {
            game = ask("/v1/games", json!({"rows": 15, "seed": seed})).unwrap();
        }
        // A game that is created with the computer to move tells its move without a search.
        let advice = json!({"rows": 15, "moves": game["moves"], "player": "O", "first": "X", "difficulty": "medium"});
        let cell = ask("/v1/games", advice).unwrap()["computer_move"].take();
        let started = Instant::now();
        let moved = ask(&format!("/v1/games/{}/moves", game["id"].as_str().unwrap()), cell);
        waits.push(moved.as_ref().map(|_| started.elapsed().as_secs_f64() * 1e3));
        game = moved.unwrap_or(game);
        thread::sleep(Duration::from_millis(dice.random_range(2500..7500)));
    }
    waits
}

fn post(server: &Server, address: &str, path: &str, body: &Value) -> Option<Value> {
    let request = ureq::post(server.url(path)).header("X-Forwarded-For", address);
    let mut response = request.send(body.to_string()).ok()?;
    Some(serde_json::from_reader(response.body_mut().as_reader()).unwrap())
}

fn report(name: &str, waits: &Waits) {
    let served = || waits.iter().flatten().copied();
    println!(
        "  {name}: {} moves, {} refused; median {:.0} ms, p95 {:.0} ms, longest {:.0} ms",
        waits.len(),
        waits.len() - served().count(),
        median(served()),
        percentile(served(), 95),
        percentile(served(), 100),
    );
}
