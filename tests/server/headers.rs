use crate::support::*;

#[test]
fn a_json_game_has_its_version_as_its_etag() {
    let server = Server::start(&[]);
    assert_eq!(server.send("POST", "/v1/games", "").header("ETag"), "\"1\"");
    let answer = server.local().play(0);
    assert_eq!((answer.header("ETag"), answer.header("Cache-Control")), ("\"2\"", "no-cache"));
    assert!(answer.header("Vary").starts_with("Accept"));
}

#[test]
fn conditions_take_every_form_of_a_tag() {
    let server = Server::start(&[]);
    for tag in [
        "\"1\"",
        "1",
        "W/\"1\"",
        "*",
        "\"7\", W/\"1\"",
        "\"other\",\"1\"",
        "1.0",
        "\"1.0\"",
        "\"1-gzip\"",
        "W/\"1-zstd\"",
        "\"1\",",
        ", ,1",
    ] {
        let game = server.local();
        let cached = game.with("If-None-Match", tag).get();
        assert_eq!((cached.status, cached.header("ETag")), (304, "\"1\""), "{tag}");
        game.with("If-Match", tag).play(0).ok();
    }
    let game = server.local();
    for tag in ["\"2\"", "0", "W/\"11\"", "\"other\"", "\"99999999999999999999\""] {
        game.with("If-None-Match", tag).read();
        game.with("If-Match", tag).play(0).refused("stale_version");
        game.with("If-Match", tag).delete().refused("stale_version");
    }
    for tag in ["undefined", "1.5", ",", "\"1"] {
        game.with("If-None-Match", tag).get().refused_saying("bad_request", "if-none-match");
        game.with("If-Match", tag).play(0).refused_saying("bad_request", "if-match");
    }
    assert_has!(game.read(), {"version": 1});
}

#[test]
fn an_empty_header_is_as_if_it_were_absent() {
    let server = Server::start(&[]);
    let names = ["If-Match", "If-None-Match", "Accept", "Authorization", "X-Request-Id", "Origin"];
    for blank in ["", " "] {
        let game = names.iter().fold(server.local(), |game, name| game.with(name, blank));
        assert_has!(game.play(0).ok(), {"version": 2});
        assert_has!(game.read(), {"version": 2});
        game.with("If-Match", "1").play(1).refused("stale_version");
    }
    let host = server.create(&json!({"mode": "online"}));
    let guest = host.unseated(&server).with("Authorization", "Bearer ");
    assert_has!(guest.ask("join").ok()["seat"], {"mark": "O"});
    guest.play(0).refused("token_required");
}

#[test]
fn plain_text_is_a_drawn_board_that_is_never_cached() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    game.play_all(&[0, 1, 3]);
    let answer = game.with("Accept", "text/plain").with("If-None-Match", "4").get();
    let board = " X | X | O\n---+---+---\n X | O | 5\n---+---+---\n O | 7 | 8\n";
    let facts = "You:    X\nStatus: you lose, O won on 2-4-6\nScore:  X 0, O 1, draws 0\n";
    assert_eq!(answer.text, format!("{board}\nGame:   {}\n{facts}", game.id()));
    assert_eq!((answer.header("ETag"), answer.header("Cache-Control")), ("", "no-store"));
    assert!(answer.header("Vary").starts_with("Accept"));
}

#[test]
fn plain_text_gives_the_token_on_create_and_join_alone() {
    let server = Server::start(&[]);
    let reader = server.with("Accept", "text/plain");
    let line = |text: &str, name: &str| {
        text.lines().find_map(|line| Some(line.strip_prefix(name)?.trim().to_owned()))
    };
    let created = reader.post("/v1/games", &json!({"mode": "online"})).text;
    let path = format!("/v1/games/{}", line(&created, "Game:").unwrap());
    let joined = reader.send("POST", &format!("{path}/join"), "").text;
    for (seated, mark, status) in [(created, "X", "your move"), (joined, "O", "X to move")] {
        let token = line(&seated, "Token:").unwrap();
        let seen = reader.with("Authorization", &format!("Bearer {token}")).get(&path).text;
        let lines = ["You:", "Status:", "Token:"].map(|name| line(&seen, name));
        assert_eq!(lines, [Some(mark.into()), Some(status.into()), None]);
    }
}

#[test]
fn plain_text_comes_only_where_it_is_ranked_above_json() {
    let server = Server::start(&[]);
    let game = server.local();
    for (accept, wants_text) in [
        ("*/*", false),
        ("application/json, text/plain, */*", false),
        ("text/plain, application/json", false),
        ("text/html,application/xhtml+xml,*/*;q=0.8", false),
        ("text/plain;q=0, text/*", false),
        ("image/png", false),
        (";;;", false),
        ("Text/Plain; charset=utf-8", true),
        ("text/*", true),
        ("application/json;q=0.5, text/plain", true),
        ("application/json;q=0.5, */*", true),
    ] {
        let answer = game.with("Accept", accept).get();
        assert_eq!(answer.header("Content-Type").starts_with("text/plain"), wants_text, "{accept}");
    }
}
