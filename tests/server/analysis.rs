use crate::support::{oracle::Solved, *};

fn judge(client: &Client, body: &Value) -> Answer {
    client.post("/v1/analysis", body)
}

fn assert_matches_minimax(
    analysis: &Value,
    board: &oracle::Board,
    (turn, scores): &(char, Vec<(usize, i32)>),
) {
    assert_has!(analysis, oracle::state(board, *turn));
    let mut ranked = scores.clone();
    ranked.sort_by_key(|&(_, score)| -score);
    let evaluation = |&(cell, score): &(usize, i32)| {
        let outcome = ["lose", "draw", "win"][usize::try_from(score.signum() + 1).unwrap()];
        let plies = (score != 0).then_some(10 - score.abs());
        json!({"cell": cell, "row": cell / 3, "col": cell % 3, "outcome": outcome, "plies": plies})
    };
    assert_eq!(analysis["evaluations"], ranked.iter().map(evaluation).collect::<Value>());
    match ranked.iter().find(|(cell, _)| analysis["suggested_move"]["cell"] == *cell) {
        Some(&(cell, score)) => {
            assert_eq!(score, ranked[0].1, "{analysis}");
            let after = oracle::state(&oracle::play(*board, cell, *turn), oracle::other(*turn));
            assert_eq!(analysis["after_suggested_move"], after);
        }
        None => {
            assert_has!(analysis, {"turn": null, "suggested_move": null, "after_suggested_move": null});
        }
    }
}

/// `openers` are tried in turn, and the first that reaches a board explains it.
fn count_accepted_boards(first: Option<char>, openers: &[char]) -> usize {
    let server = Server::start(&["--rate-limit", "0"]);
    let solved: Vec<_> = openers.iter().map(|&opener| Solved::opened_by(opener)).collect();
    let mut accepted = 0;
    for code in 0..19_683 {
        let board =
            [1, 3, 9, 27, 81, 243, 729, 2187, 6561].map(|place| ['.', 'X', 'O'][code / place % 3]);
        let answer = judge(&server, &json!({"board": String::from_iter(board), "first": first}));
        if let Some(expected) = solved.iter().find_map(|solved| solved.0.get(&board)) {
            assert_matches_minimax(&answer.ok(), &board, expected);
            accepted += 1;
        } else {
            answer.refused("impossible_board");
        }
    }
    accepted
}

#[test]
fn every_board_is_judged_rightly_when_x_opened() {
    assert_eq!(count_accepted_boards(Some('X'), &['X']), 5478);
}

#[test]
fn every_board_is_judged_rightly_when_o_opened() {
    assert_eq!(count_accepted_boards(Some('O'), &['O']), 5478);
}

#[test]
fn every_board_is_judged_rightly_when_the_opener_is_left_out() {
    assert_eq!(count_accepted_boards(None, &['X', 'O']), 8533);
}

#[test]
fn every_spelling_of_a_board_gives_the_same_analysis() {
    let server = Server::start(&[]);
    let analysis = |board: Value| judge(&server, &json!({"board": board, "seed": 1})).ok();
    let expected = analysis(json!(["X", "X", "O", "O", "X", null, "O", null, null]));
    assert_has!(expected, {"version": null, "rows": 3, "cols": 3, "win_length": 3});
    for board in [
        json!([" x", "X ", "o", "O", "x", "", "O", " ", "_"]),
        json!([["X", "X", "O"], ["O", "X", "."], ["O", "-", null]]),
        json!("xxoox-o__"),
        json!("XXOOX O  "),
        json!("XXO/OX./O.."),
        json!("\nXXO\r\nOX \r\nO  \r\n"),
        json!("X X O\nO X _\nO _ _"),
        json!("  X  X  O\n  O  X  .\n  O  .  .\n  "),
        json!("XXO OX. O.."),
        json!("X,X,O,O,X,,O,,"),
        json!("X;X;O\r\nO;X;\r\nO;;\r\n"),
        json!("X\tX\tO\nO\tX\t\nO\t\t"),
        json!("X,X,O,\nO,X,-,\nO,-,-,"),
        json!("X|X|O\n-|-|-\nO|X| \n-|-|-\nO| | "),
        json!("X | X | O\n---------\nO | X | -\n---------\nO | - | -"),
        json!("| X | X | O |\n|---|---|---|\n| O | X |   |\n| O |   |   |"),
        json!("┌─┬─┬─┐\n│X│X│O│\n├─┼─┼─┤\n│O│X│ │\n├─┼─┼─┤\n│O│ │ │\n└─┴─┴─┘"),
        json!(" X | X | O\n---+---+---\n O | X | 5\n---+---+---\n O | 7 | 8\n"),
        json!("XXOOX5O78"),
        json!(["XXO", "OX ", "O  "]),
        json!(["X X O", "O X .", "O . ."]),
        json!(["X", "X", "O", "O", "X", 5, "O", 7, 8]),
        json!([["X", "X", "O"], ["O", "X", "6"], ["O", "8", "9"]]),
    ] {
        assert_eq!(analysis(board), expected);
    }
}

#[test]
fn a_board_that_would_need_a_guess_is_refused() {
    let server = Server::start(&[]);
    for (board, words) in [
        (json!(null), "is required"),
        (json!([1, 0, 0, 0, 2, 0, 0, 0, 0]), "the number 1"),
        (json!("X0......."), "the number 0"),
        (json!("X?......."), "\"?\""),
        (json!([true]), "true"),
        (json!({"0": "X"}), "must be an array"),
        (json!("................"), r#"16 cells, which is no 3×3 board. Send "rows": 4"#),
        (json!([]), "is required"),
        (json!("X./..../..."), "a row of 2 cells"),
        (json!(["X", "O", 2, 3, "X", 5, 6, 8, 7]), "the number 2"),
        (json!(["X", "O", 2, null, "X", 5, 6, 7, 8]), "the number 2"),
        (json!("X O  \n  X  \n     "), "3×3 if its spaces separate cells, and 3×5 if"),
    ] {
        let answer = judge(&server, &json!({"board": board}));
        assert_eq!(answer.refused_saying("invalid_request", words)["field"], "board");
    }
}

#[test]
fn the_rows_show_the_shape_and_a_shape_that_is_sent_decides_between_readings() {
    let server = Server::start(&[]);
    for (body, rows, cols, second_mark) in [
        (json!({"board": ["XO..", "....", "....", "...."]}), 4, 4, 1),
        (json!({"board": "XO../..../....", "rows": 3}), 3, 4, 1),
        (json!({"board": "XO  /    /    /    ", "win_length": 4}), 4, 4, 1),
        (json!({"board": "X O  /     /     ", "cols": 3}), 3, 3, 1),
        (json!({"board": "X O  /     /     ", "cols": 5}), 3, 5, 2),
        (json!({"board": "X O _/_ _ _/_ _ _", "rows": 3, "cols": 5}), 3, 5, 2),
    ] {
        let analysis = judge(&server, &body).ok();
        assert_has!(analysis, {"rows": rows, "cols": cols});
        assert_eq!(analysis["board"][second_mark], "O", "{body}");
    }
}

#[test]
fn the_servers_own_text_is_read_back_on_every_width() {
    let server = Server::start(&[]);
    for side in [3, 4, 11, 15] {
        let game = server.create(&json!({"mode": "local", "rows": side}));
        let state = game.play_all(&[0, 1, 4, 5]);
        let text = game.with("Accept", "text/plain").get().text;
        assert_eq!(judge(&server, &json!({"board": text})).ok()["board"], state["board"], "{text}");
    }
}

#[test]
fn an_impossible_board_says_why_and_whether_the_opener_would_mend_it() {
    let server = Server::start(&[]);
    for (body, why, mendable) in [
        (json!({"board": "XXX......"}), "too many X", false),
        (json!({"board": "OO......."}), "too many O", false),
        (json!({"board": "O........", "first": "X"}), "too many O", true),
        (json!({"board": "XXXOOO..."}), "both X and O", false),
        (json!({"board": "O.OXXX.O.", "first": "X"}), "after X had won", true),
        (
            json!({"board": "OXXX/XXXO/O.OO", "rows": 3, "cols": 4, "win_length": 3}),
            "after X had won",
            false,
        ),
    ] {
        let answer = judge(&server, &body);
        answer.refused_saying("impossible_board", why);
        assert_eq!(answer.text.contains("first"), mendable, "{}", answer.text);
    }
}

#[test]
fn a_board_must_be_previous_plus_exactly_one_legal_move() {
    let server = Server::start(&[]);
    let change = |previous, board| judge(&server, &json!({"previous": previous, "board": board}));
    assert_has!(change("X...O....", "XX..O....").ok(), {"turn": "O", "suggested_move": {"cell": 2, "row": 0, "col": 2}});
    assert_has!(change("O........", "O...X....").ok(), {"turn": "O"});
    for (previous, board, why) in [
        ("X...O....", "X...O....", "nothing has changed"),
        ("X...O....", "XXO.O....", "2 marks"),
        ("X...O....", "X...X....", "O in cell 4 was removed or replaced"),
        ("X...O....", ".X..O....", "X in cell 0"),
        ("X........", "XX.......", "X moved out of turn"),
        (".........", "O........", r#"send "first": "O""#),
        ("XXXOO....", "XXXOOO...", "already over"),
    ] {
        change(previous, board).refused_saying("illegal_change", why);
    }
    assert_eq!(change("XX.......", "XXO......").refused("impossible_board")["field"], "previous");
}

#[test]
fn the_suggestion_is_the_move_that_a_stored_game_would_get() {
    let server = Server::start(&[]);
    for (seed, difficulty) in (0..24).zip(["easy", "medium", "hard", "expert"].into_iter().cycle())
    {
        let reply = server.create(&json!({"seed": seed, "difficulty": difficulty})).play(4).ok();
        let analysis =
            judge(&server, &json!({"board": "....X....", "seed": seed, "difficulty": difficulty}));
        assert_eq!(analysis.ok()["suggested_move"], reply["computer_move"]);
    }
}

#[test]
fn hints_are_the_experts_with_the_games_seed_and_change_nothing() {
    let server = Server::start(&[]);
    for seed in 0..10 {
        let game = server.create(&json!({"seed": seed, "difficulty": "easy"}));
        let state = game.play(4).ok();
        let mut expected = judge(&server, &json!({"board": state["board"], "seed": seed})).ok();
        expected["version"] = json!(2);
        assert_eq!(game.hints().ok(), expected);
        assert_eq!(game.read(), state);
    }
}

#[test]
fn a_game_that_is_not_in_progress_has_no_hints() {
    let server = Server::start(&[]);
    let (waiting, resigned) = (server.create(&json!({"mode": "online"})), server.local());
    resigned.ask("resign").ok();
    for (game, status, winner) in [(waiting, "waiting", None), (resigned, "o_won", Some("O"))] {
        assert_has!(game.hints().ok(), {
            "status": status, "winner": winner, "turn": null, "suggested_move": null,
            "after_suggested_move": null, "evaluations": [],
        });
    }
}

#[test]
fn explain_adds_an_estimate_a_line_and_the_threats_on_both_routes() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "moves": [0, 1, 4]}));
    for mut explained in [
        game.get_at("/analysis?explain=true").ok(),
        judge(&server, &json!({"moves": [0, 1, 4], "seed": 0, "explain": true})).ok(),
    ] {
        assert_has!(explained, {"estimate": 1.0, "threats": [8]});
        let line = explained["line"].as_array().unwrap().clone();
        assert_has!(explained["evaluations"][0], {"cell": line[0], "plies": line.len()});
        let end =
            judge(&server, &json!({"board": explained["board"], "moves": line, "explain": true}));
        assert_has!(end.ok(), {"winner": "X", "estimate": 1.0, "line": [], "threats": []});

        let added = ["estimate", "line", "threats", "threat_lines"];
        explained.as_object_mut().unwrap().retain(|name, _| !added.contains(&name.as_str()));
        explained["version"] = game.read()["version"].take();
        assert_eq!(explained, game.get_at("/analysis?explain=false").ok());
    }
    assert_eq!(game.get_at("/analysis?explain=why").refused("invalid_request")["field"], "explain");
}

#[test]
fn the_estimate_of_a_resigned_round_is_its_result() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"rows": 15}));
    let cached = game.hints().ok();
    let explained = game.get_at("/analysis?explain=true").ok();
    assert_eq!(explained["line"][0], cached["suggested_move"]["cell"]);
    game.ask("resign").ok();
    assert_has!(game.get_at("/analysis?explain=true").ok(), {"estimate": 0.0, "line": []});
}

#[test]
fn with_exact_six_in_a_row_is_no_win_and_no_threat() {
    let server = Server::start(&[]);
    let analyse = |moves: &[u8], exact: bool| {
        judge(&server, &json!({"rows": 9, "moves": moves, "exact": exact, "explain": true})).ok()
    };
    let moves = [0, 80, 1, 78, 2, 76, 4, 74, 5, 72, 3];
    assert_has!(analyse(&moves[..9], false), {"threats": [3]});
    assert_has!(analyse(&moves[..9], true), {"threats": [], "exact": true});
    assert_has!(analyse(&moves, true), {"status": "in_progress", "winning_lines": []});
    let six = analyse(&moves, false);
    assert_eq!((&six["winner"], six.get("exact")), (&json!("X"), None));

    judge(&server, &json!({"moves": [], "exact": false})).ok();
    let short = judge(&server, &json!({"rows": 9, "win_length": 4, "moves": [], "exact": true}));
    assert_eq!(short.refused_saying("invalid_request", "5 or more")["field"], "exact");
}
