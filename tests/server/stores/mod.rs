//! One suite runs against every store, and a second against the two that outlive the server. Redis
//! is a few milliseconds away, as it is in production.

mod durable;
mod every;
mod fair_clock;
mod offers;
mod outages;
mod presence;
mod recipes;
mod redis;
mod results;
mod sqlite;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::support::{Game, Redis, Server, Value, race};

enum Store {
    Memory,
    Sqlite(TempDir),
    Redis(Redis),
}

/// As many servers as can share a store: two on Redis, and otherwise one.
struct Replicas(Vec<Server>);

impl Replicas {
    fn first(&self) -> &Server {
        self.nth(0)
    }

    fn last(&self) -> &Server {
        self.nth(self.0.len() - 1)
    }

    /// Goes round and round.
    fn nth(&self, number: usize) -> &Server {
        &self.0[number % self.0.len()]
    }
}

impl Store {
    fn memory() -> Self {
        Self::Memory
    }

    fn sqlite() -> Self {
        Self::Sqlite(TempDir::new().unwrap())
    }

    fn redis() -> Self {
        Self::Redis(Redis::start())
    }

    fn setting(&self) -> String {
        match self {
            Self::Memory => "memory".into(),
            Self::Sqlite(folder) => format!("sqlite:{}", database(folder).display()),
            Self::Redis(redis) => redis.distant_url(),
        }
    }

    fn serve(&self, flags: &[&str]) -> Server {
        Server::start(&[&["--store", &self.setting(), "--rate-limit", "0"], flags].concat())
    }

    fn replicas(&self, flags: &[&str]) -> Replicas {
        let count = if let Self::Redis(_) = self { 2 } else { 1 };
        Replicas((0..count).map(|_| self.serve(flags)).collect())
    }

    fn record(&self, id: &str) -> Value {
        let text: String = match self {
            Self::Memory => unreachable!("the memory store has no records"),
            Self::Sqlite(folder) => rusqlite::Connection::open(database(folder))
                .unwrap()
                .query_one("SELECT record FROM games WHERE id = ?", [key(id)], |row| row.get(0))
                .unwrap(),
            Self::Redis(redis) => redis.run(&["GET", &format!("tictactoe:game:{id}")]),
        };
        serde_json::from_str(&text).unwrap()
    }

    /// Writes a record behind the server's back.
    fn plant(&self, id: &str, record: &[u8]) {
        match self {
            Self::Memory => unreachable!("the memory store has no records"),
            Self::Sqlite(folder) => {
                let values = (key(id), u32::MAX, record);
                let insert = "INSERT OR REPLACE INTO games VALUES (?, ?, CAST(? AS TEXT))";
                rusqlite::Connection::open(database(folder))
                    .unwrap()
                    .execute(insert, values)
                    .unwrap();
            }
            Self::Redis(redis) => {
                redis.run::<()>(&[
                    "SET",
                    &format!("tictactoe:game:{id}"),
                    &String::from_utf8_lossy(record),
                ]);
            }
        }
    }
}

fn key(id: &str) -> [u8; 16] {
    uuid::Uuid::parse_str(id).unwrap().into_bytes()
}

fn database(folder: &TempDir) -> PathBuf {
    folder.path().join("games.db")
}

/// Every change is refused within two seconds, and the probes tell the truth.
fn assert_unavailable(server: &Server, games: &[Game]) {
    race(22, |racer| {
        let started = Instant::now();
        let answer = match racer {
            0 => server.get("/readyz"),
            1 => server.send("POST", "/v1/games", ""),
            _ => games[racer % games.len()].play(8),
        };
        answer.refused("store_unavailable");
        assert!(started.elapsed() < Duration::from_secs(2));
    });
    server.get("/healthz").ok();
    assert!(server.metric("store_errors_total") >= 22);
}

/// Makes each function of a suite a test on each of the stores named.
macro_rules! run_on {
    ($($(#[$reason:meta])? $store:ident),+: $tests:tt) => {
        $(crate::stores::run_on!(@ $(#[$reason])? $store $tests);)+
    };
    (@ #[$reason:meta] $store:ident [$($test:ident),+ $(,)?]) => {
        mod $store {
            $(#[test] #[$reason] fn $test() { super::$test(&super::Store::$store()) })+
        }
    };
    (@ $store:ident [$($test:ident),+ $(,)?]) => {
        mod $store {
            $(#[test] fn $test() { super::$test(&super::Store::$store()) })+
        }
    };
}
use run_on;
