use crate::support::*;

#[test]
fn every_cell_has_its_name_with_a1_at_the_bottom_left() {
    let server = Server::start(&[]);
    for (rows, cols) in [(3, 3), (4, 15), (15, 3)] {
        let game = server.create(&json!({"mode": "local", "rows": rows, "cols": cols}));
        for cell in 0..rows * cols {
            let (row, col) = (cell / cols, cell % cols);
            let name = format!("{}{}", &"abcdefghijklmno"[col..=col], rows - row);
            for body in [
                json!({"cell": name}),
                json!({"cell": name.to_uppercase(), "row": row, "col": col}),
            ] {
                assert_has!(game.send("moves", body.to_string()).ok(), {"moves": [cell]});
                game.ask("undo").ok();
            }
        }
    }
}

#[test]
fn a_list_of_moves_is_the_same_however_it_is_written() {
    let server = Server::start(&[]);
    let analyse = |moves: &Value| {
        let options =
            json!({"rows": 15, "moves": moves, "seed": 1, "difficulty": "easy", "limit": 1});
        server.post("/v1/analysis", &options).ok()["board"].take()
    };
    let forms = [
        json!(["h8", "I9", " h9 "]),
        json!([{"row": 7, "col": 7}, {"Row": "6", "col": 8}, {"col": 7, "row": 6}]),
        json!([112, "i9", {"row": 6, "col": 7}]),
        json!("[112, 98, 97]"),
        json!("h8 i9 h9"),
        json!("H8I9H9"),
        json!("h8, i9;\u{a0}h9."),
        json!("h8-i9-h9"),
        json!("1. h8 i9 2. h9"),
        json!("1.h8 1...i9\r\n2) h9 1-0\n"),
    ];
    for moves in &forms {
        let game = server.create(&json!({"mode": "local", "rows": 15, "moves": moves}));
        assert_has!(game.start, {"moves": [112, 98, 97]});
    }
    assert_eq!(analyse(&forms[8]), analyse(&forms[1]));
}

#[test]
fn a_record_gives_its_moves_without_its_tags_its_choice_of_colour_and_its_ending() {
    let server = Server::start(&[]);
    let moves_of = |record: &str| {
        server.create(&json!({"mode": "local", "rows": 15, "moves": record})).start["moves"].take()
    };
    let tags = "[Event \"?\"]\r\n[Black \"[a] b\"]\r\n[GameType \"61,15\"]\r\n\r\n";
    for (record, plain) in [
        ("1. h8 4. g7\n2. g9 5. k8\n3. j8 6. f6", "h8 g9 j8 g7 k8 f6"),
        ("1. h8 g9 2. j8 resign", "h8 g9 j8"),
        ("1. h8 g9 2. Resigns 0-1", "h8 g9"),
        ("1 H8 2 G9\n3 J8 4 I7", "h8 g9 j8 i7"),
        ("1. h8-g9 2. j8 - i7 3. 4.", "h8 g9 j8 i7"),
        ("1. h8\n1. ... g9\n2. j8 ...", "h8 g9 j8"),
        (&format!("{tags}1. c3 d5 2. f4 white 3. -- e4 0-1"), "c3 d5 f4 e4"),
        (&format!("{tags}1. c3 d5 2. f4 black 3. e4 g7 1-0"), "c3 d5 f4 e4 g7"),
    ] {
        assert_eq!(moves_of(record), moves_of(plain), "{record}");
    }
}

#[test]
fn the_text_of_a_wide_board_shows_the_name_that_plays_each_cell() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "rows": 15}));
    for (letter, rank) in [('h', 8), ('a', 1), ('o', 15), ('c', 12)] {
        game.play(format!("{letter}{rank}")).ok();
        let text = game.with("Accept", "text/plain").get().text;
        let column = text.lines().next().unwrap().find(letter).unwrap();
        let row = text.lines().find(|line| line.starts_with(&format!("{rank:>2} "))).unwrap();
        assert_eq!(row.find('('), Some(column - 1), "{text}");
    }
}

#[test]
fn a_move_that_cannot_be_read_or_played_is_refused_with_its_place() {
    let server = Server::start(&[]);
    for (moves, code, words) in [
        (json!("h8 i9 p3"), "cell_out_of_range", "p3, at `moves[2]`"),
        (json!(["h8", "a16"]), "cell_out_of_range", "a16, at `moves[1]`"),
        (json!("a0"), "cell_out_of_range", "a0, at `moves[0]`"),
        (json!([{"row": 15, "col": 0}]), "cell_out_of_range", "Row 15, column 0, at `moves[0]`"),
        (json!("h8 H8"), "invalid_request", "h8, at `moves[1]`"),
        (json!(["h8", {"row": 1}]), "invalid_request", "`moves[1]`"),
        (json!(["h8 i9"]), "invalid_request", "`moves[0]`"),
        (json!("h8 pass i9"), "invalid_request", "`pass i9`"),
        (json!("1. h8 -- 2. i8 g7"), "invalid_request", "`-- 2. i8 g7`: a player cannot pass"),
        (json!("h8 -- i8"), "invalid_request", "cannot pass"),
        (json!("1. h8 - 2. i8"), "invalid_request", "cannot pass"),
        (json!("1. c3 white 2. -- -- 3. e4"), "invalid_request", "`-- 3. e4`: a player cannot"),
        (json!("4. 0. 8."), "invalid_request", "`4. 0. 8.`"),
        (json!("1. 2."), "invalid_request", "a move is a cell's name"),
        (json!("0 4 8"), "invalid_request", "`0 4 8`"),
        (json!("1. h8 i9\n3. j8 k9\n4. a1"), "invalid_request", "`3. j8 k9`: move 2 is missing"),
        (json!("2. g9 3. j8"), "invalid_request", "move 1 is missing"),
        (json!("1... i9 2. h9"), "invalid_request", "left out"),
        (json!("h8 i9 ... k9"), "invalid_request", "left out"),
        (json!("1. h8 2. i8 g7"), "invalid_request", "`2. i8 g7`: each number needs"),
        (json!("1. h8 i9 1. a1 b2"), "invalid_request", "two moves with the number 1"),
        (json!("h8 2. i9"), "invalid_request", "has no number"),
        (json!("1.h12.i9"), "invalid_request", "needs a space"),
        (json!("h8 i9 1-0 a1"), "invalid_request", "`1-0 a1`: more follows"),
        (json!("black h8 black i9"), "invalid_request", "only once"),
        (json!(4), "invalid_request", "must be an array"),
        (json!("h8 é9"), "invalid_request", "`é9`"),
        (json!("a99999999999"), "invalid_request", "`a99999999999`"),
        (json!("7,7"), "invalid_request", "several meanings"),
        (json!("1. 7,7 8,8"), "invalid_request", "several meanings"),
        (json!(["7,7"]), "invalid_request", "several meanings"),
        (json!([[7, 7]]), "invalid_request", "several meanings"),
    ] {
        for route in ["/v1/games", "/v1/analysis"] {
            let answer = server.post(route, &json!({"rows": 15, "moves": moves}));
            assert_eq!(answer.refused_saying(code, words)["field"], "moves");
        }
    }
    let game = server.local();
    assert_eq!(game.play("d1").refused_saying("cell_out_of_range", "a1 to c3")["field"], "cell");
    game.play("1,1").refused_saying("invalid_request", "several meanings");
    game.play("a1 a2").refused("invalid_request");
    game.send("moves", r#"{"cell":"a1","row":0,"col":0}"#).refused("invalid_request");
}
