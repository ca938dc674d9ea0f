//! How requests share a connection, and what one client can make the server hold. The other
//! addresses are those of Linux's loopback.

use std::{
    io::{Read, Write, read_to_string},
    net::{SocketAddr, TcpStream},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use socket2::{Domain, Socket, Type};

use crate::support::*;

const PROBE: &str = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";
const CLOSE: &str = "Connection: close\r\n";
const CHUNKED: &str = "POST /v1/games HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n";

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
        connection.write_all(PROBE.as_bytes()).unwrap();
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
fn a_client_that_sends_its_head_and_its_body_apart_reads_the_whole_429() {
    let flags = ["--connection-limit", "1", "--cors-origin", "https://example.com"];
    let server = Server::start(&flags);
    let _held = hold(1, &server);
    let refusals = race(200, |number| {
        let origin = ["https://example.com", "https://example.org"][number % 2];
        let request = create(&format!("Origin: {origin}\r\n"), "{}");
        let mut connection = connect_from([127, 0, 0, 2], &server);
        connection.write_all(request.strip_suffix("{}").unwrap().as_bytes()).unwrap();
        connection.peek(&mut [0]).unwrap();
        connection.write_all(b"{}").unwrap();
        read_to_string(connection).unwrap()
    });
    for (number, refusal) in refusals.iter().enumerate() {
        for part in ["HTTP/1.1 429", "\ndate: ", "\nretry-after: 1", r#""code":"rate_limited""#] {
            assert!(refusal.contains(part), "{refusal}");
        }
        assert_eq!(
            refusal.contains("allow-origin: https://example."),
            number % 2 == 0,
            "{refusal}"
        );
    }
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
    let _silent: Vec<_> = (0..120).map(|_| connect_from([127, 0, 0, 2], &server)).collect();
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

/// The statuses of the responses that come before the server closes the connection.
fn statuses(connection: TcpStream) -> Vec<u16> {
    let text = read_to_string(connection).unwrap();
    text.split("HTTP/1.1 ").skip(1).map(|rest| rest[..3].parse().unwrap()).collect()
}

fn create(headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "POST /v1/games HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
    )
}

#[test]
fn a_pipelined_request_has_no_say_in_the_response_before_it() {
    let server = Server::start(&[]);
    let head = "HEAD /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";
    let responses = read_to_string(server.raw(&(create("", "{}") + head))).unwrap();
    let (first, second) = responses.split_once("HTTP/1.1 200").unwrap();
    assert!(first.contains("legal_moves") && !first.contains("connection:"), "{first}");
    assert!(second.contains("connection: close") && second.ends_with("\r\n\r\n"), "{second}");
}

#[test]
fn a_request_that_arrives_in_two_parts_is_served_wherever_it_is_cut() {
    let server = Server::start(&[]);
    let second = create(CLOSE, "{}");
    for cut in 0..second.len() {
        let mut connection = server.raw(&(create("", "{}") + &second[..cut]));
        connection.peek(&mut [0]).unwrap();
        connection.write_all(&second.as_bytes()[cut..]).unwrap();
        assert_eq!(statuses(connection), [201, 201], "cut at {cut}");
    }
}

#[test]
fn nothing_is_applied_after_a_response_that_says_close() {
    let server = Server::start(&[]);
    let bad_chunk = format!("{CHUNKED}zz\r\n");
    for (last, status) in [
        (create(CLOSE, "{}"), 201),
        (create("", &" ".repeat(20_000)), 413),
        (bad_chunk, 400),
        ("nonsense\r\n\r\n".into(), 400),
    ] {
        assert_eq!(statuses(server.raw(&(last + &create("", "{}").repeat(20)))), [status]);
    }
    assert_eq!(server.metric("live_games"), 1);
}

#[test]
fn an_offer_to_upgrade_is_ignored_and_keeps_the_connection() {
    let server = Server::start(&[]);
    let offer = create("Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n", "{}");
    let mut connection = server.raw(&offer);
    connection.peek(&mut [0]).unwrap();
    connection.write_all((offer + &create(CLOSE, "")).as_bytes()).unwrap();
    assert_eq!(statuses(connection), [201; 3]);
}

#[test]
fn a_stream_that_cannot_come_in_chunks_comes_bare_and_ends_with_its_connection() {
    let server = Server::start(&[]);
    for rest_of_head in [
        "HTTP/1.0\r\n",
        "HTTP/1.0\r\nConnection: keep-alive\r\n",
        "HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
    ] {
        let game = server.local();
        let connection = server.raw(&format!("GET {}/events {rest_of_head}\r\n", game.path));
        eventually("an event comes", || connection.peek(&mut [0; 4096]).unwrap() > 500);
        game.delete().ok();
        let response = read_to_string(connection).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        assert!(!head.contains("chunked") && !head.contains("keep-alive"), "{head}");
        assert!(body.starts_with("event: game\n"), "{body}");
        assert!(body.ends_with("}\n\nevent: gone\ndata: {}\n\n"), "{body}");
    }
}

#[test]
fn other_responses_keep_an_http_10_connection_and_end_one_that_asked_for_a_websocket() {
    let server = Server::start(&[]);
    let kept = "GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n";
    let responses = read_to_string(server.raw(&format!("{kept}GET /healthz HTTP/1.0\r\n\r\n")));
    assert_eq!(responses.unwrap().matches("HTTP/1.0 200").count(), 2);
    let offer = create("Connection: Upgrade\r\nUpgrade: websocket\r\n", "");
    assert_eq!(statuses(server.raw(&offer)), [201]);
}

#[test]
#[ignore = "needs IPv6"]
fn the_unspecified_ipv6_address_takes_ipv4_too() {
    let server = Server::start(&["--host", "::"]);
    let game = server.local();
    let over_ipv4 = Client::new(SocketAddr::from(([127, 0, 0, 1], server.address.port())));
    game.via(&over_ipv4).play(0).ok();
}

#[test]
fn a_body_may_have_1024_chunks_and_16_kib_in_them() {
    let server = Server::start(&[]);
    for (chunks, size, expected) in
        [(1024, 1, &[201, 201][..]), (1024, 16, &[201, 201]), (964, 17, &[413]), (1100, 1, &[400])]
    {
        let chunk = format!("{size:x}\r\n{}\r\n", " ".repeat(size));
        let request = format!("{CHUNKED}{}0\r\n\r\n", chunk.repeat(chunks));
        assert_eq!(statuses(server.raw(&(request + &create(CLOSE, "")))), expected);
    }
}

/// Sends `text` a byte at a time, until it ends or there is a response.
fn trickle(server: &Server, text: &str) -> String {
    let mut connection = server.raw("");
    connection.set_nodelay(true).unwrap();
    connection.set_nonblocking(true).unwrap();
    for byte in text.bytes() {
        connection.write_all(&[byte]).unwrap();
        thread::sleep(Duration::from_micros(200));
        if connection.peek(&mut [0]).is_ok() {
            break;
        }
    }
    connection.set_nonblocking(false).unwrap();
    read_to_string(connection).unwrap()
}

#[test]
fn an_ordinary_request_may_come_byte_by_byte_and_a_large_one_may_not() {
    let server = Server::start(&[]);
    let ordinary = create(CLOSE, r#"{"rows":4}"#);
    for request in [ordinary.replace("\r\n", "\n"), format!("\r\n{ordinary}")] {
        assert!(trickle(&server, &request).contains(r#""cols":4"#), "{request}");
    }
    let padding = " ".repeat(16_000);
    for request in [create(&format!("A: {padding}a\r\n"), ""), create("", &padding)] {
        let response = trickle(&server, &request);
        assert!(response.contains("more than 512 pieces"), "{response}");
    }
}

#[test]
fn the_parts_of_a_head_that_are_read_have_limits_of_their_own() {
    let server = Server::start(&[]);
    let game = server.local();
    let respond = |target: &str, headers: &str| {
        let head = format!("GET {target} HTTP/1.1\r\nHost: test\r\n{CLOSE}{headers}\r\n");
        read_to_string(server.raw(&head)).unwrap()
    };
    for excess in [0, 1] {
        let text = |kib: usize| "a".repeat((kib << 10) + excess);
        let mut responses = vec![
            (respond(&format!("/{}", &text(1)[1..]), ""), "The path is over 1 KiB.".to_owned()),
            (respond(&format!("/?{}", text(8)), ""), "The query string is over 8 KiB.".into()),
        ];
        for name in ["accept", "accept-encoding", "if-match", "if-none-match", "x-forwarded-for"] {
            let lines = format!("{name}: {}\r\n{name}: {}\r\n", text(1), "a".repeat(1024));
            let limit = format!("The `{name}` header is over 2 KiB.");
            responses.push((respond(&game.path, &lines), limit));
        }
        for (response, limit) in responses {
            assert_eq!(response.contains(&limit), excess == 1, "{limit} {response}");
        }
    }
    let from_a_page = respond(&format!("/?{}", "a".repeat(9000)), "Origin: https://a.example\r\n");
    assert!(from_a_page.contains("access-control-allow-origin"), "{from_a_page}");
}

#[test]
fn a_client_that_is_still_sending_can_read_why_it_was_refused() {
    let server = Server::start(&[]);
    let body = " ".repeat(1 << 20);
    race(5, |case| {
        let (headers, cause) = [
            (
                "Content-Type: application/json\r\n".repeat(2),
                "`Content-Type` and `Content-Length` at most once",
            ),
            ("Content-Length: 2\r\n".into(), "`Content-Type` and `Content-Length` at most once"),
            ("Not a name: a\r\n".into(), r#""code":"bad_request""#),
            ("A: a\r\n".repeat(100), "more than 96 headers"),
            (String::new(), r#""code":"body_too_large""#),
        ][case]
            .clone();
        let request = create(&headers, &body);
        let mut connection = server.raw(request.strip_suffix(&body).unwrap());
        connection.peek(&mut [0]).unwrap();
        thread::sleep(Duration::from_millis(1200));
        connection.write_all(body.as_bytes()).unwrap();
        let response = read_to_string(connection).unwrap();
        assert!(response.contains(cause), "{response}");
    });
}

#[test]
fn empty_lines_cannot_keep_a_connection_busy() {
    let server = Server::start(&[]);
    let after = |lines: usize| PROBE.to_owned() + &"\r\n".repeat(lines) + &create(CLOSE, "");
    assert_eq!(statuses(server.raw(&after(8))), [200, 201]);
    assert_eq!(statuses(server.raw(&after(9))), [200]);
    assert_eq!(statuses(server.raw(&"\r\n".repeat(9))), [400]);
}

/// The server is stopped while the requests arrive, so the order of its log is its own choice.
#[test]
fn a_flood_waits_behind_itself_and_not_in_front_of_another_client() {
    let request = |client: &str, id: &str| {
        PROBE.replace("Host", &format!("X-Forwarded-For: {client}\r\nX-Request-Id: {id}\r\nHost"))
    };
    for (connections, each, other_peer, flags) in
        [(200, 2, 1, &[][..]), (10, 40, 1, &[]), (200, 2, 2, &["--trusted-proxy", "127.0.0.2"])]
    {
        let server = Server::start(&[&["--workers", "1"], flags].concat());
        let mut flood = hold(connections, &server);
        let mut other = connect_from([127, 0, 0, other_peer], &server);
        other.write_all(request("192.0.2.2", "ready").as_bytes()).unwrap();
        server.log_with("request_id=ready");

        server.signal(Signal::STOP);
        for connection in &mut flood {
            connection.write_all(request("192.0.2.1", "flood").repeat(each).as_bytes()).unwrap();
        }
        other.write_all(request("192.0.2.2", "other").as_bytes()).unwrap();
        server.signal(Signal::CONT);

        let log = server.log_with("request_id=other");
        let ahead = log.split("request_id=other").next().unwrap().matches("=flood").count();
        assert!(ahead < 100, "{ahead} of 400 requests from {connections} connections came first");
        eventually("the flood is served", || server.log_with("").matches("=flood").count() == 400);
    }
}

#[test]
fn a_head_may_have_48_kib_and_96_headers_whatever_came_before_it() {
    let server = Server::start(&[]);
    let of_size = |bytes: usize| {
        let padding = "a".repeat(bytes - create(&format!("{CLOSE}A: \r\n"), "").len());
        create(&format!("{CLOSE}A: {padding}\r\n"), "")
    };
    let with_headers =
        |count: usize| create(&(CLOSE.to_owned() + &"A: a\r\n".repeat(count - 3)), "");
    for (head, status) in [
        (of_size(48 << 10), 201),
        (of_size((48 << 10) + 1), 431),
        (of_size(1 << 20), 431),
        (with_headers(96), 201),
        (with_headers(97), 431),
    ] {
        assert_eq!(statuses(server.raw(&head)), [status]);
        assert_eq!(statuses(server.raw(&(create("", &" ".repeat(12_000)) + &head))), [201, status]);
    }
    server.send("POST", "/v1/games", " ".repeat(1 << 20)).refused("body_too_large");
}

#[test]
fn an_idle_connection_is_closed_in_silence_after_the_keep_alive() {
    let server = Server::start(&["--keep-alive", "1s"]);
    let started = Instant::now();
    assert_eq!(statuses(server.raw(&format!("{PROBE}\r\n"))), [200]);
    assert!(started.elapsed() >= Duration::from_secs(1));
}

#[test]
#[ignore = "slow: waits 7 s"]
fn only_an_unfinished_head_gets_a_408() {
    let server = Server::start(&["--keep-alive", "1s"]);
    let game = server.local();
    let poll = format!("GET {}?after=1&wait=6 HTTP/1.1\r\nHost: test\r\n\r\n", game.path);
    let stream =
        server.raw(&format!("GET {}/events HTTP/1.1\r\nHost: test\r\n\r\n\r\n", game.path));
    let cases = [
        (String::new(), vec![408]),
        (format!("{PROBE}GET /"), vec![200, 408]),
        (format!("{poll}\r\n"), vec![200]),
        (poll + &PROBE.repeat(10), vec![200; 11]),
    ];
    for (connection, expected) in cases.map(|(text, expected)| (server.raw(&text), expected)) {
        assert_eq!(statuses(connection), expected);
    }
    game.delete().ok();
    let events = read_to_string(stream).unwrap();
    assert!(events.contains("event: gone") && !events.contains("HTTP/1.1 408"), "{events}");
}
