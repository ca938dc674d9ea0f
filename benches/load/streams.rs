//! What a stream costs, and how fast a move reaches its watchers.

use std::{
    io::{BufRead, BufReader, Read, Write, copy, sink},
    net::TcpStream,
    time::Instant,
};

use ureq::Agent;

use crate::{
    percentile,
    server::{Server, number_after},
};

pub const STREAMS: usize = 10_000;

pub fn run() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    for watchers in [2, 1000] {
        measure(watchers);
    }
}

/// Times a move from just before it is sent until the last of its game's watchers has read it.
fn measure(watchers: usize) {
    let server = Server::start(&[]);
    let agent = Agent::new_with_defaults();
    let post = |path: &str, body: &str| {
        let mut response = agent.post(server.url(path)).send(body).unwrap();
        response.body_mut().read_to_vec().unwrap();
        response
    };
    let create = |_| {
        post("/v1/games", r#"{"mode":"local"}"#).headers()["location"].to_str().unwrap().to_owned()
    };
    let games: Vec<String> = (0..STREAMS / watchers).map(create).collect();

    let before = server.resident_bytes();
    let mut audiences: Vec<Vec<BufReader<TcpStream>>> =
        games.iter().map(|game| (0..watchers).map(|_| watch(&server, game)).collect()).collect();

    let mut millis: Vec<f64> = Vec::new();
    for cell in 0..5 {
        for (game, audience) in games.iter().zip(&mut audiences) {
            let started = Instant::now();
            post(&format!("{game}/moves"), &format!(r#"{{"cell":{cell}}}"#));
            audience.iter_mut().for_each(read_event);
            millis.push(started.elapsed().as_secs_f64() * 1e3);
        }
    }
    let kilobytes = (server.resident_bytes() - before) / STREAMS as f64 / 1e3;
    let p99 = percentile(millis, 99);
    println!(
        "  {watchers} watchers a game: {kilobytes:.1} KB a stream, p99 {p99:.2} ms to the last watcher"
    );
}

/// The connection fetches the page first, since a browser's or a proxy's has been used before.
pub fn watch(server: &Server, game: &str) -> BufReader<TcpStream> {
    let mut connection = BufReader::new(TcpStream::connect(("127.0.0.1", server.port)).unwrap());
    let length = number_after(&get(&mut connection, "/"), "content-length:");
    copy(&mut connection.by_ref().take(length), &mut sink()).unwrap();
    get(&mut connection, &format!("{game}/events"));
    read_event(&mut connection);
    connection
}

/// Returns the response's head, and leaves its body unread.
fn get(connection: &mut BufReader<TcpStream>, path: &str) -> String {
    let request = format!("GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n");
    connection.get_mut().write_all(request.as_bytes()).unwrap();
    let mut head = String::new();
    while connection.read_line(&mut head).unwrap() > "\r\n".len() {}
    assert!(head.starts_with("HTTP/1.1 200"), "{head}");
    head
}

fn read_event(stream: &mut BufReader<TcpStream>) {
    assert!(stream.lines().any(|line| line.unwrap().starts_with("data: ")));
}
