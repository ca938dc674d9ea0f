use jiff::{SignedDuration, Timestamp};

use crate::support::*;

#[test]
fn only_a_game_that_uses_a_feature_has_its_field() {
    let server = Server::start(&[]);
    let (host, _) = server.online();
    for game in [host.read(), server.create(&json!({"first": "O"})).read()] {
        assert!(
            ["clock", "names", "start_board", "left", "exact", "overlines", "given_moves"]
                .iter()
                .all(|field| game.get(field).is_none())
        );
    }
}

#[test]
fn the_deadline_runs_from_each_move_until_the_round_ends() {
    let server = Server::start(&[]);
    let (host, guest) = server.timed(30);
    let stopped = json!({"move_seconds": 30, "first_move_seconds": 180, "deadline": null});
    let before = Timestamp::now();
    let moved = host.play(4).ok();
    let deadline: Timestamp = moved["clock"]["deadline"].as_str().unwrap().parse().unwrap();
    assert!(deadline.duration_since(before) >= SignedDuration::from_secs(30));
    assert!(deadline.duration_since(Timestamp::now()) <= SignedDuration::from_secs(31));
    assert_eq!(deadline.subsec_nanosecond(), 0);

    assert_eq!(guest.ask("resign").ok()["clock"], stopped);
    assert_eq!(host.ask("restart").ok()["clock"], stopped);
    assert_gives(180, || guest.ask("restart").ok());
}

#[test]
fn online_the_first_move_has_a_limit_by_default_and_offline_it_has_none() {
    for (ttl, move_seconds, first_move_seconds) in
        [("1h", 30, 180), ("1h", 600, 600), ("60s", 30, 59)]
    {
        let server = Server::start(&["--game-ttl", ttl]);
        let clock = server.timed(move_seconds).0.read()["clock"].take();
        assert_eq!(clock["first_move_seconds"], first_move_seconds);
        assert!(clock["deadline"].is_string());
        for mode in ["computer", "local"] {
            let game = server.create(&json!({"mode": mode, "move_seconds": move_seconds}));
            assert_eq!(
                game.start["clock"],
                json!({"move_seconds": move_seconds, "deadline": null})
            );
        }
    }
}

#[test]
fn an_online_round_that_nobody_opens_ends_with_no_option_set() {
    let server = Server::start(&["--game-ttl", "3s"]);
    let (_, guest) = server.timed(1);
    assert_has!(guest.get_at("?after=2").ok(), {"ended_by": "timeout", "winner": "O"});
}

#[test]
fn a_round_lost_on_time_is_told_in_the_text_and_can_be_followed_by_a_rematch() {
    let server = Server::start(&[]);
    let (host, guest) = server.timed(1);
    host.play(4).ok();
    assert_has!(host.get_at("?after=3").ok(), {"ended_by": "timeout"});
    let text = guest.with("Accept", "text/plain").get().text;
    assert!(text.contains("Status: you lose, X won on time\n"), "{text}");
    guest.play(0).refused_saying("game_over", "O ran out of time on the clock");
    host.ask("restart").ok();
    assert_has!(guest.ask("restart").ok(), {"turn": "O", "score": {"X": 1, "O": 0, "draws": 0}});
}

#[test]
fn a_bad_limit_is_refused_by_its_field() {
    let server = Server::start(&["--game-ttl", "60s"]);
    for (options, field) in [
        (json!({"move_seconds": 0}), "move_seconds"),
        (json!({"move_seconds": 60}), "move_seconds"),
        (json!({"move_seconds": 5, "first_move_seconds": 0}), "first_move_seconds"),
        (json!({"move_seconds": 5, "first_move_seconds": 60}), "first_move_seconds"),
        (json!({"move_seconds": 5, "first_move_seconds": "soon"}), "first_move_seconds"),
        (json!({"first_move_seconds": 5}), "first_move_seconds"),
    ] {
        assert_eq!(server.post("/v1/games", &options).refused("invalid_request")["field"], field);
    }
    server.create(&json!({"move_seconds": 59, "first_move_seconds": 59}));
}

#[track_caller]
fn assert_gives(seconds: i64, change: impl FnOnce() -> Value) {
    let before = Timestamp::now();
    let game = change();
    let deadline: Timestamp = game["clock"]["deadline"].as_str().unwrap().parse().unwrap();
    assert!(deadline.duration_since(before) >= SignedDuration::from_secs(seconds), "{game}");
    assert!(deadline.duration_since(Timestamp::now()) <= SignedDuration::from_secs(seconds + 1));
    let expires_at: Timestamp = game["expires_at"].as_str().unwrap().parse().unwrap();
    assert_eq!(expires_at.duration_since(deadline), SignedDuration::from_hours(24));
}

#[test]
fn the_first_move_is_timed_from_the_join_and_from_the_rematch() {
    let server = Server::start(&[]);
    let host =
        server.create(&json!({"mode": "online", "move_seconds": 30, "first_move_seconds": 300}));
    let stopped = json!({"move_seconds": 30, "first_move_seconds": 300, "deadline": null});
    assert_eq!(host.start["clock"], stopped);
    let guest = host.unseated(&server).with("Authorization", &format!("Bearer {}", "g".repeat(32)));
    assert_gives(300, || guest.ask("join").ok());
    assert_gives(30, || host.play(4).ok());
    guest.ask("resign").ok();
    assert_eq!(host.ask("restart").ok()["clock"], stopped);
    assert_gives(300, || guest.ask("restart").ok());
}

#[test]
fn an_undo_and_a_restart_give_the_full_time_again() {
    let server = Server::start(&[]);
    for (mode, first) in
        [("computer", Some(300)), ("local", Some(300)), ("computer", None), ("local", None)]
    {
        let game =
            server.create(&json!({"mode": mode, "move_seconds": 30, "first_move_seconds": first}));
        assert_eq!(game.start["clock"]["deadline"].is_null(), first.is_none());
        assert_gives(30, || game.play_all(&[0, 1]));
        assert_gives(30, || game.ask("undo").ok());
        match first {
            Some(seconds) => assert_gives(seconds, || game.ask("undo").ok()),
            None => assert_eq!(game.ask("undo").ok()["clock"]["deadline"], Value::Null),
        }
        assert_eq!(game.ask("restart").ok()["clock"]["deadline"].is_null(), first.is_none());
    }
    assert_gives(30, || server.create(&json!({"first": "O", "move_seconds": 30})).start);
}

#[test]
fn the_first_move_after_the_given_ones_is_the_first_move_for_the_clock() {
    let server = Server::start(&[]);
    let options =
        json!({"mode": "local", "moves": [0, 4], "move_seconds": 30, "first_move_seconds": 300});
    let game = server.create(&options);
    assert_gives(300, || server.create(&options).start);
    assert_gives(30, || game.play(8).ok());
    assert_gives(300, || game.ask("undo").ok());
}

#[test]
fn every_round_ends_wherever_it_is_abandoned_and_the_timeout_stands() {
    let server = Server::start(&[]);
    race(18, |racer| {
        let (mode, moves) = (["computer", "local", "online"][racer % 3], racer / 3 % 3);
        let host =
            server.create(&json!({"mode": mode, "move_seconds": 2, "first_move_seconds": 2}));
        let guest = if mode == "online" { server.join(&host) } else { host.clone() };
        let mut game = host.read();
        for seat in [&host, &guest].into_iter().take(moves) {
            game = seat.play(game["legal_moves"][0].clone()).ok();
        }
        let ended = host.get_at(&format!("?after={}", game["version"])).ok();
        assert_has!(ended, {"ended_by": "timeout", "moves": game["moves"]});
        assert_ne!(ended["winner"], game["turn"]);
        if mode != "online" {
            assert_eq!(ended["result"] == "lose", mode == "computer");
            host.ask("undo").refused_saying("game_over", "clock");
            assert_has!(host.ask("restart").ok(), {"status": "in_progress", "score": ended["score"]});
        }
    });
}
