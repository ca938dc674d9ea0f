//! What someone who learns five in a row is told. Every position is at 15×15.

use crate::support::*;

fn local_game(server: &Server, moves: &str) -> Game {
    server.create(&json!({"mode": "local", "rows": 15, "moves": moves}))
}

fn explained(game: &Game) -> Value {
    game.get_at("/analysis?explain=true").ok()
}

/// The number of a cell such as `h8`.
fn cell(name: &str) -> u8 {
    (15 - name[1..].parse::<u8>().unwrap()) * 15 + (name.as_bytes()[0] - b'a')
}

fn cells(names: &str) -> Vec<u8> {
    names.split(' ').map(cell).collect()
}

fn evaluation<'a>(hints: &'a Value, name: &str) -> &'a Value {
    hints["evaluations"].as_array().unwrap().iter().find(|each| each["cell"] == cell(name)).unwrap()
}

fn open_three(mark: &str, stones: &str, answers: &str) -> Value {
    json!({"mark": mark, "kind": "open_three", "stones": cells(stones), "answers": cells(answers)})
}

#[test]
fn an_open_three_is_shown_to_a_player_who_is_winning() {
    let server = Server::start(&[]);
    let hints = explained(&local_game(&server, "h9 g8 i8 f9 h10 e10"));
    assert_has!(hints["evaluations"][0], {"outcome": "win"});
    assert_eq!(hints["threat_lines"], json!([open_three("O", "e10 f9 g8", "d11 h7")]));
    assert_has!(evaluation(&hints, "h8"), {"outcome": "lose"});
}

#[test]
fn an_open_three_is_shown_to_a_player_who_has_lost_and_the_first_hint_blocks_it() {
    let server = Server::start(&[]);
    let hints =
        explained(&local_game(&server, "h8 g7 g8 f8 h7 h6 e9 f9 g6 f7 f10 i7 f11 f5 f6 g5"));
    assert_has!(hints["evaluations"][0], {"outcome": "lose"});
    assert_eq!(hints["threat_lines"], json!([open_three("O", "i7 h6 g5", "j8 f4")]));
    assert!(
        cells("j8 f4").iter().any(|&block| hints["suggested_move"]["cell"] == block),
        "{hints}"
    );
}

#[test]
fn in_a_lost_position_no_move_is_left_looking_like_a_defence_whatever_the_seed() {
    let server = Server::start(&[]);
    let hints = || explained(&local_game(&server, "i8 h8 h9 g8 g10 f11 i9"));
    let first = hints();
    assert!(first["evaluations"].as_array().unwrap().iter().all(|each| each["outcome"] == "lose"));
    for _ in 0..4 {
        assert_eq!(hints(), first);
    }
}

#[test]
fn only_the_cell_that_completes_the_line_wins_at_once() {
    let server = Server::start(&[]);
    let hints = explained(&local_game(&server, "c8 a1 d8 a15 e8 o15 g8 o1 h8 m3"));
    assert_has!(hints["evaluations"][0], {"cell": cell("f8"), "outcome": "win", "plies": 1});
    assert_ne!(hints["evaluations"][1]["plies"], 1);
}

/// No search of a hint's size can tell j6 from d7 here, so luck would decide between them.
#[test]
fn where_two_moves_look_alike_the_hints_and_the_review_choose_the_same_whatever_the_seed() {
    let server = Server::start(&[]);
    let moves = "h8 g9 h9 i8 h10 h11 h7 h6 i10 j10 g8 f7 j11 k12 f9 e10 i6 j5 e8 i5 f8 d8 h5 j7";
    let hinted = local_game(&server, moves).hints().ok()["suggested_move"]["cell"].take();
    for seed in 0..4 {
        let game = server.create(&json!({"rows": 15, "moves": moves, "seed": seed}));
        assert_eq!(game.hints().ok()["suggested_move"]["cell"], hinted, "with seed {seed}");
        game.play(cell("a1")).ok();
        let review = game.get_at("/review").ok();
        assert_has!(review["moves"][24], {"outcome": "lose", "mistake": true});
        assert_eq!(review["moves"][24]["best"]["cell"], hinted, "with seed {seed}");
    }
}

#[test]
fn hints_do_not_depend_on_which_were_asked_for_before() {
    let [asked_before, asked_once] = [true, false].map(|asks_before| {
        let server = Server::start(&[]);
        let moves = [49, 65, 66, 81, 80, 97, 96, 112];
        let game =
            server.create(&json!({"mode": "local", "rows": 15, "exact": true, "moves": moves}));
        if asks_before {
            explained(&game);
        }
        game.play_all(&[52, 38]);
        explained(&game)
    });
    assert_eq!(asked_before, asked_once);
}
