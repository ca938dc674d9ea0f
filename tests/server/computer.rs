use std::time::{Duration, SystemTime};

use crate::support::*;

/// Plays the first legal move until the round ends.
fn play_to_the_end(game: &Game) -> Value {
    let mut state = game.read();
    while let Some(cell) = state["legal_moves"].get(0) {
        state = game.play(cell.clone()).ok();
        oracle::assert_possible(&state);
    }
    state
}

#[test]
fn a_move_is_answered_with_the_whole_game_and_the_reply() {
    let server = Server::start(&[]);
    let created = server.send("POST", "/v1/games", "");
    let path = format!("/v1/games/{}", created.json["id"].as_str().unwrap());
    assert_eq!((created.status, created.header("Location")), (201, &*path));
    assert_has!(created.json, {"version": 1, "moves": [], "seat": null});

    let before = SystemTime::now();
    let game = server.post(&format!("{path}/moves"), &json!({"cell": 0})).ok();
    let expected = json!({
        "id": created.json["id"], "version": 2,
        "mode": "computer", "difficulty": "expert", "player": "X", "first": "X",
        "rows": 3, "cols": 3, "win_length": 3,
        "board": ["X", null, null, null, "O", null, null, null, null],
        "status": "in_progress", "turn": "X", "legal_moves": [1, 2, 3, 5, 6, 7, 8],
        "moves": [0, 4], "computer_move": {"cell": 4, "row": 1, "col": 1},
        "result": null, "winner": null, "winning_lines": [], "ended_by": null,
        "round": 1, "score": {"X": 0, "O": 0, "draws": 0}, "restart_requested_by": null,
        "expires_at": game["expires_at"],
    });
    assert_eq!(game, expected);
    assert_eq!(server.get(&path).ok(), expected);
    let changed = humantime::parse_rfc3339(game["expires_at"].as_str().unwrap()).unwrap()
        - Duration::from_hours(24);
    assert!((before..SystemTime::now() + Duration::from_secs(1)).contains(&changed));
}

#[test]
fn the_computer_wins_with_its_line_and_play_then_stops() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    let end = game.play_all(&[0, 1, 3]);
    assert_has!(end, {
        "status": "o_won", "result": "lose", "winner": "O", "winning_lines": [[2, 4, 6]],
        "ended_by": "line", "score": {"X": 0, "O": 1, "draws": 0},
    });
    assert_eq!(game.play(8).refused("game_over")["game"], end);
}

#[test]
fn the_person_can_win_or_draw_and_gets_no_reply_then() {
    let server = Server::start(&[]);
    let follow_the_hints = |difficulty: &str| {
        let game = server.create(&json!({"difficulty": difficulty, "seed": 1}));
        while let Some(cell) = game.hints().ok()["suggested_move"].get("cell") {
            game.play(cell.clone()).ok();
        }
        game.read()
    };
    assert_has!(follow_the_hints("easy"), {"result": "win", "winner": "X", "computer_move": null, "score": {"X": 1, "O": 0, "draws": 0}});
    assert_has!(follow_the_hints("expert"), {"result": "draw", "ended_by": "full_board", "computer_move": null, "score": {"X": 0, "O": 0, "draws": 1}});
}

#[test]
fn the_person_opens_with_either_mark_unless_first_says_otherwise() {
    let server = Server::start(&[]);
    assert_has!(server.create(&json!({"player": "O"})).start, {"first": "O", "turn": "O", "moves": []});
    for (player, first) in [("O", "X"), ("X", "O")] {
        let game = server.create(&json!({"player": player, "first": first})).start;
        assert_has!(game, {"version": 1, "turn": player, "moves": [game["computer_move"]["cell"]]});
        oracle::assert_possible(&game);
    }
}

#[test]
fn a_seed_gives_the_same_game_on_any_server_and_other_seeds_give_others() {
    let games = || {
        let server = Server::start(&[]);
        let options = |seed| json!({"difficulty": "medium", "seed": seed, "first": "O"});
        [0, 1, 2, u32::MAX]
            .map(|seed| play_to_the_end(&server.create(&options(seed)))["moves"].take())
    };
    let moves = games();
    assert_eq!(moves, games());
    assert!(moves[1..].iter().all(|other| *other != moves[0]), "{moves:?}");
}

#[test]
fn a_refused_move_costs_neither_the_turn_nor_a_version() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    let before = game.play(0).ok();
    assert_has!(game.play(4).refused("cell_occupied"), {
        "type": "about:blank", "title": "Conflict", "status": 409,
        "detail": "Cell 4 already holds O.", "field": "cell", "game": before,
    });
    game.play(0).refused("cell_occupied");
    assert_eq!(
        game.send("moves", r#"{"cell":1,"mark":"O"}"#).refused("not_your_turn")["field"],
        "mark"
    );
    assert_eq!(game.read(), before);
}

#[test]
fn no_index_wraps_around() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    for (body, field, range) in [
        (r#"{"row":-1,"col":0}"#, "row", "0 to 2"),
        (r#"{"row":0,"col":3}"#, "col", "0 to 2"),
        (r#"{"row":1,"col":-1}"#, "col", "0 to 2"),
        (r#"{"cell":3,"row":0,"col":3}"#, "col", "0 to 2"),
        (r#"{"cell":9}"#, "cell", "0 to 8"),
        (r#"{"cell":-1}"#, "cell", "0 to 8"),
        (r#"{"cell":260}"#, "cell", "0 to 8"),
        (r#"{"cell":18446744073709551620}"#, "cell", "0 to 8"),
        (r#"{"cell":1e999}"#, "cell", "0 to 8"),
    ] {
        assert_eq!(
            game.send("moves", body).refused_saying("cell_out_of_range", range)["field"],
            field
        );
    }
    assert_has!(game.read(), {"version": 1});
}

#[test]
fn faults_are_reported_in_the_documented_order() {
    let server = Server::start(&[]);
    server.send("POST", "/v1/games/nonsense/moves", "{").refused("malformed_json");
    server.send("POST", "/v1/games/nonsense/moves", r#"{"cell":99}"#).refused("game_not_found");

    let host = server.create(&json!({"mode": "online"}));
    host.unseated(&server).with("If-Match", "9").play(99).refused("token_required");
    host.with("If-Match", "9").play(99).refused("stale_version");
    host.play(99).refused("waiting_for_opponent");
    let guest = server.join(&host);
    guest.play(99).refused("not_your_turn");
    host.play(99).refused("cell_out_of_range");
    host.ask("resign").ok();
    guest.play(99).refused("game_over");
}

#[test]
fn undo_takes_back_the_move_and_its_reply() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    game.ask("undo").refused("nothing_to_undo");
    game.play(0).ok();
    assert_has!(game.ask("undo").ok(), {"moves": [], "version": 3, "computer_move": null});

    game.play_all(&[0, 1, 3]);
    assert_has!(game.ask("undo").ok(), {
        "moves": [0, 4, 1, 2], "status": "in_progress", "result": null,
        "score": {"X": 0, "O": 0, "draws": 0},
    });
}

#[test]
fn undo_leaves_the_computers_opening_and_takes_back_a_last_move_that_had_no_reply() {
    let server = Server::start(&[]);
    server.create(&json!({"first": "O"})).ask("undo").refused("nothing_to_undo");

    let games = (0..).map(|seed| server.create(&json!({"difficulty": "easy", "seed": seed})));
    let won = games.take(50).find(|game| play_to_the_end(game)["result"] == "win").unwrap();
    let moves = won.read()["moves"].as_array().unwrap().clone();
    assert_has!(won.ask("undo").ok(), {"moves": moves[..moves.len() - 1], "turn": "X"});
}

#[test]
fn a_resent_undo_takes_back_one_turn() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    game.play_all(&[0, 1]);
    let once = game.with("If-Match", "\"3\"").ask("undo").ok();
    assert_has!(once, {"moves": [0, 4]});
    assert_eq!(game.with("If-Match", "\"3\"").ask("undo").refused("stale_version")["game"], once);
}

#[test]
fn a_resigned_round_is_lost_and_stays_ended() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"player": "O"}));
    game.play(0).ok();
    assert_has!(game.ask("resign").ok(), {
        "status": "x_won", "result": "lose", "ended_by": "resignation", "winning_lines": [],
        "turn": null, "legal_moves": [], "score": {"X": 1, "O": 0, "draws": 0},
    });
    game.ask("undo").refused("game_over");
    game.ask("resign").refused("game_over");
    game.play(1).refused("game_over");
}

#[test]
fn restart_keeps_the_score_and_whatever_it_is_not_told_to_change() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    let score = game.play_all(&[0, 1, 3])["score"].take();
    assert_has!(game.ask("restart").ok(), {"round": 2, "moves": [], "first": "X", "score": score});

    game.play(0).ok();
    let changed = game.send("restart", r#"{"first":"O","difficulty":"easy"}"#).ok();
    assert_has!(changed, {"round": 3, "score": score, "moves": [changed["computer_move"]["cell"]]});
    assert_has!(game.ask("restart").ok(), {"round": 4, "first": "O", "difficulty": "easy", "turn": "X"});
}
