use crate::support::*;

#[test]
fn the_mark_with_fewer_moves_first_unless_the_request_says() {
    let server = Server::start(&[]);
    for (options, first) in [
        (json!({"mode": "local", "board": "XX......."}), "O"),
        (json!({"mode": "local", "board": ["O..", "...", "..."]}), "X"),
        (json!({"mode": "local", "board": "XX.......", "first": "X"}), "X"),
        (json!({"player": "O", "board": "XO......."}), "O"),
    ] {
        let game = server.create(&options).start;
        assert_has!(game, {"first": first, "turn": first, "moves": [], "start_board": game["board"]});
    }
}

#[test]
fn the_computer_moves_from_a_handicap_at_once_and_again_after_a_restart() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"board": "XX./.../..."}));
    assert_has!(game.start, {"moves": [2], "turn": "X"});
    game.ask("undo").refused("nothing_to_undo");
    game.play(4).ok();
    assert_has!(game.ask("undo").ok(), {"moves": [2]});
    assert_has!(game.ask("restart").ok(), {"round": 2, "board": game.start["board"]});
    assert_has!(server.create(&json!({"board": "OO./.../...", "first": "O"})).start, {"result": "lose"});
}

#[test]
fn listed_moves_are_ordinary_moves() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"moves": [0, "4", 1.0]}));
    assert_has!(game.start, {"moves": [0, 4, 1, 2], "version": 1});
    assert_has!(game.ask("undo").ok(), {"moves": [0, 4]});
    assert_has!(game.ask("restart").ok(), {"moves": []});

    let host = server.create(&json!({"mode": "online", "moves": [4], "move_seconds": 5}));
    let guest = server.join(&host);
    assert_has!(guest.start, {"turn": "O"});
    assert_has!(guest.start["clock"], {"move_seconds": 5, "first_move_seconds": 180});
    assert!(guest.start["clock"]["deadline"].is_string());
}

#[test]
fn an_illegal_listed_move_is_named_by_its_place() {
    let server = Server::start(&[]);
    for path in ["/v1/games", "/v1/analysis"] {
        for (body, code, words) in [
            (json!({"moves": [0, 4, 0]}), "invalid_request", "`moves[2]`"),
            (json!({"moves": [0, 9]}), "cell_out_of_range", "`moves[1]`"),
            (json!({"board": "XX.OO....", "moves": [2, 5]}), "invalid_request", "`moves[1]`"),
            (json!({"moves": [0, null]}), "invalid_request", "null at `moves[1]`"),
        ] {
            assert_eq!(server.post(path, &body).refused_saying(code, words)["field"], "moves");
        }
    }
}

#[test]
fn a_game_cannot_start_from_a_finished_board() {
    let server = Server::start(&[]);
    for board in ["XXX......", "XXXOOO...", "XOXXOOOXX"] {
        let answer = server.post("/v1/games", &json!({"board": board}));
        assert_eq!(answer.refused("impossible_board")["field"], "board");
    }
}

#[test]
fn analysis_takes_moves_and_with_turn_any_numbers_of_marks() {
    let server = Server::start(&[]);
    let judge = |body: Value| server.post("/v1/analysis", &body);
    let expected = judge(json!({"board": "X...O....", "seed": 1})).ok();
    assert_eq!(judge(json!({"moves": [0, 4], "seed": 1})).ok(), expected);
    assert_eq!(judge(json!({"board": "X........", "moves": [4], "seed": 1})).ok(), expected);

    judge(json!({"board": "XX......."})).refused_saying("impossible_board", "`turn`");
    let handicap = judge(json!({"board": "XX.......", "turn": "X"})).ok();
    assert_has!(handicap["evaluations"][0], {"cell": 2, "outcome": "win", "plies": 1});
    let advanced = judge(json!({"previous": "XX.......", "board": "XXO......", "turn": "X"}));
    assert_has!(advanced.ok(), {"turn": "X"});
    let both = judge(json!({"board": "XX.......", "turn": "X", "first": "X"}));
    assert_eq!(both.refused("invalid_request")["field"], "turn");
}

#[test]
fn an_empty_outer_column_is_not_taken_for_a_frame() {
    let server = Server::start(&[]);
    let start = |board: &str| server.create(&json!({"mode": "local", "board": board})).start;
    for (drawn, plain) in [
        (" | | | | \n | |O| | \n |X|X|X| \n | |O| | \n | | | | ", "...../..O../.XXX./..O../....."),
        (" | | \n |X| \n | | ", ".../.X./..."),
        ("   |   |\n---+---+---\n   | X |\n---+---+---\n   |   |", ".../.X./..."),
        ("    +-+-+-+\n    | | | |\n    | |X| |\n    | | | |\n    +-+-+-+", ".../.X./..."),
        ("|   |\n| X |\n|   |", ".../.X./..."),
        ("| | | |\n|-|-|-|\n| |X| |\n| | | |", ".../.X./..."),
        ("\n\t\t. . .\n\t\t. X .\n\t\t. . .\n\t\t", ".../.X./..."),
        ("_|_|_\n_|X|_\n | | ", ".../.X./..."),
        ("  0 1 2\n0 . . .\n1 . X .\n2 . . .", ".../.X./..."),
    ] {
        let expected = start(plain);
        assert_has!(start(drawn), {"cols": expected["cols"], "board": expected["board"]});
    }
}

#[test]
fn a_drawing_with_two_meanings_is_refused_with_both_until_its_shape_is_sent() {
    let server = Server::start(&[]);
    let tall =
        "   |   |\n X |   | O\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n   |   |";
    for (board, words) in [
        (json!(" |X| |O|\n | |X| |\n | | | |"), "3×3 if its outer bars are a frame, and 3×4 if"),
        (json!("X| |O|\n |X| |\n | | |"), "3×3 if a separator follows each cell, and 3×4 if"),
        (json!("|X||O|\n||X||\n||||"), "3×3 if its outer bars are a frame, and 3×5 if"),
        (json!(tall), "6×3 if each line is a row, and 3×3 if only its rules end a row"),
        (json!(["X  ", "   ", " O ", "   ", "  X", "   ", "   ", "   ", "   "]), "9×3 if"),
    ] {
        let mut options = json!({"mode": "local", "board": board});
        server.post("/v1/games", &options).refused_saying("invalid_request", words);
        options["rows"] = json!(3);
        assert_has!(server.create(&options).start, {"board": ["X", null, "O", null, "X", null, null, null, null]});
    }
}

#[test]
fn a_drawing_that_has_lost_its_cells_is_refused() {
    let server = Server::start(&[]);
    for (board, words) in [
        ("X  O\n\n O X\nX  O", "a row of 0 cells"),
        ("_X_|___|_O_\n___|_X_|___\n_O_|___|___\n___|___|_X_", "\"_X_\""),
    ] {
        server.post("/v1/games", &json!({"board": board})).refused_saying("invalid_request", words);
    }
}

fn create_from(server: &Server, board: impl Into<Value>, shape: Option<(u8, u8)>) -> Answer {
    let (rows, cols) = shape.unzip();
    let options = json!({"mode": "local", "board": board.into(), "rows": rows, "cols": cols});
    server.post("/v1/games", &options)
}

#[test]
fn a_markdown_table_never_gains_a_row_from_its_header() {
    let server = Server::start(&[]);
    let body = "| X | O | X |\n| O |   | O |\n| O | X |   |";
    let expected = json!(["X", "O", "X", "O", null, "O", "O", "X", null]);
    for rule in ["|---|---|---|", "|:-:|:-:|:-:|", "| :--- | --- | ---: |", "|-|-|-|"] {
        let table = |header: &str| format!("{header}\n{rule}\n{body}\n");
        let headless = table("|   |   |   |");
        let answer = create_from(&server, &*headless, None);
        for meaning in ["4×3 if", "3×3 if its first line is a table's header"] {
            answer.refused_saying("invalid_request", meaning);
        }
        assert_eq!(create_from(&server, &*headless, Some((3, 3))).ok()["board"], expected);
        assert_eq!(create_from(&server, headless, Some((4, 3))).ok()["board"][3], "X");

        let with_dots =
            table("|   |   |   |").replace("O |   |", "O | . |").replace("X |   |", "X | . |");
        let under_its_top_row = body.replacen('\n', &format!("\n{rule}\n"), 1);
        let labelled = ["| A | B | C |", "| 1 | 2 | 3 |", "| Col 0 | Col 1 | Col 2 |"].map(table);
        for board in labelled.into_iter().chain([with_dots, under_its_top_row]) {
            assert_eq!(create_from(&server, &*board, None).ok()["board"], expected, "{board}");
        }
        for mistake in ["| 0 | 0 | 0 |", "| X | Q | O |"] {
            create_from(&server, table(mistake), None)
                .refused_saying("invalid_request", "as a cell");
        }
    }
}

#[test]
fn the_largest_board_may_be_drawn_with_tall_cells() {
    let server = Server::start(&[]);
    let line = |cell: &str| [cell; 15].join("|") + "\n";
    let empty_row = [line("     "), line("     "), line("_____")].concat();
    let top_row = [line("     "), line("     ").replacen("   ", "  X", 1), line("_____")].concat();
    let game = create_from(&server, top_row + &empty_row.repeat(14), None).ok();
    assert_has!(game, {"rows": 15, "cols": 15});
    assert_eq!(game["board"][0], "X");
}

#[test]
fn trimmed_rows_are_read_only_where_the_shape_is_given() {
    let server = Server::start(&[]);
    let trimmed = json!([["X"], ["", "O"], []]);
    let game = create_from(&server, trimmed.clone(), Some((3, 3))).ok();
    assert_eq!(game["board"], json!(["X", null, null, null, "O", null, null, null, null]));
    create_from(&server, trimmed, None).refused_saying("invalid_request", "send `rows` and `cols`");
    for not_trimmed in [
        json!([["X", null], [null, "O", null], [null, null, null]]),
        json!([["X"], ["", "", "", "O"], []]),
        json!([["X"], [], [], ["O"]]),
        json!([null, "X"]),
    ] {
        create_from(&server, not_trimmed, Some((3, 3))).refused_saying("invalid_request", "cells");
    }
}

#[test]
fn a_spreadsheet_may_quote_its_cells_and_save_rows_that_are_not_used() {
    let server = Server::start(&[]);
    let expected = json!(["X", "O", null, null, "X", null, null, null, "O"]);
    for separator in [",", ";", "\t"] {
        let saved = |csv: &str| csv.replace(',', separator).replace('\'', "\"");
        for csv in [
            "'X','O',''\r\n'','X',''\r\n'','','O'\r\n",
            "'X','O','.'\n'.','X','.'\n'.','.','O'",
            "X,O,.\n.,X,.\n.,.,O\n,,\n,,\n",
            ",,\nX,O,-\n-,X,-\n-,-,O",
        ] {
            assert_eq!(create_from(&server, saved(csv), None).ok()["board"], expected, "{csv}");
        }
        // Where free cells are blank, so is a free row.
        assert_has!(create_from(&server, saved("X,O,\n,X,\n,,O\n,,"), None).ok(), {"rows": 4});
        let mixed = saved("X,O,.\n,X,.\n.,.,O\n,,");
        create_from(&server, &*mixed, None).refused_saying("invalid_request", "4×3 if");
        create_from(&server, mixed, Some((4, 3))).ok();
    }
}

#[test]
fn a_board_is_read_as_a_model_sends_it() {
    let server = Server::start(&[]);
    for left_out in [json!([]), json!({}), json!("[]"), json!("")] {
        assert!(create_from(&server, left_out.clone(), None).ok().get("start_board").is_none());
        server.post("/v1/analysis", &json!({"board": "X........", "previous": left_out})).ok();
    }
    let with_no_moves = json!({"mode": "local", "board": "X........", "moves": []});
    assert_has!(server.post("/v1/games", &with_no_moves).ok(), {"turn": "O"});
    let with_no_board = server.post("/v1/analysis", &json!({"board": [], "moves": [4]}));
    assert_has!(with_no_board.ok(), {"turn": "O"});
    let flat = json!(["X", null, null, null, "O", null, null, null, null]);
    let nested = json!([["X", "", ""], ["", "O", ""], ["", "", ""]]);
    for array in
        [flat.to_string(), format!("{nested:#}\n"), json!(["X..", ".O.", "..."]).to_string()]
    {
        assert_eq!(create_from(&server, array, None).ok()["board"], flat);
    }
}
