use std::io::{Read, Write, read_to_string};

use flate2::{
    Compression,
    read::{GzEncoder, ZlibEncoder},
};

use crate::support::*;

const UNFINISHED_BODIES: [&str; 2] =
    ["Content-Length: 9\r\n\r\n{", "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_spelling_of_a_move_gives_the_same_game() {
    let server = Server::start(&[]);
    let spellings = [
        r#"{"cell":"4"}"#,
        r#"{"cell":4.0}"#,
        r#"{"cell":" 4.0 "}"#,
        r#"{"cell":40e-1}"#,
        r#"{"\u0063ell":"\u0034"}"#,
        r#"{"cell":0.04E+2}"#,
        r#"{"Cell":4}"#,
        r#"{"row":"1","col":1}"#,
        r#"{"cell":4,"row":1,"col":1}"#,
        r#"{"cell":4,"row":null,"col":"","mark":" x "}"#,
        "\u{feff}{\"cell\":4}",
        "\r\n{\r\n\t\"cell\" :\u{a0}4\r}\n\n",
    ];
    let saved_by_powershell =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16("{\"cell\":4}\r\n", order));
    for body in spellings.map(Vec::from).into_iter().chain(saved_by_powershell) {
        assert_has!(server.local().send("moves", body).ok(), {"moves": [4]});
    }
    for content_type in
        ["application/x-www-form-urlencoded", "text/plain;charset=UTF-8", "nonsense"]
    {
        assert_has!(server.local().with("Content-Type", content_type).play(4).ok(), {"moves": [4]});
    }
}

#[test]
fn every_spelling_of_an_empty_body_gives_the_defaults() {
    let server = Server::start(&[]);
    for body in
        ["", " \n", "{}", "[]", "[ ]", "\u{feff}", r#"{"mode":null,"seed":"","difficulty":" "}"#]
    {
        assert_has!(server.send("POST", "/v1/games", body).ok(), {"mode": "computer", "difficulty": "expert"});
    }
}

#[test]
fn names_and_ids_are_read_in_any_letter_case() {
    let server = Server::start(&[]);
    let game = server
        .create(&json!({"mode": " Computer", "player": "o", "difficulty": "HARD ", "rows": "4"}));
    assert_has!(game.start, {"mode": "computer", "player": "O", "difficulty": "hard", "cols": 4});
    assert_eq!(server.get(&format!("/v1/games/{}", game.id().to_uppercase())).ok(), game.read());
}

#[test]
fn a_field_is_read_in_any_serializers_spelling() {
    let server = Server::start(&[]);
    for name in ["winLength", "WinLength", "win-length", "WIN_LENGTH"] {
        assert_has!(server.create(&json!({"Rows": 5, name: 4})).start, {"rows": 5, "win_length": 4});
    }
}

#[test]
fn a_wrong_field_is_refused_by_name() {
    let server = Server::start(&[]);
    let game = server.local();
    for (action, body, field, words) in [
        ("moves", r#"{"cel":4}"#, "cel", "`cell`, `row`, `col`, `mark`"),
        ("moves", r#"{"cell":4,"cell":4}"#, "cell", "more than once"),
        ("moves", r#"{"cell":null,"cell":4}"#, "cell", "more than once"),
        ("moves", r#"{"cell":1.5}"#, "cell", "whole number, not 1.5"),
        ("moves", r#"{"cell":1e-9}"#, "cell", "whole number, not 1e-9"),
        ("moves", r#"{"cell":4.000000001}"#, "cell", "whole number"),
        ("moves", r#"{"cell":"NaN"}"#, "cell", "whole number"),
        ("moves", r#"{"cell":4,"CELL":5}"#, "cell", "more than once"),
        ("moves", r#"{"typo":1,"mark":1,"cell":"?"}"#, "cell", "whole number"),
        ("moves", r#"{"cell":true}"#, "cell", "not true"),
        ("moves", r#"{"cell":"abc"}"#, "cell", "not \"abc\""),
        ("moves", r#"{"cell":"inf"}"#, "cell", "whole number"),
        ("moves", r#"{"cell":[4]}"#, "cell", "not [4]"),
        ("moves", r#"{"cell":4,"mark":"0"}"#, "mark", "one of `X`, `O`"),
        ("moves", r#"{"row":1}"#, "col", "needs `col`"),
        ("moves", r#"{"cell":4,"col":1}"#, "row", "needs `row`"),
        ("moves?cell=4", "", "cell", "query string"),
        ("moves?mark=X", r#"{"cell":4}"#, "mark", "query string"),
        (
            "restart",
            r#"{"difficulty":"impossible"}"#,
            "difficulty",
            "`easy`, `medium`, `hard`, `expert`",
        ),
        ("resign", r#"{"mark":"O"}"#, "mark", "no fields"),
    ] {
        assert_eq!(
            game.send(action, body).refused_saying("invalid_request", words)["field"],
            field
        );
    }
    for seed in [json!(-1), json!(4_294_967_296_u64), json!(0.5)] {
        server
            .post("/v1/games", &json!({"seed": seed}))
            .refused_saying("invalid_request", "0 to 4294967295");
    }
    assert_has!(game.read(), {"version": 1});
    game.send("moves?cache_buster=1", r#"{"cell":4}"#).ok();
}

#[test]
fn a_wrong_body_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    let game = server.local();
    for (body, code, words) in [
        (&b""[..], "invalid_request", "needs `cell`"),
        (br#"{"cell":4,"row":0,"col":0}"#, "invalid_request", "name cell 0, not 4"),
        (b"[4]", "invalid_request", "not an array"),
        (b"4", "invalid_request", "not a single value"),
        (b"null", "invalid_request", "not a single value"),
        (br#""{\"cell\":4}""#, "invalid_request", "not a single value"),
        (br#"{"cell":4} x"#, "malformed_json", "text after the JSON"),
        (br#"{"cell":4}{"cell":5}"#, "malformed_json", "text after the JSON"),
        (br#"{"cell":NaN}"#, "malformed_json", "where it has `NaN}`"),
        (b"cell=4", "malformed_json", "form-encoded"),
        (b"'{cell:4}'", "malformed_json", r#"-d "{\"cell\":4}""#),
        (b"{cell:4}", "malformed_json", "Windows shell"),
        ("{“cell”:4}".as_bytes(), "malformed_json", "curly quotes"),
        (br#"{"cell":4"#, "malformed_json", "line 1 column 9"),
        (b"{\"cell\":\xff}", "malformed_json", "not UTF-8"),
        (b"{\0}\0", "malformed_json", r"where it has `\0}\0`"),
        (b"%7b%22cell%22%3a4%7d", "malformed_json", "percent-encoded"),
        (b"%7B%22cell%22%3A+4%7D=", "malformed_json", "percent-encoded"),
        (b"{%22cell%22:4}", "malformed_json", "percent-encoded"),
        (b"\xff\xfe{", "malformed_json", "not UTF-8"),
    ] {
        game.send("moves", body).refused_saying(code, words);
    }
    assert_has!(game.read(), {"version": 1});
}

#[test]
fn half_an_emoji_is_refused_as_that_wherever_it_stands() {
    let server = Server::start(&[]);
    for half in [r"\ud83d", r"\ude00", r"\ud83d…", r"\ud83d\ud83d", r"\ud83d\n"] {
        for (body, field) in [
            (r#"{"mode":"online","name":"Ada §"}"#, Some("name")),
            (r#"{"mode":"§"}"#, Some("mode")),
            (r#"{"rows":"§"}"#, Some("rows")),
            (r#"{"board":"XO§"}"#, Some("board")),
            (r#"{"board":[["X","§"]]}"#, Some("board")),
            (r#"{"moves":"a1 §"}"#, Some("moves")),
            (r#"{"moves":["§"]}"#, Some("moves")),
            (r#"{"§":1}"#, None),
        ] {
            let answer = server.send("POST", "/v1/games", body.replace('§', half));
            let problem = answer.refused_saying("invalid_request", "half of a character");
            assert_eq!(problem["field"].as_str(), field);
        }
    }
    let whole =
        server.send("POST", "/v1/games", r#"{"mode":"online","name":"\ud83d\ude00 \\ud83d"}"#);
    assert_eq!(whole.ok()["names"]["X"], r"😀 \ud83d");
}

#[test]
fn more_than_any_real_request_has_is_refused_with_the_limit() {
    let server = Server::start(&[]);
    let create = |body: Value| server.post("/v1/games", &body);
    let fields = |count: usize| (0..count).map(|name| (name.to_string(), 0)).collect();
    let board = |board: String| create(json!({"board": board}));
    let moves = |moves: Value| create(json!({"rows": 15, "moves": moves}));
    let game = server.local();
    let query = |count: usize| format!("?{}", vec!["a"; count].join("&"));
    for (answer, words) in [
        (create(fields(64)), "`0` is unknown"),
        (create(fields(65)), "more than 64 fields"),
        (game.get_at(&query(65)), "more than 64 parameters"),
        (game.send(&format!("undo{}", query(65)), ""), "more than 64 parameters"),
        (board("─".repeat(4097)), "more than 4096 characters"),
        (board("./".repeat(100)), "more than 100 lines"),
        (board(".".repeat(226)), "226 cells, and the largest board has 225"),
        (create(json!({"board": vec!["."; 226]})), "226 cells, and the largest board has 225"),
        (create(json!({"board": vec![["."; 16]; 16]})), "256 cells"),
        (create(json!({"board": vec![".".repeat(2000); 3]})), "more than 4096 characters"),
        (moves(json!(vec![0; 226])), "226 moves"),
        (moves(json!("a1".repeat(226))), "226 moves"),
        (moves(json!("- ".repeat(1025))), "longer than that of any game"),
        (moves(json!("[A \"a\"]".repeat(65))), "longer than that of any game"),
    ] {
        answer.refused_saying("invalid_request", words);
    }
    game.get_at(&query(64)).ok();
    moves(json!("[A \"a\"]".repeat(64) + "h8")).ok();
}

#[test]
fn a_compressed_body_is_refused_as_that_and_the_header_alone_does_no_harm() {
    let server = Server::start(&[]);
    let game = server.local();
    let json = &br#"{"cell":4}"#[..];
    let [mut gzip, mut deflate] = [Vec::new(), Vec::new()];
    GzEncoder::new(json, Compression::default()).read_to_end(&mut gzip).unwrap();
    ZlibEncoder::new(json, Compression::default()).read_to_end(&mut deflate).unwrap();

    let encoded = |name: &str| game.with("Content-Encoding", name);
    encoded("gzip").send("moves", &gzip).refused_saying("malformed_json", "compressed with gzip");
    encoded("deflate").send("moves", deflate).refused_saying("malformed_json", "with deflate");
    game.send("moves", gzip).refused_saying("malformed_json", "compressed with gzip");
    encoded("UTF-8").send("moves", "{").refused_saying("malformed_json", "not JSON");
    assert_has!(encoded("UTF-8").send("moves", json).ok(), {"moves": [4]});
}

#[test]
fn a_body_may_have_16_kib_and_no_more() {
    let server = Server::start(&[]);
    server.send("POST", "/v1/games", " ".repeat(16 * 1024)).ok();
    server.send("POST", "/v1/games", " ".repeat(16 * 1024 + 1)).refused("body_too_large");

    let chunk = format!("2000\r\n{}\r\n", " ".repeat(0x2000));
    let head = "POST /v1/games HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n";
    let answer = read_to_string(server.raw(&format!("{head}{}", chunk.repeat(3)))).unwrap();
    assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("body_too_large"), "{answer}");
}

#[test]
fn an_unfinished_body_that_nothing_reads_ends_its_connection() {
    let server = Server::start(&[]);
    let preflight = "Origin: https://example.com\r\nAccess-Control-Request-Method: POST\r\n";
    for (target, headers, status) in [
        ("HEAD /healthz", "", 200),
        ("POST /nowhere", "", 404),
        ("OPTIONS /v1/games", preflight, 200),
        ("OPTIONS *", "", 404),
    ] {
        for framing in UNFINISHED_BODIES {
            let request = format!("{target} HTTP/1.1\r\nHost: test\r\n{headers}{framing}");
            let answer = read_to_string(server.raw(&request)).expect(&request);
            assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{request}: {answer}");
        }
    }
}

#[test]
fn a_whole_chunked_body_is_read_and_keeps_its_connection() {
    let server = Server::start(&[]);
    let head = "POST /v1/games HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n";
    let chunks = "8\r\n{\"rows\":\r\n2\r\n4}\r\n0\r\n\r\n";
    let mut connection = server.raw(&format!("{head}{chunks}"));
    connection.peek(&mut [0]).unwrap();
    connection
        .write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n")
        .unwrap();
    let answers = read_to_string(connection).unwrap();
    assert!(answers.contains(r#""cols":4"#) && answers.contains("HTTP/1.1 200"), "{answers}");
}

#[test]
fn deep_nesting_is_only_a_wrong_value() {
    let server = Server::start(&[]);
    let nested = format!(r#"{{"board":{}{}}}"#, "[".repeat(8000), "]".repeat(8000));
    assert_eq!(
        server.send("POST", "/v1/analysis", nested).refused("invalid_request")["field"],
        "board"
    );
}

#[test]
#[ignore = "slow: waits 10 s"]
fn a_body_that_never_ends_times_out_while_others_play() {
    let server = Server::start(&[]);
    let slow = UNFINISHED_BODIES
        .map(|framing| server.raw(&format!("POST /v1/games HTTP/1.1\r\nHost: test\r\n{framing}")));
    server.local().play(0).ok();
    for answer in slow.map(|connection| read_to_string(connection).unwrap()) {
        assert!(
            answer.starts_with("HTTP/1.1 408") && answer.contains("request_timeout"),
            "{answer}"
        );
    }
}
