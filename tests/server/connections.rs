//! What one client can make the server hold. The other addresses are those of Linux's loopback.

use std::{
    io::{Read, Write, read_to_string},
    net::{SocketAddr, TcpStream},
    process::Command,
    time::Duration,
};

use socket2::{Domain, Socket, Type};

use crate::support::*;

const PROBE: &str = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";

fn connect_from(address: [u8; 4], server: &Server) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_send_buffer_size(4096).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.bind(&SocketAddr::from((address, 0)).into()).unwrap();
    socket.connect(&server.address.into()).unwrap();
    socket.into()
}

/// Opens `count` connections from one address, and returns those that were served.
fn hold(count: usize, server: &Server) -> Vec<TcpStream> {
    let open = |_| {
        let (mut connection, mut status) = (connect_from([127, 0, 0, 2], server), [0; 12]);
        // A refusal may have closed it already.
        connection.write_all(PROBE.as_bytes()).ok();
        connection.read_exact(&mut status).unwrap();
        assert!([b"HTTP/1.1 200", b"HTTP/1.1 429"].contains(&&status));
        status.ends_with(b"200").then_some(connection)
    };
    (0..count).filter_map(open).collect()
}

#[test]
fn one_address_gets_only_its_share_of_connections_and_another_plays_on() {
    let server = Server::start(&["--connection-limit", "5"]);
    let held = hold(8, &server);
    assert_eq!(held.len(), 5);
    let refusal = read_to_string(connect_from([127, 0, 0, 2], &server)).unwrap();
    assert!(refusal.contains(r#""code":"rate_limited""#), "{refusal}");
    server.local().play(0).ok();
    assert_eq!(server.metric(r#"refusals_total{code="rate_limited"}"#), 4);
    server.log_with("--connection-limit");
    drop(held);
    eventually("the places are given back", || hold(5, &server).len() == 5);
}

#[test]
fn the_limit_leaves_room_for_the_streams_and_spares_a_trusted_proxy() {
    for (flags, served) in [
        (&[][..], 201),
        (&["--connection-limit", "0"], 210),
        (&["--trusted-proxy", "127.0.0.2"], 210),
    ] {
        let server = Server::start(&[&["--stream-limit", "1"], flags].concat());
        assert_eq!(hold(210, &server).len(), served, "{flags:?}");
    }
}

#[test]
fn one_address_cannot_use_up_a_small_allowance_of_descriptors() {
    let limited = ["-c", r#"ulimit -n 100; exec "$0" --port 0 --workers 1"#];
    let server =
        Server::spawn(Command::new("sh").args(limited).arg(env!("CARGO_BIN_EXE_tictactoe")));
    let held = hold(120, &server);
    assert_eq!(held.len(), 50);
    server.local().play(0).ok();
}

#[test]
fn pipelined_requests_are_taken_only_as_fast_as_their_responses_are() {
    let server = Server::start(&["--rate-limit", "0"]);
    let events = format!("GET {}/events HTTP/1.1\r\nHost: test\r\n\r\n", server.local().path);
    let spec = "GET /openapi.json HTTP/1.1\r\nHost: test\r\n\r\n";
    for first in [spec, &events] {
        let mut connection = connect_from([127, 0, 0, 1], &server);
        connection.set_write_timeout(Some(Duration::from_millis(500))).unwrap();
        connection.write_all(first.as_bytes()).unwrap();
        let taken =
            (0..10_000).take_while(|_| connection.write_all(spec.as_bytes()).is_ok()).count();
        assert!(taken * spec.len() < 64 << 10, "{taken} requests were taken");
    }
}

#[test]
fn a_long_pipeline_that_is_read_gets_every_response() {
    let server = Server::start(&[]);
    let wait = format!("GET {}?after=1&wait=1 HTTP/1.1\r\nHost: test\r\n\r\n", server.local().path);
    let pair = "GET /openapi.json HTTP/1.1\r\nHost: test\r\n\r\n\
                POST /v1/games HTTP/1.1\r\nHost: test\r\nContent-Length: 4\r\n\r\n{\n\n}";
    let last = "GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";
    let responses = read_to_string(server.raw(&(wait + &pair.repeat(100) + last))).unwrap();
    assert_eq!(responses.matches("HTTP/1.1 200").count(), 102);
    assert_eq!(responses.matches("HTTP/1.1 201").count(), 100);
}

#[test]
fn a_head_may_have_32_kib_and_a_larger_head_or_body_is_told_so() {
    let server = Server::start(&[]);
    let padded = server.with("Cookie", &"a".repeat(31 << 10));
    for _ in 0..3 {
        padded.send("POST", "/v1/games", " ".repeat(16 << 10)).ok();
    }
    let mut status = [0; 12];
    let head = format!("GET / HTTP/1.1\r\nHost: test\r\nCookie: {}", "a".repeat(50 << 10));
    server.raw(&head).read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
    server.send("POST", "/v1/games", " ".repeat(1 << 20)).refused("body_too_large");
}

#[test]
#[ignore = "slow: waits 5 s"]
fn a_silent_connection_gets_a_408() {
    let server = Server::start(&[]);
    assert!(read_to_string(server.raw("")).unwrap().starts_with("HTTP/1.1 408"));
}
