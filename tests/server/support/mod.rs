mod client;
mod distance;
mod game;
pub mod oracle;
mod redis;
mod server;
mod spec;
mod stream;

use std::{
    fs,
    net::TcpListener,
    sync::Barrier,
    thread,
    time::{Duration, Instant},
};

pub use client::{Answer, Client};
pub use game::Game;
use jiff::Timestamp;
pub use redis::Redis;
pub use rustix::process::Signal;
pub use serde_json::{Value, json};
pub use server::{Process, Server, address_in, command, refusal};
pub use spec::SPEC;
pub use stream::{Frame, Stream};

/// How long a test waits for what must happen. It is generous, because it guards against a hang and
/// measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(20);

#[track_caller]
pub fn eventually(what: &str, condition: impl FnMut() -> bool) {
    within(PATIENCE, what, condition);
}

#[track_caller]
pub fn within(limit: Duration, what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < limit, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn time_in(field: &Value) -> Timestamp {
    field.as_str().unwrap().parse().unwrap()
}

pub fn sleep_until(time: Timestamp) {
    thread::sleep(time.duration_since(Timestamp::now()).try_into().unwrap_or_default());
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// The one code block of docs/deploying.md that has this text.
#[track_caller]
pub fn recipe(text: &str) -> String {
    let page = fs::read_to_string("docs/deploying.md").unwrap();
    let blocks: Vec<_> =
        page.split("```").skip(1).step_by(2).filter(|block| block.contains(text)).collect();
    assert_eq!(blocks.len(), 1, "{text}");
    blocks[0].split_once('\n').unwrap().1.into()
}

/// Runs `racer` on `count` threads that start together.
pub fn race<T: Send>(count: usize, racer: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = Barrier::new(count);
    let run = |number| {
        start.wait();
        racer(number)
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|number| scope.spawn(move || run(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Counts answers by their error code, or as `ok`.
pub fn tally(answers: &[Answer]) -> Value {
    let mut counts = json!({});
    for answer in answers {
        let count = &mut counts[answer.json["code"].as_str().unwrap_or("ok")];
        *count = json!(count.as_u64().unwrap_or(0) + 1);
    }
    counts
}

/// Asserts that `actual` has these fields with these values. It may have others.
macro_rules! assert_has {
    ($actual:expr, $($expected:tt)+) => {{
        let actual: serde_json::Value = $actual.clone();
        for (name, expected) in serde_json::json!($($expected)+).as_object().unwrap() {
            assert_eq!(actual.get(name), Some(expected), "`{name}` in {actual}");
        }
    }};
}
pub(crate) use assert_has;
