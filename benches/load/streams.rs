use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    time::Instant,
};

use ureq::Agent;

use crate::{percentile, server::Server};

const STREAMS: usize = 10_000;

pub fn run() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    for watchers in [2, 1000] {
        measure(watchers);
    }
}

/// Times a move from just before it is sent until the last of its game's watchers has read it.
fn measure(watchers: usize) {
    let (server, agent) = (Server::start(&[]), Agent::new_with_defaults());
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

fn watch(server: &Server, game: &str) -> BufReader<TcpStream> {
    let mut connection = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    connection
        .write_all(format!("GET {game}/events HTTP/1.1\r\nHost: bench\r\n\r\n").as_bytes())
        .unwrap();
    let mut stream = BufReader::new(connection);
    read_event(&mut stream);
    stream
}

fn read_event(stream: &mut BufReader<TcpStream>) {
    assert!(stream.lines().any(|line| line.unwrap().starts_with("data: ")));
}
