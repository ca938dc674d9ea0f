use std::{
    io::{BufRead, BufReader, Lines, read_to_string},
    os::{fd::OwnedFd, unix::net::UnixStream},
    process::Stdio,
};

use crate::support::*;

/// More than the waiting lines and those being written can hold, which is 1 MiB each.
const PROBES: u64 = 24_000;

/// A server whose log nobody reads, once it has dropped lines.
fn stalled(is_blocking: bool) -> (Process, Client, Lines<BufReader<UnixStream>>) {
    let (log, stdout) = UnixStream::pair().unwrap();
    stdout.set_nonblocking(!is_blocking).unwrap();
    log.set_read_timeout(Some(PATIENCE)).unwrap();
    let process = Process(command(&[]).stdout(OwnedFd::from(stdout)).spawn().unwrap());
    let mut lines = BufReader::new(log).lines();
    let client = Client::new(address_in(&lines.next().unwrap().unwrap()));
    let probes = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n".repeat(499)
        + "GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";
    for _ in 0..PROBES / 500 {
        assert_eq!(read_to_string(client.raw(&probes)).unwrap().matches("200 OK").count(), 500);
    }
    assert!(client.metric("dropped_log_lines_total") > 1000);
    (process, client, lines)
}

#[test]
fn a_stalled_log_holds_up_neither_games_nor_the_shutdown() {
    let (mut process, client, _unread) = stalled(true);
    client.local().play(0).ok();
    process.signal(Signal::TERM);
    assert_eq!(process.wait().code(), Some(0));
}

#[test]
fn a_log_that_flows_again_has_only_whole_lines_and_says_how_many_it_lost() {
    let whole =
        regex::Regex::new(r"^\S+Z INFO method=GET route=/healthz .* request_id=\w{16}$").unwrap();
    for is_blocking in [true, false] {
        let (_process, client, lines) = stalled(is_blocking);
        let dropped = client.metric("dropped_log_lines_total");
        let (mut kept, mut is_reported) = (0, false);
        for line in lines.map(Result::unwrap).filter(|line| !line.contains("route=/metrics")) {
            match line.split_once("did not take them total=") {
                Some((_, total)) => is_reported = total.parse::<u64>().unwrap() >= dropped,
                None if whole.is_match(&line) => kept += 1,
                None => panic!("{line}"),
            }
            // The first request for the metrics was dropped too.
            if is_reported && kept + dropped > PROBES {
                break;
            }
        }
        assert!(is_reported && kept + dropped == PROBES + 1, "{kept} + {dropped}");
    }
}

#[test]
fn the_first_line_gives_the_version_and_the_store_and_warnings_follow_it() {
    let environment = [
        ("TICTACTOE_STROE", "redis://:hunter2@127.0.0.1"),
        ("TICTACTOE_PORT", "tcp://192.0.2.1:80"),
        ("TICTACTOE_PORT_80_TCP_PROTO", "tcp"),
        ("TICTACTOE_SERVICE_HOST", "192.0.2.1"),
    ];
    let server = Server::spawn(command(&[]).envs(environment));
    server.get("/healthz");
    let log = server.log_with("/healthz");
    let [first, warning, _request] = log.lines().collect::<Vec<_>>()[..] else { panic!("{log}") };
    assert!(
        first.contains(env!("CARGO_PKG_VERSION")) && first.contains("a restart loses the games")
    );
    assert!(warning.contains("TICTACTOE_STROE") && warning.ends_with("mean TICTACTOE_STORE?"));
    assert!(!log.contains("hunter2"));
}

#[test]
fn rust_log_gives_the_level_that_was_meant() {
    let first_line = |filter: &str| {
        let mut command = command(&[]);
        command.env("RUST_LOG", filter).env("TICTACTOE_TYPO", "1").stdout(Stdio::piped());
        let mut process = Process(command.spawn().unwrap());
        BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    };
    for filter in ["warn", "WARN,", "tictactoe=Warn", "\"warn\""] {
        assert!(first_line(filter).contains("TICTACTOE_TYPO"), "{filter}");
    }
    for filter in ["info,", " INFO ", "", "tictactoe::request=off", "another_program=debug"] {
        assert!(first_line(filter).contains("listening on"), "{filter}");
    }
}

#[test]
fn an_unknown_level_is_named_and_mutes_nothing() {
    for filter in ["warning", "silent", "tictactoe=Warning", "tictactoe="] {
        let server = Server::spawn(command(&[]).env("RUST_LOG", filter));
        server.get("/healthz").ok();
        let log = server.log_with("route=/healthz");
        assert!(log.contains(&format!("RUST_LOG has {filter:?}, which is ignored")), "{log}");
    }
}
