use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::support::*;

#[test]
fn each_request_is_one_event_with_no_secret_in_it() {
    let server = Server::spawn(command(&["--log-format", "json"]).env("RUST_LOG", "trace"));
    let (host, guest) = server.online();
    let token = guest.start["seat"]["token"].as_str().unwrap();
    server.get(&format!("/{}?token={token}", host.id()));
    host.with("X-Request-Id", "the-last-one").play(0).ok();

    let log = server.log_with("the-last-one");
    for secret in [
        host.id(),
        &host.id().replace('-', ""),
        token,
        host.start["seat"]["token"].as_str().unwrap(),
    ] {
        assert!(!log.contains(secret), "{log}");
    }
    let events = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let requests: Vec<_> = events.filter(|event| event["request_id"].is_string()).collect();
    assert_eq!(requests.len(), 4);
    assert_has!(requests[3], {
        "method": "POST", "route": "/v1/games/{id}/moves", "status": 200,
        "game": host.id()[..8], "client": "127.0.0.1", "request_id": "the-last-one",
    });
}

#[test]
fn only_a_sane_request_id_is_kept() {
    let server = Server::start(&[]);
    let answered = |id: &str| {
        server.with("X-Request-Id", id).get("/healthz").header("X-Request-Id").to_owned()
    };
    assert_eq!(answered("trace:1-a_b"), "trace:1-a_b");
    for id in ["", "a status=500", "\"", &"a".repeat(129)] {
        let own = answered(id);
        assert!(own.len() == 16 && own != answered(id), "{own}");
        server.log_with(&format!("request_id={own}"));
    }
}

#[test]
fn a_request_for_no_path_has_an_id_too() {
    let server = Server::start(&[]);
    let request =
        "OPTIONS * HTTP/1.1\r\nHost: test\r\nX-Request-Id: star\r\nConnection: close\r\n\r\n";
    assert!(std::io::read_to_string(server.raw(request)).unwrap().contains("x-request-id: star"));
}

#[test]
fn a_request_whose_client_left_is_logged_too() {
    let server = Server::start(&[]);
    let head = "POST /v1/games HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n";
    let connection = server.raw(head);
    connection.peek(&mut [0]).unwrap();
    drop(connection);
    assert!(server.log_with("route=/v1/games ").contains("status=499"));
}

#[test]
fn a_round_that_ends_again_after_an_undo_is_counted_once() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "moves": [0, 3, 1, 4]}));
    for _ in 0..3 {
        game.play(2).ok();
        game.ask("undo").ok();
    }
    let x_won = r#"finished_games_total{mode="local",result="x_won",ended_by="line"}"#;
    assert_eq!(server.metric(x_won), 1);
    game.ask("restart").ok();
    game.play_all(&[0, 3, 1, 4, 2]);
    assert_eq!(server.metric(x_won), 2);
}

#[test]
fn a_cap_that_refuses_is_counted_and_warned_of_once() {
    let server = Server::start(&["--max-games", "1"]);
    server.local().play(9).refused("cell_out_of_range");
    for _ in 0..3 {
        server.send("POST", "/v1/games", "").refused("at_capacity");
    }
    assert_eq!(server.metric(r#"refusals_total{code="at_capacity"}"#), 3);
    assert_eq!(server.metric(r#"refusals_total{code="cell_out_of_range"}"#), 1);
    let log = server.log_with("route=/metrics");
    let warnings: Vec<_> = log.lines().filter(|line| line.contains("WARN")).collect();
    assert!(matches!(warnings[..], [only] if only.contains("--max-games")), "{log}");
}

#[test]
fn metrics_count_by_pattern_so_that_no_client_can_add_labels() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    game.play_all(&[0, 1, 3]);
    let (host, guest) = server.online();
    host.ask("resign").ok();
    guest.ask("restart").ok();
    server.send("BREW", "/coffee", "");

    let moves = r#"{method="POST",route="/v1/games/{id}/moves",status="200"}"#;
    for (series, value) in [
        (&*format!("http_requests_total{moves}"), 3),
        (&format!("http_request_duration_seconds_count{moves}"), 3),
        (r#"http_requests_total{method="OTHER",route="/{unmatched}*",status="404"}"#, 1),
        (r#"finished_games_total{mode="computer",result="lose",ended_by="line"}"#, 1),
        (r#"finished_games_total{mode="online",result="o_won",ended_by="resignation"}"#, 1),
        ("live_games", 2),
    ] {
        assert_eq!(server.metric(series), value, "{series}");
    }
    let page = server.get("/metrics").text;
    assert!(["BREW", "coffee", game.id()].iter().all(|text| !page.contains(text)), "{page}");
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_metrics() {
    let server = Server::start(&[]);
    server.local().ask("resign").ok();
    server.get("/nowhere");
    let mut promtool = Command::new("promtool");
    let mut promtool =
        Process(promtool.args(["check", "metrics"]).stdin(Stdio::piped()).spawn().unwrap());
    promtool.0.stdin.take().unwrap().write_all(server.get("/metrics").text.as_bytes()).unwrap();
    assert!(promtool.wait().success());

    let scraped =
        server.with("Accept", "application/openmetrics-text;version=1.0.0").get("/metrics");
    assert!(scraped.header("Content-Type").starts_with("application/openmetrics-text"));
    assert!(scraped.text.contains("# TYPE tictactoe_http_requests counter"));
}

#[test]
#[ignore = "needs promtool"]
fn each_alert_of_the_manual_fires_for_its_trouble_alone_and_reads_what_the_server_reports() {
    let server = Server::start(&["--max-games", "1"]);
    let (host, _) = server.timed(1);
    host.play(4).ok();
    server.send("POST", "/v1/games", "").refused("at_capacity");
    eventually("a round is lost on time", || host.read()["ended_by"] == "timeout");
    let page = server.get("/metrics").text;
    let reported = |part: &str| {
        let line = page.lines().find(|line| !line.starts_with('#') && line.contains(part));
        line.expect(part).split(' ').next().unwrap()
    };
    let troubles = [
        ("TictactoeUnreachable", r#"up{job="tictactoe"}"#, "1x60", "0x60"),
        ("TictactoeStoreDown", reported("store_up"), "1x60", "0x60"),
        ("TictactoeRefusing", reported("at_capacity"), "5x60", "0+5x60"),
        ("TictactoeManyTimeouts", reported(r#"ended_by="timeout""#), "5x60", "0+5x60"),
    ];
    let rules = recipe("alert:");
    assert_eq!(rules.matches("- alert: ").count(), troubles.len());

    let case = |trouble: &str| {
        let series = troubles.map(|(alert, series, calm, troubled)| {
            json!({"series": series, "values": if alert == trouble { troubled } else { calm }})
        });
        let firing = json!({
            "expr": r#"count by (alertname) (ALERTS{alertstate="firing"})"#,
            "eval_time": "50m",
            "exp_samples": [{"labels": format!(r#"{{alertname="{trouble}"}}"#), "value": 1}],
        });
        json!({"interval": "1m", "input_series": series, "promql_expr_test": [firing]})
    };
    let cases =
        json!({"rule_files": ["rules.yml"], "tests": troubles.map(|(alert, ..)| case(alert))});
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("rules.yml"), rules).unwrap();
    fs::write(folder.path().join("cases.yml"), cases.to_string()).unwrap();
    for arguments in [["check", "rules", "rules.yml"], ["test", "rules", "cases.yml"]] {
        let ran = Command::new("promtool").args(arguments).current_dir(&folder).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    }
}

#[test]
fn a_log_line_names_the_refusal_the_new_game_and_the_wait_for_a_search() {
    let server = Server::start(&["--max-games", "1"]);
    let line_of = |request: &dyn Fn(Client) -> Answer| {
        let id = format!("{:x}", rand::random::<u64>());
        let answer = request(server.with("X-Request-Id", &id));
        let log = server.log_with(&id);
        (answer, log.lines().find(|line| line.contains(&id)).unwrap().to_owned())
    };
    let (created, line) = line_of(&|client| client.post("/v1/games", &json!({"rows": 4})));
    let id = created.json["id"].as_str().unwrap();
    assert!(line.contains(&format!(" game={} ", &id[..8])), "{line}");
    assert!(!line.contains("code=") && !line.contains("queued_micros="), "{line}");

    let play = |client: Client| client.post(&format!("/v1/games/{id}/moves"), &json!({"cell": 0}));
    assert!(line_of(&play).1.contains(" queued_micros="));
    assert!(line_of(&play).1.contains(" status=409 code=cell_occupied "));
    let (_, line) = line_of(&|client| client.post("/v1/games", &json!({})));
    assert!(line.contains(" status=503 code=at_capacity ") && !line.contains("game="), "{line}");
    let (_, line) = line_of(&|client| client.post("/v1/games", &json!({"id": id})));
    assert!(line.contains("code=game_exists") && line.contains(&id[..8]), "{line}");
}

#[test]
fn the_wait_of_a_long_poll_is_not_latency_even_if_its_client_leaves() {
    let server = Server::start(&[]);
    let game = server.local();
    let left = server.raw(&format!("GET {}?after=1 HTTP/1.1\r\nHost: test\r\n\r\n", game.path));
    game.get_at("?after=1&wait=3").ok();
    drop(left);
    server.log_with("status=499");
    for status in [200, 499] {
        let labels = format!(r#"method="GET",route="/v1/games/{{id}}",status="{status}",le="2.5""#);
        assert_eq!(server.metric(&format!("http_request_duration_seconds_bucket{{{labels}}}")), 1);
    }
}
