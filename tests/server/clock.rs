use jiff::{SignedDuration, Timestamp};

use crate::support::*;

#[test]
fn only_a_game_that_uses_a_feature_has_its_field() {
    let server = Server::start(&[]);
    let (host, _) = server.online();
    for game in [host.read(), server.create(&json!({"moves": [0]})).read()] {
        assert!(["clock", "names", "start_board"].iter().all(|field| game.get(field).is_none()));
    }
}

#[test]
fn the_deadline_runs_from_each_move_until_the_round_ends() {
    let server = Server::start(&[]);
    let (host, guest) = server.timed(30);
    let stopped = json!({"move_seconds": 30, "deadline": null});
    assert_eq!(host.read()["clock"], stopped);

    let before = Timestamp::now();
    let moved = host.play(4).ok();
    let deadline: Timestamp = moved["clock"]["deadline"].as_str().unwrap().parse().unwrap();
    assert!(deadline.duration_since(before) >= SignedDuration::from_secs(30));
    assert!(deadline.duration_since(Timestamp::now()) <= SignedDuration::from_secs(31));
    assert_eq!(deadline.subsec_nanosecond(), 0);

    assert_eq!(guest.ask("resign").ok()["clock"], stopped);
    host.ask("restart").ok();
    assert_has!(guest.ask("restart").ok(), {"round": 2, "clock": stopped});
}

#[test]
fn a_round_lost_on_time_is_told_in_the_text_and_can_be_followed_by_a_rematch() {
    let server = Server::start(&[]);
    let (host, guest) = server.timed(1);
    host.play(4).ok();
    assert_has!(host.get_at("?after=3").ok(), {"ended_by": "timeout"});
    let text = guest.with("Accept", "text/plain").get().text;
    assert!(text.contains("Status: you lose, X won on time\n"), "{text}");
    guest.play(0).refused("game_over");
    host.ask("restart").ok();
    assert_has!(guest.ask("restart").ok(), {"turn": "O", "score": {"X": 1, "O": 0, "draws": 0}});
}

#[test]
fn a_clock_is_for_online_games_and_shorter_than_their_life() {
    let server = Server::start(&["--game-ttl", "60s"]);
    for (mode, seconds) in [("online", 0), ("online", 60), ("local", 5), ("computer", 5)] {
        let answer = server.post("/v1/games", &json!({"mode": mode, "move_seconds": seconds}));
        assert_eq!(answer.refused("invalid_request")["field"], "move_seconds");
    }
    server.timed(59);
}
