//! What a game's earlier rounds cost: in a move's time on each store, and in memory.

use std::time::Instant;

use serde_json::{Value, json};
use ureq::Agent;

use crate::{
    median,
    server::{DurableStores, Server},
};

const KEPT_ROUNDS: usize = 20;
const TIMED_MOVES: usize = 40;

/// One connection to a server.
struct Player<'a> {
    server: &'a Server,
    agent: Agent,
}

/// The medians for a move, in microseconds.
struct Cost {
    wait: f64,
    cpu: f64,
}

pub fn run() {
    let stores = DurableStores::start();
    for (name, store) in [("memory", "memory".into())].into_iter().chain(stores.settings()) {
        let server = Server::start(&["--store", &store]);
        for moves_a_round in [60, 220] {
            let [first, late] = Player::new(&server).compare(moves_a_round, &stores.redis);
            println!(
                "  {name}, after rounds of {moves_a_round} moves: a move waits {:.0} µs against {:.0} \
                 in round 1 ({:.2} times), and takes {:.0} µs of CPU against {:.0} ({:.2} times)",
                late.wait,
                first.wait,
                late.wait / first.wait,
                late.cpu,
                first.cpu,
                late.cpu / first.cpu,
            );
        }
    }
    println!("  20 rounds of up to 16 moves add {:.0} bytes to a game", bytes_of_a_full_history());
}

fn bytes_of_a_full_history() -> f64 {
    const GAMES: usize = 10_000;
    let server = Server::start(&[]);
    let player = Player::new(&server);
    let games: Vec<String> = (0..GAMES).map(|_| player.create()).collect();
    let before = server.resident_bytes();
    for game in &games {
        player.fill_history(game, 0);
        server.discard_log();
    }
    (server.resident_bytes() - before) / GAMES as f64
}

/// An order in which to fill a 15×15 board so that nobody gets five in a row.
pub fn quiet_moves() -> impl Iterator<Item = usize> {
    let cells_of =
        |side: usize| (0..225).filter(move |cell| (cell / 15 + cell % 15 / 2) % 2 == side);
    cells_of(0).zip(cells_of(1)).flat_map(<[usize; 2]>::from)
}

impl<'a> Player<'a> {
    fn new(server: &'a Server) -> Self {
        Self { server, agent: Agent::new_with_defaults() }
    }

    fn post(&self, path: &str, body: &Value) -> String {
        let mut response = self.agent.post(self.server.url(path)).send(body.to_string()).unwrap();
        response.body_mut().read_to_string().unwrap()
    }

    /// Answers the game's path.
    fn create(&self) -> String {
        let game: Value =
            self.post("/v1/games", &json!({"mode": "local", "rows": 15})).parse().unwrap();
        format!("/v1/games/{}", game["id"].as_str().unwrap())
    }

    fn play(&self, game: &str, moves: usize) {
        for cell in quiet_moves().take(moves) {
            self.post(&format!("{game}/moves"), &json!({"cell": cell}));
        }
    }

    fn fill_history(&self, game: &str, moves_a_round: usize) {
        for _ in 0..KEPT_ROUNDS {
            self.play(game, moves_a_round);
            self.post(&format!("{game}/resign"), &json!({}));
            self.post(&format!("{game}/restart"), &json!({}));
        }
    }

    /// The cost of a move in a new game, and in one with a full history. They take turns.
    fn compare(&self, moves_a_round: usize, redis: &Server) -> [Cost; 2] {
        let old = self.create();
        self.fill_history(&old, moves_a_round);
        let mut samples: [Vec<Cost>; 2] = Default::default();
        for _ in 0..31 {
            samples[0].push(self.time_moves(&self.create(), redis));
            samples[1].push(self.time_moves(&old, redis));
            self.post(&format!("{old}/restart"), &json!({}));
        }
        samples.map(|costs| Cost {
            wait: median(costs.iter().map(|cost| cost.wait)),
            cpu: median(costs.iter().map(|cost| cost.cpu)),
        })
    }

    fn time_moves(&self, game: &str, redis: &Server) -> Cost {
        let cpu_seconds = || (self.server.cpu_time() + redis.cpu_time()).as_secs_f64();
        let cpu_before = cpu_seconds();
        let started = Instant::now();
        self.play(game, TIMED_MOVES);
        let micros_each = |seconds: f64| seconds * 1e6 / TIMED_MOVES as f64;
        let wait = micros_each(started.elapsed().as_secs_f64());
        Cost { wait, cpu: micros_each(cpu_seconds() - cpu_before) }
    }
}
