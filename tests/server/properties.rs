mod boards;
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod hostile;
mod move_lists;

use std::io::read_to_string;

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::*;

const FIELDS: [&str; 19] = [
    "cell",
    "row",
    "col",
    "mark",
    "mode",
    "player",
    "first",
    "difficulty",
    "seed",
    "rows",
    "cols",
    "win_length",
    "board",
    "previous",
    "moves",
    "turn",
    "limit",
    "name",
    "move_seconds",
];

fn check<S: Strategy>(cases: u32, strategy: &S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

fn json_value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-2..5).prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        select(&["X", "o", "", "local", "online", "easy", "3"]).prop_map(Value::from),
        "[XO./]{8,12}|[XO .|/,0-9-]{5,30}|.{0,50}".prop_map(Value::from),
    ];
    scalar.prop_recursive(2, 12, 9, |inner| vec(inner, 0..10).prop_map(Value::from))
}

/// Random bytes, objects with real field names, and such objects with one byte damaged.
fn body() -> impl Strategy<Value = Vec<u8>> {
    let object = || {
        vec((select(&FIELDS), json_value()), 0..3)
            .prop_map(|fields| Value::from_iter(fields).to_string().into_bytes())
    };
    let damaged = (object(), any::<usize>(), any::<u8>()).prop_map(|(mut bytes, place, byte)| {
        let place = place % bytes.len();
        bytes[place] = byte;
        bytes
    });
    prop_oneof![1 => vec(any::<u8>(), 0..40), 4 => object(), 2 => damaged]
}

#[test]
fn no_body_gives_a_server_error_or_an_impossible_game() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    check(600, &body(), |body| {
        let game = server.create(&json!({}));
        for answer in [
            server.send("POST", "/v1/games", &body),
            server.send("POST", "/v1/analysis", &body),
            game.send("restart", &body),
            game.send("moves", &body),
        ] {
            assert!(answer.status < 500, "{}", answer.text);
        }
        oracle::assert_possible(&game.read());
    });
}

#[test]
fn no_header_gives_a_server_error() {
    let server = Server::start(&["--rate-limit", "0", "--trusted-proxy", "127.0.0.1"]);
    let (game, _) = server.online();
    let names = &[
        "Accept",
        "If-Match",
        "If-None-Match",
        "Authorization",
        "Origin",
        "X-Forwarded-For",
        "X-Request-Id",
    ];
    check(400, &(select(names), "(Bearer |text/|W/\")?[ -~é]{0,40}"), |(name, value)| {
        for (method, route, body) in [("GET", "", ""), ("POST", "/moves", r#"{"cell":0}"#)] {
            let (path, length) = (&game.path, body.len());
            let head =
                format!("{method} {path}{route} HTTP/1.1\r\nHost: test\r\nConnection: close");
            let request =
                format!("{head}\r\n{name}: {value}\r\nContent-Length: {length}\r\n\r\n{body}");
            let answer = read_to_string(server.raw(&request)).unwrap();
            assert!(
                answer.contains("x-request-id") && !answer.starts_with("HTTP/1.1 5"),
                "{answer}"
            );
        }
    });
}

#[test]
fn no_input_that_is_made_to_trouble_a_reader_gives_a_server_error() {
    let server = Server::start(&[
        "--rate-limit",
        "0",
        "--create-limit",
        "0",
        "--trusted-proxy",
        "127.0.0.1",
    ]);
    let game = server.local();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for reader in &hostile::READERS {
        let mut inputs: Vec<_> = reader.seeds().collect();
        inputs.extend((0..150).map(|_| reader.random(&mut dice)));
        for index in 0..50 {
            inputs.push(reader.mutate(&inputs[index % 5], &mut dice));
        }
        let mut sent = 0;
        for input in &inputs {
            let Some(request) = reader.request(input, &game.path) else { continue };
            let request = request.replacen("\r\n", "\r\nConnection: close\r\n", 1);
            let answer = read_to_string(server.raw(&request)).unwrap();
            let status = answer.split(' ').nth(1).unwrap_or_default();
            assert!(("200".."500").contains(&status), "{}: {input}: {answer}", reader.name);
            sent += 1;
        }
        assert!(sent > 100, "{}: only {sent} inputs were small enough", reader.name);
    }
    assert_has!(game.read(), {"version": 1});
}

#[test]
fn no_sequence_of_requests_gives_an_impossible_game_and_no_refusal_changes_one() {
    let server = Server::start(&["--rate-limit", "0"]);
    let action = prop_oneof![
        12 => (-1..10, option::weighted(0.2, select(&["X", "O"])))
            .prop_map(|(cell, mark)| ("moves", json!({"cell": cell, "mark": mark}))),
        3 => select(&["undo", "resign", "restart", "join"]).prop_map(|action| (action, json!({}))),
    ];
    let options = select(vec![
        json!({"difficulty": "easy", "seed": 1}),
        json!({"first": "O", "seed": 2}),
        json!({"mode": "local"}),
        json!({"mode": "online"}),
    ]);
    check(100, &(options, vec((any::<bool>(), action), 0..60)), |(options, steps)| {
        let host = server.create(&options);
        let guest =
            host.unseated(&server).with("Authorization", &format!("Bearer {}", "g".repeat(32)));
        let mut before = host.read();
        for (by_host, (action, body)) in steps {
            let answer = if by_host { &host } else { &guest }.send(action, body.to_string());
            let after = host.read();
            oracle::assert_possible(&after);
            assert!(answer.status < 500, "{}", answer.text);
            if after != before {
                assert_eq!(answer.status, 200);
                assert_eq!(after["version"], before["version"].as_u64().unwrap() + 1);
                assert_has!(answer.json, after);
            }
            before = after;
        }
    });
}
