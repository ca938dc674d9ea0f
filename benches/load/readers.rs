//! The costliest request that can be found for each reader, against an ordinary create.
//!
//! Requests go one at a time over one connection, and their cost is the server's CPU time.

use std::{cell::RefCell, thread, time::Duration};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};
use serde_json::json;

use crate::{
    connection::{Connection, get, post},
    hostile::{Input, READERS, Reader},
    median,
    rounds::quiet_moves,
    server::Server,
};

const MOST_CREATES: f64 = 25.0;
/// How many mutations are tried on each seed, and on each random start.
const GENERATIONS: usize = 300;
const RANDOM_STARTS: usize = 2;

struct Scales<'a> {
    server: &'a Server,
    connection: RefCell<Connection<'a>>,
}

pub fn run() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1", "--game-ttl", "10m"]);
    let scales = Scales { server: &server, connection: Connection::to(&server).into() };
    let game = scales.connection.borrow_mut().create(r#"{"mode":"local"}"#);
    let create =
        median((0..51).map(|_| scales.micros(&|it| send(it, &post("/v1/games", "{}")), 20)));
    println!("  an ordinary create: {create:.0} µs");

    let mut worst: f64 = 0.0;
    for reader in &READERS {
        let input = scales.breed(reader, &game);
        let sizes = [input.clone(), input.halved(), input.halved().halved()];
        let [whole, half, quarter] = sizes.map(|input| {
            let request = reader.request(&input, &game).unwrap();
            scales.creates(&|it| send(it, &request))
        });
        println!(
            "  {}: {whole:.1} creates; {half:.1} at half the size, {quarter:.1} at a quarter\n      {input}",
            reader.name
        );
        worst = worst.max(whole);
    }
    let mut report = |name: &str, exchange: &dyn Fn(&mut Connection<'_>)| {
        let creates = scales.creates(exchange);
        println!("  {name}: {creates:.1} creates");
        worst = worst.max(creates);
    };
    for (name, request) in heavy_requests(&mut Connection::to(&server)) {
        report(name, &|it| send(it, &request));
    }
    let verdict = if worst <= MOST_CREATES { "within" } else { "OVER" };
    println!("  the worst: {worst:.1} creates, which is {verdict} the {MOST_CREATES} allowed");

    // Each packet wakes the server, whatever it holds. So this is a cost of the network's.
    println!("  apart from those, a head that comes in small packets:");
    for pieces in [500, 250, 125, 62] {
        let head =
            get("/healthz").replace("Host", &format!("{}: a\r\nHost", "a".repeat(pieces * 96)));
        let creates = scales.creates(&|it| trickle(it, &head, pieces));
        println!("      in {pieces}: {creates:.1} creates");
    }
}

/// Requests whose cost lies in their framing, in the rules or in their response.
pub fn heavy_requests(connection: &mut Connection<'_>) -> Vec<(&'static str, String)> {
    let moves: Vec<usize> = quiet_moves().collect();
    let long_round = json!({"mode": "local", "rows": 15, "moves": moves}).to_string();
    let long_game = connection.create(&long_round);
    for _ in 0..20 {
        for action in ["resign", "restart"] {
            send(connection, &post(&format!("{long_game}/{action}"), ""));
        }
        for cell in &moves {
            send(
                connection,
                &post(&format!("{long_game}/moves"), &format!(r#"{{"cell":{cell}}}"#)),
            );
        }
    }
    // X has two lines at the bottom, so every mark of X's is tried as the last.
    let mut board = ["."; 225];
    for (&cell, mark) in moves[..170].iter().zip(["X", "O"].into_iter().cycle()) {
        board[cell] = mark;
    }
    for (cells, mark) in
        [(210..215, "X"), (220..225, "X"), (195..199, "O"), (201..205, "O"), (207..209, "O")]
    {
        board[cells].fill(mark);
    }
    let played_on = json!({"rows": 15, "board": board.concat()}).to_string();

    let chunked = "POST /v1/games HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n";
    let padded_chunk = format!("10;{}\r\n{}\r\n", "a".repeat(58), " ".repeat(16));
    let trailer = format!("A: {}\r\n", "a".repeat(16_000));
    vec![
        ("a create with 224 moves", post("/v1/games", &long_round)),
        ("a full board on which play went on", post("/v1/analysis", &played_on)),
        ("a game of 224 moves", get(&long_game)),
        ("20 rounds of 224 moves", get(&format!("{long_game}/rounds"))),
        ("1,024 chunks of a byte", format!("{chunked}{}0\r\n\r\n", "1\r\n \r\n".repeat(1024))),
        (
            "1,024 padded chunks and a trailer",
            format!("{chunked}{}0\r\n{trailer}\r\n", padded_chunk.repeat(1024)),
        ),
        ("the spec", get("/openapi.json")),
        ("Swagger UI's script, unpacked", get("/docs/swagger-ui-bundle.js")),
        ("the metrics", get("/metrics")),
    ]
}

fn send(connection: &mut Connection<'_>, request: &str) {
    let response = connection.ask(request);
    assert!(response.status < 500, "{}", response.text());
}

/// The pauses let the server read each piece on its own.
fn trickle(connection: &mut Connection<'_>, request: &str, pieces: usize) {
    for piece in request.as_bytes().chunks(request.len().div_ceil(pieces)) {
        connection.send(piece);
        thread::sleep(Duration::from_micros(20));
    }
    assert_eq!(connection.receive().status, 200);
}

impl Scales<'_> {
    fn micros(&self, exchange: &dyn Fn(&mut Connection<'_>), times: u32) -> f64 {
        let before = self.server.cpu_time();
        for _ in 0..times {
            exchange(&mut self.connection.borrow_mut());
        }
        self.server.cpu_time().saturating_sub(before).as_secs_f64() * 1e6 / f64::from(times)
    }

    /// The cost in ordinary creates. They take turns, so that a noisy moment falls on both.
    fn creates(&self, exchange: &dyn Fn(&mut Connection<'_>)) -> f64 {
        let create = post("/v1/games", "{}");
        median((0..11).map(|_| self.micros(exchange, 5) / self.micros(&|it| send(it, &create), 20)))
    }

    /// Mutates each start, and keeps every mutation that is slower. The dice are seeded, but the
    /// times are not, so runs differ. An input that beats the seeds should become one.
    fn breed(&self, reader: &Reader, game: &str) -> Input {
        let mut dice = Dice::seed_from_u64(1);
        // Noise only ever adds time, so a candidate is tried again for as long as it leads.
        let cost_above = |input: &Input, to_beat: f64| {
            let request = reader.request(input, game)?;
            (0..4).try_fold(f64::MAX, |least, _| {
                Some(least.min(self.micros(&|it| send(it, &request), 1))).filter(|&it| it > to_beat)
            })
        };
        let random: Vec<Input> = (0..RANDOM_STARTS).map(|_| reader.random(&mut dice)).collect();
        let climb = |mut best: Input| {
            let mut cost = cost_above(&best, 0.0).unwrap_or(0.0);
            for _ in 0..GENERATIONS {
                let mutant = reader.mutate(&best, &mut dice);
                if let Some(higher) = cost_above(&mutant, cost) {
                    (best, cost) = (mutant, higher);
                }
            }
            let request = reader.request(&best, game)?;
            Some((self.creates(&|it| send(it, &request)), best))
        };
        let peaks = reader.seeds().chain(random).filter_map(climb);
        peaks.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap().1
    }
}
