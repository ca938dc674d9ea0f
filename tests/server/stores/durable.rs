use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::{
    Store, fair_clock::a_crash_between_a_move_and_its_reply_loses_neither,
    presence::a_seat_that_has_been_there_is_never_null_again, run_on,
};
use crate::support::*;

run_on!(sqlite, #[ignore = "needs redis-server"] redis: [
    kill_9_under_load_loses_no_acknowledged_move,
    sigterm_under_load_answers_every_request_that_it_applies,
    a_damaged_record_spoils_only_its_own_game,
    records_of_format_1_open_whole,
    records_of_format_2_open_whole,
    records_of_format_3_open_whole,
    records_of_format_4_open_whole,
    records_of_format_5_open_whole,
    an_older_record_is_rewritten_at_its_next_change_and_keeps_rounds_from_then_on,
    every_game_is_stored_in_format_5,
    a_damaged_earlier_round_spoils_only_the_list,
    a_crash_between_a_move_and_its_reply_loses_neither,
    a_seat_that_has_been_there_is_never_null_again,
]);

const RECORDS: &str = include_str!("../../samples/format-1.jsonl");
const RECORDS_4: &str = include_str!("../../samples/format-4.jsonl");

/// An online game on a board where no line can be made for long, with its last known state.
struct Table {
    seats: [Game; 2],
    acknowledged: Value,
}

impl Table {
    fn new(server: &Server) -> Self {
        let host = server.create(&json!({"mode": "online", "rows": 15, "win_length": 15}));
        let guest = server.join(&host);
        Self { acknowledged: host.read(), seats: [host, guest] }
    }

    fn moves(&self) -> usize {
        self.acknowledged["moves"].as_array().unwrap().len()
    }

    /// Fills the cells in order until the server stops answering.
    fn play_on(&mut self, server: &Client, played: &AtomicUsize) {
        while self.moves() < 200 {
            let seat = self.seats[self.moves() % 2].via(server);
            let body = json!({"cell": self.moves()}).to_string();
            let Ok(answer) = seat.client.try_send("POST", &format!("{}/moves", seat.path), body)
            else {
                return;
            };
            self.acknowledged = answer.ok();
            played.fetch_add(1, Relaxed);
        }
    }
}

/// Plays on every table at once, and sends the signal in the middle of it.
fn interrupt_play(server: &Server, tables: &mut [Table], signal: Signal) {
    let played = AtomicUsize::new(0);
    thread::scope(|scope| {
        for table in tables {
            scope.spawn(|| table.play_on(server, &played));
        }
        eventually("play is under way", || played.load(Relaxed) >= 30);
        server.signal(signal);
    });
}

fn kill_9_under_load_loses_no_acknowledged_move(store: &Store) {
    let mut server = store.serve(&[]);
    let mut tables: Vec<_> = (0..16).map(|_| Table::new(&server)).collect();
    for _ in 0..8 {
        interrupt_play(&server, &mut tables, Signal::KILL);
        server.wait();
        server = store.serve(&[]);
        for table in &mut tables {
            let (acknowledged, found) = (table.moves(), table.seats[0].via(&server).read());
            // The one move that was in flight may have landed too.
            table.acknowledged = found;
            assert!((acknowledged..=acknowledged + 1).contains(&table.moves()));
            let moves: Vec<_> = (0..table.moves()).collect();
            assert_has!(table.acknowledged, {"moves": moves, "version": moves.len() + 2});
        }
    }
}

fn sigterm_under_load_answers_every_request_that_it_applies(store: &Store) {
    let server = store.serve(&[]);
    let mut tables: Vec<_> = (0..8).map(|_| Table::new(&server)).collect();
    let mut streams: Vec<_> = tables.iter().map(|table| table.seats[0].watch()).collect();
    interrupt_play(&server, &mut tables, Signal::TERM);
    for stream in &mut streams {
        let last = std::iter::repeat_with(|| stream.event())
            .find(|frame| !matches!(frame, Frame::Game(_)));
        assert_eq!(last, Some(Frame::End));
    }
    assert_eq!(server.wait().code(), Some(0));

    let server = store.serve(&[]);
    for table in tables {
        assert_eq!(table.seats[0].via(&server).read(), table.acknowledged);
    }
}

fn a_damaged_record_spoils_only_its_own_game(store: &Store) {
    let server = store.serve(&[]);
    let (damaged, sound) = (server.local(), server.local());
    let record = RECORDS.lines().next().unwrap();
    let (illegal, newer) =
        (record.replace("[0,4]", "[4,4]"), record.replace(r#""format":1"#, r#""format":6"#));
    for (cell, record) in
        [&b"\xff\xfe"[..], b"{", illegal.as_bytes(), newer.as_bytes()].into_iter().enumerate()
    {
        store.plant(damaged.id(), record);
        damaged.play(8).refused("internal");
        damaged.get().refused("internal");
        sound.play(cell).ok();
    }
    server.get("/readyz").ok();
    assert_eq!(server.metric("store_errors_total"), 8);
    assert!(
        !server
            .log_with("it has format 6, and this release reads only formats 1 to 5")
            .contains(damaged.id())
    );
}

fn records_of_format_1_open_whole(store: &Store) {
    let server = store.serve(&[]);
    for (record, number) in RECORDS.lines().zip(1..) {
        store.plant(&sample_id(number), record.as_bytes());
    }
    assert_serves_the_samples(&server);
}

fn records_of_format_2_open_whole(store: &Store) {
    let server = store.serve(&[]);
    let expected = [
        json!({"names": {"X": "Zoë \"Z\" 🎲", "O": null}, "clock": {"move_seconds": 30, "deadline": "2099-12-31T23:58:20Z"}}),
        json!({"ended_by": "timeout", "winner": "X", "clock": {"move_seconds": 30, "deadline": null}}),
        json!({"start_board": ["X", null, null, null, "O", null, null, null, "X"], "moves": [1, 7]}),
        json!({"status": "waiting", "moves": [0, 4], "given_moves": 2}),
    ];
    let records = include_str!("../../samples/format-2.jsonl").lines();
    for (record, expected) in records.zip(expected) {
        store.plant(&sample_id(1), record.as_bytes());
        assert_has!(server.get(&sample_path(1)).ok(), expected);
    }
}

fn records_of_format_3_open_whole(store: &Store) {
    let server = store.serve(&[]);
    let expected = [
        json!({"turn": "X", "clock": {"move_seconds": 30, "first_move_seconds": 300, "deadline": "2099-12-31T23:58:20Z"}}),
        json!({"mode": "computer", "ended_by": "timeout", "result": "lose"}),
        json!({"left": "O", "ended_by": "resignation", "winner": "X"}),
        json!({"exact": true, "status": "in_progress", "turn": "O"}),
    ];
    let records = include_str!("../../samples/format-3.jsonl").lines();
    for (record, expected) in records.zip(expected) {
        store.plant(&sample_id(1), record.as_bytes());
        assert_has!(server.get(&sample_path(1)).ok(), expected);
    }
}

fn records_of_format_4_open_whole(store: &Store) {
    let server = store.serve(&[]);
    let expected = [
        (
            json!({"round": 4, "moves": [0, 4], "score": {"X": 1, "O": 1, "draws": 0}}),
            json!([
                {
                    "round": 1, "first": "X", "moves": [0, 3, 1, 4, 2], "status": "x_won", "winner": "X",
                    "ended_by": "line", "winning_lines": [[0, 1, 2]], "result": "win",
                    "difficulty": "easy", "undos": 2, "given_moves": 4,
                },
                {"round": 3, "first": "O", "moves": [4], "ended_by": "resignation", "difficulty": "hard"},
            ]),
        ),
        (json!({"status": "in_progress", "given_moves": 2, "computer_move": null}), json!([])),
        (
            json!({"exact": true, "left": "O", "names": {"X": "Ada", "O": null}}),
            json!([
                {"round": 1, "moves": [112, 224, 113], "ended_by": "timeout", "winner": "X"},
                {"round": 2, "first": "O", "ended_by": "resignation"},
            ]),
        ),
        (json!({"round": 2, "turn": "O"}), json!([{"moves": [2], "winning_lines": [[0, 1, 2]]}])),
    ];
    for ((record, (game, rounds)), number) in RECORDS_4.lines().zip(expected).zip(1..) {
        store.plant(&sample_id(number), record.as_bytes());
        assert_has!(server.get(&sample_path(number)).ok(), game);
        let listed = server.get(&format!("{}/rounds", sample_path(number))).ok()["rounds"].take();
        assert_eq!(listed.as_array().unwrap().len(), rounds.as_array().unwrap().len());
        for (index, round) in rounds.as_array().unwrap().iter().enumerate() {
            assert_has!(listed[index], round);
        }
    }
    assert_eq!(server.get(&sample_path(1)).header("ETag"), r#""14-5f1c09aa""#);
}

fn records_of_format_5_open_whole(store: &Store) {
    let server = store.serve(&[]);
    for (record, number) in include_str!("../../samples/format-5.jsonl").lines().zip(1..) {
        store.plant(&sample_id(number), record.as_bytes());
    }
    let get = |number, rest: &str| server.get(&format!("{}{rest}", sample_path(number))).ok();
    assert_has!(get(1, ""), {"draw_offered_by": "X", "takeback_requested_by": "O"});
    assert!(get(1, "/presence")["away_seconds"]["O"].as_u64() > Some(0));
    let guest = server.with("Authorization", "Bearer guest-token-of-the-format-1-sample");
    guest.with("If-Match", "6").send("DELETE", &format!("{}/draw", sample_path(1)), "").ok();
    guest.post(&format!("{}/draw", sample_path(1)), &json!({})).refused("already_offered");

    // A read shows the old version, and has the reply finished.
    assert_has!(get(2, ""), {"version": 1, "moves": [112, 113], "status": "in_progress"});
    let replied = get(2, "?after=1");
    assert_eq!((&replied["moves"][2], &replied["turn"]), (&json!(97), &json!("X")));
    assert_has!(get(3, "?after=2"), {"round": 2, "difficulty": "expert", "moves": [112]});
    assert_has!(get(4, ""), {"ended_by": "agreement", "score": {"X": 0, "O": 0, "draws": 2}});
    assert_has!(get(4, "/rounds")["rounds"][0], {"moves": [4], "ended_by": "agreement"});
}

fn an_older_record_is_rewritten_at_its_next_change_and_keeps_rounds_from_then_on(store: &Store) {
    let server = store.serve(&[]);
    store.plant(&sample_id(2), RECORDS.lines().nth(1).unwrap().as_bytes());
    let path = sample_path(2);
    server.get(&path).ok();
    assert_eq!(store.record(&sample_id(2))["format"], 1);

    let restarted = server.post(&format!("{path}/restart"), &json!({})).ok();
    assert_has!(restarted, {"version": 10, "round": 3, "score": {"X": 0, "O": 2, "draws": 0}});
    assert_eq!(store.record(&sample_id(2))["format"], 5);
    server.post(&format!("{path}/resign"), &json!({})).ok();
    let rounds = server.get(&format!("{path}/rounds")).ok()["rounds"].take();
    assert_eq!(
        [&rounds[0]["round"], &rounds[1]["round"], &rounds[2]],
        [&json!(2), &json!(3), &Value::Null]
    );
}

fn every_game_is_stored_in_format_5(store: &Store) {
    let server = store.serve(&[]);
    for options in [
        json!({}),
        json!({"board": "X........"}),
        json!({"mode": "online", "name": "Ada", "moves": [0]}),
        json!({"id": sample_id(1), "moves": "a1"}),
        json!({"mode": "online", "move_seconds": 9, "first_move_seconds": 9}),
        json!({"rows": 9, "exact": true}),
    ] {
        let game = server.create(&options);
        assert_eq!(store.record(game.id())["format"], 5, "{options}");
        assert_has!(game.start, game.read());
    }
    let (host, guest) = server.online();
    assert_eq!(guest.ask("leave").ok(), host.read());
}

fn a_damaged_earlier_round_spoils_only_the_list(store: &Store) {
    let server = store.serve(&[]);
    let record = RECORDS_4.lines().next().unwrap();
    // A cell twice, a round that has not ended, and a move after the end.
    for moves in ["0000010402", "00030104", "000301040205"] {
        store.plant(&sample_id(1), record.replace("0003010402", moves).as_bytes());
        server.get(&format!("{}/rounds", sample_path(1))).refused("internal");
        server.get(&format!("{}/review?round=1", sample_path(1))).refused("internal");
        server.post(&format!("{}/moves", sample_path(1)), &json!({"cell": 1})).ok();
    }
    server.log_with("one of its earlier rounds is not a legal, finished round");
}

fn sample_id(number: u8) -> String {
    format!("00000000-0000-4000-8000-00000000000{number}")
}

fn sample_path(number: u8) -> String {
    format!("/v1/games/{}", sample_id(number))
}

pub fn assert_serves_the_samples(server: &Server) {
    let path = sample_path;
    assert_has!(server.get(&path(1)).ok(), {
        "mode": "computer", "player": "X", "difficulty": "expert", "moves": [0, 4], "version": 2,
        "expires_at": "2100-01-01T00:00:00Z",
    });
    assert_has!(server.get(&path(2)).ok(), {
        "mode": "local", "first": "O", "moves": [4], "ended_by": "resignation", "round": 2,
        "score": {"X": 0, "O": 2, "draws": 0},
    });
    assert_has!(server.get(&path(3)).ok(), {
        "rows": 15, "win_length": 5, "moves": [112, 224], "winner": "O", "restart_requested_by": "O",
    });
    assert_has!(server.get(&path(4)).ok(), {"status": "waiting", "rows": 3, "cols": 4});

    let guest = server.with("Authorization", "Bearer guest-token-of-the-format-1-sample");
    assert_has!(guest.post(&format!("{}/join", path(3)), &json!({})).ok()["seat"], {"mark": "O"});
    assert_has!(server.post(&format!("{}/moves", path(1)), &json!({"cell": 1})).ok(), {"moves": [0, 4, 1, 2]});
}
