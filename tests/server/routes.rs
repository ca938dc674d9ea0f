mod tools;

use std::fs;

use crate::support::*;

#[test]
fn the_committed_spec_is_what_the_code_gives() {
    let printed = command(&["openapi"]).output().unwrap();
    assert!(printed.status.success());
    assert!(printed.stdout == SPEC.as_bytes(), "run: cargo run -- openapi > openapi/openapi.json");
}

#[test]
fn the_served_spec_is_the_committed_one_in_compact_form_and_names_its_server() {
    let server = Server::start(&[]);
    let mut expected: Value = SPEC.parse().unwrap();
    for (client, url) in [
        (server.clone(), format!("http://{}", server.address)),
        (server.with("Host", r#"a"b"#), r#"http://a"b"#.into()),
        (server.with("X-Forwarded-For", "192.0.2.1"), "/".into()),
    ] {
        let answer = client.get("/openapi.json");
        expected["servers"] = json!([{"url": url}]);
        assert!(answer.json == expected, "{url}");
        assert!(
            answer.text.len() < 150_000 && !answer.text.contains('\n'),
            "{}",
            answer.text.len()
        );
    }
}

#[test]
fn each_error_response_is_written_once() {
    let spec: Value = SPEC.parse().unwrap();
    assert!(!spec["paths"].to_string().contains("application/problem+json"));
    assert!(spec["components"]["responses"]["Conflict"]["content"].is_object());
}

#[test]
fn the_spec_shows_a_won_game_with_its_winning_line() {
    let spec: Value = SPEC.parse().unwrap();
    let moved = &spec["paths"]["/v1/games/{id}/moves"]["post"]["responses"]["200"];
    let won =
        &moved["content"]["application/json"]["examples"]["Won, with the winning line"]["value"];
    oracle::assert_possible(won);
    assert_has!(won, {"result": "win", "ended_by": "line"});
}

#[test]
fn every_example_request_in_the_spec_is_accepted() {
    let server = Server::start(&[]);
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    let mut sent = 0;
    for (pattern, item) in spec["paths"].as_object().unwrap() {
        let examples =
            item["post"]["requestBody"]["content"]["application/json"]["examples"].as_object();
        for example in examples.into_iter().flat_map(serde_json::Map::values) {
            server
                .post(&pattern.replace("{id}", server.create(&json!({})).id()), &example["value"])
                .ok();
            sent += 1;
        }
    }
    assert_eq!(sent, 15);
}

#[test]
fn the_example_moves_work_in_order_on_the_first_example_game() {
    let server = Server::start(&[]);
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    // The spec's own order is the sorted one too.
    let examples = |path: &str| {
        let content = &spec["paths"][path]["post"]["requestBody"]["content"]["application/json"];
        content["examples"].as_object().unwrap().values().map(|example| example["value"].clone())
    };
    let game = server.create(&examples("/v1/games").next().unwrap());
    for example in examples("/v1/games/{id}/moves") {
        game.send("moves", example.to_string()).ok();
    }
    assert_has!(game.read(), {"version": 3});
    assert!(
        examples("/v1/games")
            .any(|game| game["mode"] == "online" && game["move_seconds"].is_null())
    );
}

#[test]
fn each_body_takes_exactly_the_fields_of_its_schema() {
    let server = Server::start(&[]);
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    let game = server.local().path;
    let bodies = [
        ("NewGame", "/v1/games".into()),
        ("AnalysisRequest", "/v1/analysis".into()),
        ("Move", format!("{game}/moves")),
        ("Join", format!("{game}/join")),
        ("Restart", format!("{game}/restart")),
    ];
    let fields =
        |schema: &str| spec["components"]["schemas"][schema]["properties"].as_object().unwrap();
    for (schema, path) in &bodies {
        for field in bodies.iter().flat_map(|(other, _)| fields(other).keys()) {
            // Known fields are read first, so the blame passes on only from one that is known.
            let blamed = server.send("POST", path, format!(r#"{{"{field}":null,"typo":1}}"#));
            let is_known = blamed.refused("invalid_request")["field"] == "typo";
            assert_eq!(is_known, fields(schema).contains_key(field), "{schema}.{field}");
        }
    }
}

#[test]
fn each_path_takes_exactly_the_methods_that_the_spec_gives_it() {
    let server = Server::start(&[]);
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    for (pattern, item) in spec["paths"].as_object().unwrap() {
        let answer = server.send("BREW", &pattern.replace("{id}", "x"), "");
        let allowed = answer.header("Allow").to_lowercase();
        let mut allowed: Vec<_> = allowed.split(", ").filter(|&method| method != "head").collect();
        allowed.sort_unstable();
        assert!(item.as_object().unwrap().keys().eq(&allowed), "{pattern}: {allowed:?}");
    }
}

#[test]
fn unknown_routes_and_games_are_told_apart() {
    let server = Server::start(&[]);
    for path in
        ["/games", "/v1/games//moves", "/v1/games/x/y", "/docs/missing.js", "/docs/..%2f..%2fetc"]
    {
        server.get(path).refused("not_found");
    }
    for id in ["6f1c0c1e-8a52-4b0e-9a53-0d6f6c2f7b11", "undefined", "%00", "%ff%2f"] {
        for route in ["", "/analysis", "/events"] {
            server.get(&format!("/v1/games/{id}{route}")).refused("game_not_found");
        }
    }
}

#[test]
fn spare_slashes_change_nothing() {
    let server = Server::start(&[]);
    for path in ["//v1/games", "/v1/games/", "/v1//games//?cache_buster=1"] {
        let id = server.send("POST", path, "").ok()["id"].take();
        let moves = format!("//v1/games/{}//moves/", id.as_str().unwrap());
        assert_has!(server.post(&moves, &json!({"cell": 0})).ok(), {"moves": [0, 4]});
    }
}

#[test]
fn the_docs_link_to_their_files_relatively_and_those_come_compressed_only_on_request() {
    let server = Server::start(&[]);
    assert!(server.get("/docs").text.contains(r#"src="./docs/swagger-ui-bundle.js""#));
    assert!(server.get("/docs/").text.contains(r#"src="../docs/swagger-ui-bundle.js""#));
    let file = "/docs/swagger-ui.css";
    for refusal in ["identity", "gzip;q=0", "br"] {
        let answer = server.with("Accept-Encoding", refusal).get(file);
        assert!(
            answer.header("Content-Encoding").is_empty() && answer.text.contains(".swagger-ui")
        );
    }
    assert_eq!(
        server.with("Accept-Encoding", "br, gzip").get(file).header("Content-Encoding"),
        "gzip"
    );
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let server = Server::start(&[]);
    for (method, path, allowed) in [
        ("GET", "/v1/games", "POST"),
        ("PUT", "/v1/games/x", "GET, HEAD, DELETE"),
        ("OPTIONS", "/v1/games/x/moves", "POST"),
        ("HEAD", "/v1/games/x/events", "GET"),
        ("BREW", "/docs", "GET, HEAD"),
    ] {
        let answer = server.send(method, path, "");
        assert_eq!((answer.status, answer.header("Allow")), (405, allowed));
    }
}

#[test]
fn head_works_wherever_get_does() {
    let server = Server::start(&[]);
    let game = server.local().path;
    let hints = format!("{game}/analysis");
    for path in
        [&game, &hints, "/healthz", "/readyz", "/metrics", "/openapi.json", "/docs", "/docs/", "/"]
    {
        let (head, get) = (server.send("HEAD", path, ""), server.get(path));
        assert_eq!((get.status, head.status, &*head.text), (200, 200, ""), "{path}");
        assert_eq!(head.header("Content-Type"), get.header("Content-Type"));
    }
}

#[test]
fn every_file_of_the_frontend_is_served_under_a_strict_policy() {
    let server = Server::start(&[]);
    for entry in fs::read_dir("examples/web").unwrap().map(Result::unwrap) {
        let answer =
            server.get(&format!("/{}", entry.file_name().display()).replace("index.html", ""));
        assert!(answer.text == fs::read_to_string(entry.path()).unwrap(), "{entry:?}");
        let policy = answer.header("Content-Security-Policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
}
