use crate::support::*;

#[test]
fn a_shape_has_its_defaults_in_every_mode() {
    let server = Server::start(&[]);
    for mode in ["computer", "local", "online"] {
        let game = server.create(&json!({"mode": mode, "cols": 15})).start;
        assert_has!(game, {"rows": 15, "cols": 15, "win_length": 5, "board": vec![Value::Null; 225]});
    }
    assert_has!(server.create(&json!({"rows": 4, "cols": 7})).start, {"win_length": 4});
}

#[test]
fn a_shape_out_of_range_is_refused_by_name() {
    let server = Server::start(&[]);
    for (mut body, field, words) in [
        (json!({"rows": 2}), "rows", "3 to 15"),
        (json!({"cols": 16}), "cols", "3 to 15"),
        (json!({"rows": 259}), "rows", "3 to 15"),
        (json!({"win_length": 4}), "win_length", "here 3"),
        (json!({"rows": 3, "cols": 9, "win_length": 2}), "win_length", "here 9"),
    ] {
        assert_eq!(
            server.post("/v1/games", &body).refused_saying("invalid_request", words)["field"],
            field
        );
        body["board"] = json!(".........");
        assert_eq!(server.post("/v1/analysis", &body).refused("invalid_request")["field"], field);
    }
    let transposed = json!({"board": ".../.../.../...", "rows": 3, "cols": 4});
    server.post("/v1/analysis", &transposed).refused_saying("invalid_request", "3×4");
}

#[test]
fn a_longer_run_wins_and_is_drawn_in_columns() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "rows": 3, "cols": 5, "win_length": 3}));
    game.send("moves", r#"{"row":3,"col":0}"#).refused_saying("cell_out_of_range", "0 to 2");
    game.send("moves", r#"{"row":0,"col":4}"#).ok();
    assert_has!(game.play_all(&[10, 0, 11, 1, 13, 3, 14, 2]), {"winning_lines": [[0, 1, 2, 3, 4]]});
    let text = game.with("Accept", "text/plain").get().text;
    let rows = " X  | X  | X  | X  | X\n----+----+----+----+----\n  5 |  6 |  7 |  8 |  9\n";
    assert!(text.starts_with(rows), "{text}");
}

#[test]
fn the_computer_wins_five_in_a_row_against_aimless_play() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"rows": 15, "first": "O", "seed": 1}));
    let mut state = game.read();
    while let Some(cell) = state["legal_moves"].as_array().unwrap().iter().step_by(37).nth(1) {
        state = game.play(cell.clone()).ok();
    }
    assert_has!(state, {"result": "lose", "ended_by": "line"});
}

#[test]
fn analysis_is_exact_on_small_boards_and_guesses_nothing_on_large_ones() {
    let server = Server::start(&[]);
    let small =
        server.post("/v1/analysis", &json!({"board": "..../..../....", "rows": 3, "cols": 4})).ok();
    assert_has!(small["evaluations"][0], {"outcome": "win", "plies": 7});

    let game = server.create(&json!({"mode": "local", "rows": 15}));
    game.play_all(&[111, 0, 112, 14, 113]);
    let hints = game.hints().ok();
    let evaluations = hints["evaluations"].as_array().unwrap();
    assert_eq!(evaluations.len(), 220);
    assert!([110, 114].map(Value::from).contains(&hints["suggested_move"]["cell"]), "{hints}");
    assert_has!(evaluations[219], {"outcome": "lose", "plies": 4});
    let opening = server.create(&json!({"rows": 15})).hints().ok();
    assert!(
        opening["evaluations"].as_array().unwrap().iter().all(|each| each["outcome"] == "unknown")
    );
}

#[test]
fn a_wide_board_is_drawn_compactly_with_its_last_move() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "rows": 3, "cols": 12, "moves": [0, 23]}));
    let board = "    a  b  c  d  e  f  g  h  i  j  k  l
 3  X  .  .  .  .  .  .  .  .  .  .  .
 2  .  .  .  .  .  .  .  .  .  .  . (O)
 1  .  .  .  .  .  .  .  .  .  .  .  .

Game: ";
    let text = game.with("Accept", "text/plain").get().text;
    assert!(text.starts_with(board), "{text}");
}

#[test]
fn a_class_behind_one_address_can_all_move_at_once_and_load_changes_no_move() {
    let server = Server::start(&[]);
    let options = json!({"rows": 15, "seed": 9});
    let unhurried = server.create(&options).play(112).ok()["moves"].take();
    let games: Vec<_> = (0..30).map(|_| server.create(&options)).collect();
    for answer in race(games.len(), |number| games[number].play(112)) {
        assert_eq!(answer.ok()["moves"], unhurried);
    }
}

#[test]
fn past_its_share_of_the_pool_a_client_is_refused_searches_and_nothing_else() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1"]);
    let create = |options: Value| server.create(&options);
    let (hinted, ended) = (create(json!({"rows": 15, "seed": 1})), create(json!({"rows": 15})));
    let hints = hinted.hints().ok();
    let review = hinted.get_at("/review").ok();
    ended.ask("resign").ok();

    let games: Vec<_> = (0..200).map(|_| create(json!({"rows": 15}))).collect();
    let _flood: Vec<_> = (games.iter())
        .map(|game| {
            let head = format!("POST {}/moves HTTP/1.1\r\nHost: test", game.path);
            server.raw(&format!("{head}\r\nContent-Length: 12\r\n\r\n{{\"cell\":112}}"))
        })
        .collect();
    let refused = r#"refusals_total{code="engine_busy"}"#;
    eventually("the flood is refused", || server.try_metric(refused) >= Some(100));
    assert_eq!(hinted.hints().ok(), hints);
    assert_eq!(hinted.get_at("/review").ok(), review);
    ended.hints().ok();
    create(json!({})).play(0).ok();
    create(json!({"rows": 15, "difficulty": "medium"})).play(0).ok();
    server.with("X-Forwarded-For", "192.0.2.1").create(&json!({"rows": 15})).play(112).ok();
    let unchanged = games.iter().filter(|game| game.read()["version"] == 1).count();
    assert!(unchanged as u64 >= server.metric(refused));
}

#[test]
fn racing_moves_on_one_game_wait_their_turn_and_none_is_refused_for_the_race() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"rows": 9}));
    assert_eq!(tally(&race(20, |_| game.play(40))), json!({"ok": 1, "cell_occupied": 19}));
}

#[test]
fn every_outcome_on_five_by_five_is_known() {
    let server = Server::start(&[]);
    let game =
        server.create(&json!({"mode": "local", "rows": 5, "win_length": 4, "moves": [12, 0]}));
    for answer in [game.hints().ok(), game.get_at("/review").ok()] {
        let text = answer.to_string();
        assert!(text.contains(r#""outcome":"draw""#) && !text.contains("unknown"), "{text}");
    }
}

/// The explained analysis of these moves at 15×15.
fn explain(server: &Server, moves: &Value, exact: bool) -> Value {
    let body = json!({"rows": 15, "moves": moves, "exact": exact, "seed": 0, "explain": true});
    server.post("/v1/analysis", &body).ok()
}

/// The moves that do not lose, in rising order. They must lead the evaluations.
fn defences(analysis: &Value) -> Vec<i64> {
    let evaluations = analysis["evaluations"].as_array().unwrap();
    assert!(evaluations.is_sorted_by_key(|each| each["outcome"] == "lose"), "{analysis}");
    let open = evaluations.iter().filter(|each| each["outcome"] != "lose");
    let mut cells: Vec<i64> = open.map(|each| each["cell"].as_i64().unwrap()).collect();
    cells.sort_unstable();
    cells
}

#[test]
fn the_first_hint_on_an_empty_board_is_the_centre() {
    let server = Server::start(&[]);
    for (seed, (rows, cols, win_length)) in
        [(15, 15, 5), (15, 15, 3), (15, 15, 15), (14, 14, 5), (5, 15, 5), (7, 6, 4), (5, 5, 4)]
            .into_iter()
            .enumerate()
    {
        let options = json!({"rows": rows, "cols": cols, "win_length": win_length, "seed": seed});
        let hints = server.create(&options).get_at("/analysis?explain=true").ok();
        let (row, col) = (rows / 2, cols / 2);
        assert_has!(hints["evaluations"][0], {"row": row, "col": col});
        assert_eq!(hints["suggested_move"]["cell"], row * cols + col, "{options}");
        assert!(hints["estimate"].as_f64().unwrap() >= 0.5, "to open is no handicap: {options}");
    }
}

#[test]
fn against_an_open_three_only_the_defences_do_not_lose() {
    let server = Server::start(&[]);
    for exact in [false, true] {
        let reported = explain(&server, &json!(["h8", "h9", "i8", "g9", "j7", "i9"]), exact);
        assert_eq!(defences(&reported), [95, 99]);

        // X's marks and O's defences, in steps from the centre. O's own marks are in the corners.
        for (marks, stops) in [([-1, 0, 1], &[-2, 2][..]), ([-1, 0, 2], &[-2, 1, 3])] {
            for step in [1, 14, 15, 16] {
                let [first, second, third] = marks.map(|steps| 112 + steps * step);
                let analysis = explain(&server, &json!([first, 0, second, 14, third]), exact);
                let (first, rest) =
                    analysis["evaluations"].as_array().unwrap().split_at(stops.len());
                let is_first = |steps| first.iter().any(|each| each["cell"] == 112 + steps * step);
                assert!(stops.iter().all(is_first), "{analysis}");
                assert!(first.iter().all(|each| each["plies"] != 4), "{analysis}");
                assert!(rest.iter().all(|each| each["outcome"] == "lose" && each["plies"] == 4));
                assert!(analysis["estimate"].as_f64().unwrap() > 0.5, "O is not ahead: {analysis}");
            }
        }
    }
}

#[test]
fn a_three_that_could_only_grow_to_six_needs_no_defence_under_exact() {
    let server = Server::start(&[]);
    // X . . X X X . . X, whose open fours each have one end that would make six.
    let moves = json!([108, 0, 116, 14, 111, 210, 112, 224, 113]);
    let lose_at_once = |exact: bool| {
        let analysis = explain(&server, &moves, exact);
        analysis["evaluations"].as_array().unwrap().iter().filter(|each| each["plies"] == 4).count()
    };
    assert!(lose_at_once(false) > 200);
    assert_eq!(lose_at_once(true), 0);
}

#[test]
fn against_a_coming_double_three_only_a_few_moves_do_not_lose() {
    let server = Server::start(&[]);
    for exact in [false, true] {
        // At 112, X would have two open threes.
        let defences = defences(&explain(&server, &json!([110, 95, 111, 96, 82, 83, 97]), exact));
        assert!(defences.contains(&112) && defences.len() <= 12, "{defences:?}");
    }
}

#[test]
fn a_win_stays_proved_when_the_loser_forces_a_block() {
    let server = Server::start(&[]);
    for (exact, opening, four) in [
        (false, json!([126, 112, 125, 127, 142, 97]), 82),
        (true, json!([128, 127, 98, 143, 111, 142, 112, 144]), 146),
    ] {
        let options = json!({"mode": "local", "rows": 15, "exact": exact, "moves": opening});
        let game = server.create(&options);
        let mut reply = Some(json!(four));
        loop {
            let hints = game.hints().ok();
            assert_has!(hints["evaluations"][0], {"outcome": "win"});
            if game.play(hints["suggested_move"]["cell"].clone()).ok()["winner"] == "X" {
                break;
            }
            let best_defence = || game.hints().ok()["suggested_move"]["cell"].take();
            game.play(reply.take().unwrap_or_else(best_defence)).ok();
        }
    }
}
