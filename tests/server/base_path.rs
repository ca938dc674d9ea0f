use crate::support::*;

fn patterns() -> Vec<String> {
    SPEC.parse::<Value>().unwrap()["paths"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn every_route_is_served_with_and_without_the_prefix() {
    let server = Server::start(&["--base-path", "/games/ttt"]);
    let (game, _) = server.online();
    for pattern in patterns().into_iter().chain(["/app.js".into(), "/docs/swagger-ui.css".into()]) {
        let path = pattern.replace("{id}", game.id());
        let [plain, prefixed] =
            ["", "/games/ttt"].map(|prefix| server.send("HEAD", &format!("{prefix}{path}"), ""));
        assert!([200, 405].contains(&prefixed.status), "{pattern}");
        assert_eq!(
            (plain.status, plain.header("Allow")),
            (prefixed.status, prefixed.header("Allow"))
        );
    }
    let moves = format!("//games//ttt{}/moves/", game.path);
    assert_has!(game.client.post(&moves, &json!({"cell": 4})).ok(), {"moves": [4]});
    assert!(!server.log_with("route=/v1/games/{id}/moves status=200").contains(game.id()));
}

#[test]
fn location_and_the_spec_carry_the_prefix_however_it_was_typed() {
    for typed in ["/ttt", "ttt", " /ttt/ "] {
        let server = Server::spawn(command(&[]).env("TICTACTOE_BASE_PATH", typed));
        for path in ["/v1/games", "/ttt/v1/games"] {
            let created = server.send("POST", path, "");
            let location = format!("/ttt/v1/games/{}", created.json["id"].as_str().unwrap());
            assert_eq!(created.header("Location"), location);
        }
        let url_for =
            |client: &Client| client.get("/ttt/openapi.json").json["servers"][0]["url"].take();
        assert_eq!(url_for(&server), format!("http://{}/ttt", server.address));
        assert_eq!(url_for(&server.with("X-Forwarded-For", "192.0.2.1")), "/ttt");
    }
}

#[test]
fn the_bare_prefix_leads_to_the_page_and_nothing_else_counts_as_the_prefix() {
    let server = Server::start(&["--base-path", "/ttt"]);
    let redirect = server.get("/ttt");
    assert_eq!((redirect.status, redirect.header("Location")), (307, "/ttt/"));
    for path in
        ["/tttx", "/ttthealthz", "/ttt/ttt/healthz", "/ttt/metrics/", "/ttt/v1/games//moves"]
    {
        server.get(path).refused("not_found");
    }
}

#[test]
fn a_prefix_that_a_route_starts_with_is_refused() {
    for pattern in patterns().into_iter().filter(|path| path != "/health" && path != "/ready") {
        let fixed = pattern.split("/{").next().unwrap();
        for prefix in std::path::Path::new(fixed).ancestors().filter(|path| path.parent().is_some())
        {
            let message = refusal(&mut command(&["--base-path", prefix.to_str().unwrap()]));
            assert!(message.contains("own routes"), "{message}");
        }
    }
}
