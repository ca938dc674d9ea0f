//! What tells a real result from one that was set up. `stores/results.rs` has the list of rounds.

use crate::support::*;

#[test]
fn a_win_that_came_with_the_create_says_so_and_is_not_counted() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"moves": [0, 3, 1, 4, 2]}));
    assert_has!(game.start, {"result": "win", "given_moves": 5});
    assert_has!(game.get_at("/rounds").ok()["rounds"][0], {"result": "win", "given_moves": 5});
    let wins = r#"finished_games_total{mode="computer",result="win",ended_by="line"}"#;
    assert_eq!(server.try_metric(wins), None);

    assert_has!(game.ask("undo").ok(), {"given_moves": 4, "computer_move": null});
    game.play(2).ok();
    assert_has!(game.get_at("/rounds").ok()["rounds"][0], {"given_moves": 4, "undos": 1});
    assert_eq!(server.metric(wins), 1);
    assert_eq!(game.ask("restart").ok().get("given_moves"), None);
}

#[test]
fn a_given_move_is_never_the_computers() {
    let server = Server::start(&[]);
    for moves in [json!([0, 3, 1, 4]), json!([0, 3, 1, 4, 8, 5])] {
        assert_has!(server.create(&json!({"moves": moves})).start, {"computer_move": null});
    }
    let answered = server.create(&json!({"moves": [0, 3, 1]}));
    assert_has!(answered.start, {"given_moves": 3, "computer_move": {"cell": 2, "row": 0, "col": 2}});
}

#[test]
fn a_round_that_the_computer_wins_within_the_create_is_counted() {
    let server = Server::start(&[]);
    assert_has!(server.create(&json!({"moves": [0, 3, 1, 4, 8]})).start, {"result": "lose"});
    assert_eq!(
        server.metric(r#"finished_games_total{mode="computer",result="lose",ended_by="line"}"#),
        1
    );
}

#[test]
fn a_round_that_is_neither_listed_nor_current_is_refused_by_name() {
    let server = Server::start(&[]);
    let game = server.local();
    game.play(0).ok();
    game.ask("restart").ok();
    assert_eq!(game.get_at("/rounds").ok(), json!({"rounds": []}));
    assert_has!(game.get_at("/review?round=2").ok(), {"round": 2, "moves": []});
    for round in ["1", "3", "-1", "1.5", "last", "4294967296", "2&round=2"] {
        let answer = game.get_at(&format!("/review?round={round}"));
        assert_eq!(answer.refused("invalid_request")["field"], "round", "{round}");
    }
}

#[test]
fn a_move_that_cannot_be_played_is_refused_with_its_place_in_the_list() {
    let server = Server::start(&[]);
    for path in ["/v1/games", "/v1/analysis"] {
        let occupied = server.post(path, &json!({"moves": "a1 b2 a1"}));
        assert_has!(occupied.refused("invalid_request"), {"field": "moves", "index": 2});
        let off_board = server.post(path, &json!({"moves": [4, 9]}));
        assert_has!(off_board.refused("cell_out_of_range"), {"field": "moves", "index": 1});
    }
}

#[test]
fn a_run_that_is_too_long_to_win_is_shown() {
    let server = Server::start(&[]);
    let moves = [0, 30, 1, 32, 2, 34, 4, 36, 5, 38];
    let game = server.create(&json!({"mode": "local", "rows": 15, "exact": true, "moves": moves}));
    assert_eq!(game.start.get("overlines"), None);
    assert_has!(game.play(3).ok(), {"status": "in_progress", "overlines": [[0, 1, 2, 3, 4, 5]]});
}
