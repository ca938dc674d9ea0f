//! Draws, takebacks and rematches by agreement, on each store and across replicas.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Store, run_on};
use crate::support::*;

run_on!(memory, sqlite, #[ignore = "needs redis-server"] redis: [
    an_agreed_draw_reaches_every_reader_and_is_scored_and_listed,
    a_granted_takeback_goes_back_to_before_the_askers_move_with_the_full_time,
    offers_follow_their_rules_through_any_sequence_of_requests,
    offers_that_cross_are_an_agreement,
]);

fn an_agreed_draw_reaches_every_reader_and_is_scored_and_listed(store: &Store) {
    let replicas = store.replicas(&[]);
    let (host, guest) = replicas.first().timed(600);
    let guest = guest.via(replicas.last());
    let before = host.play(4).ok();
    let mut stream = guest.watch();
    stream.game();

    let offered = host.ask("draw").ok();
    assert_has!(offered, {"draw_offered_by": "X", "version": 4, "clock": before["clock"]});
    assert_eq!([stream.game(), guest.get_at("?after=3").ok()], [offered.clone(), offered]);
    let text = || guest.with("Accept", "text/plain").get().text;
    assert!(text().contains("Offer:  X offers a draw\n"));

    let agreed = guest.ask("draw").ok();
    assert_has!(agreed, {
        "status": "draw", "ended_by": "agreement", "winner": null, "legal_moves": [],
        "score": {"X": 0, "O": 0, "draws": 1},
    });
    assert!(agreed.get("draw_offered_by").is_none() && agreed["clock"]["deadline"].is_null());
    assert_eq!(stream.game(), agreed);
    assert!(text().contains("Status: a draw by agreement\n"));
    for action in ["draw", "takeback"] {
        host.ask(action).refused("game_over");
    }
    host.ask("restart").ok();
    assert_has!(guest.ask("restart").ok(), {"round": 2, "score": agreed["score"]});
    let listed = host.get_at("/rounds").ok();
    assert_has!(listed["rounds"][0], {"status": "draw", "ended_by": "agreement", "moves": [4]});
    assert_eq!(replicas.finished_rounds(), 1);
}

fn a_granted_takeback_goes_back_to_before_the_askers_move_with_the_full_time(store: &Store) {
    let replicas = store.replicas(&[]);
    let options = json!({"mode": "online", "move_seconds": 600, "first_move_seconds": 6000});
    let host = replicas.first().create(&options);
    let guest = replicas.last().join(&host);
    host.play(4).ok();
    guest.ask("takeback").refused("nothing_to_undo");
    host.ask("undo").refused_saying("not_allowed_online", "/takeback");
    let before = guest.play(0).ok();

    assert_has!(host.ask("takeback").ok(), {"takeback_requested_by": "X", "clock": before["clock"]});
    let text = guest.with("Accept", "text/plain").get().text;
    assert!(text.contains("Offer:  X asks for a takeback\n"));
    let granted = guest.ask("takeback").ok();
    assert_has!(granted, {"moves": [], "turn": "X"});
    let [old, new] = [before, granted].map(|game| time_in(&game["clock"]["deadline"]));
    assert!(new.duration_since(old).as_secs() >= 5400);
    host.ask("resign").ok();
    assert_has!(guest.get_at("/rounds").ok()["rounds"][0], {"undos": 1});
}

/// The rules of offers, written out again. X is 0 and O is 1, and X opens.
#[derive(Clone, Default, PartialEq)]
struct Table {
    moves: usize,
    draw: Option<usize>,
    takeback: Option<usize>,
    made: Vec<(&'static str, usize)>,
    is_drawn: bool,
}

impl Table {
    fn offer(&mut self, kind: &'static str, seat: usize) -> Result<(), &'static str> {
        let standing = if kind == "draw" { &mut self.draw } else { &mut self.takeback };
        match *standing {
            Some(maker) if maker == seat => {}
            Some(_) if kind == "draw" => {
                *self = Self { moves: self.moves, is_drawn: true, ..Self::default() };
            }
            Some(maker) => {
                let moves = (0..self.moves).rfind(|index| index % 2 == maker).unwrap();
                *self = Self { moves, ..Self::default() };
            }
            None if kind == "takeback" && self.moves <= seat => return Err("nothing_to_undo"),
            None if self.made.contains(&(kind, seat)) => return Err("already_offered"),
            None => {
                *standing = Some(seat);
                self.made.push((kind, seat));
            }
        }
        Ok(())
    }
}

fn offers_follow_their_rules_through_any_sequence_of_requests(store: &Store) {
    let replicas = store.replicas(&[]);
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refusals = Vec::new();
    for _ in 0..20 {
        let host =
            replicas.first().create(&json!({"mode": "online", "rows": 15, "win_length": 15}));
        let seats = [host.clone(), replicas.last().join(&host)];
        let (mut table, mut version) = (Table::default(), 2);
        while !table.is_drawn {
            let (old, seat) = (table.clone(), dice.random_range(0..2));
            let kind = *["draw", "takeback"].choose(&mut dice).unwrap();
            let (answer, expected) = match dice.random_range(0..6) {
                0 => {
                    let mover = table.moves % 2;
                    let draw = table.draw.filter(|&maker| maker == mover);
                    table = Table { moves: table.moves + 1, draw, ..Table::default() };
                    (seats[mover].play(old.moves), Ok(()))
                }
                1 | 2 => {
                    *(if kind == "draw" { &mut table.draw } else { &mut table.takeback }) = None;
                    (seats[seat].cancel(kind), Ok(()))
                }
                _ => (seats[seat].ask(kind), table.offer(kind, seat)),
            };
            version += u32::from(table != old);
            refusals.extend(expected.err());
            let game = match expected {
                Ok(()) => answer.ok(),
                Err(code) => answer.refused(code)["game"].clone(),
            };
            let mark = |seat: Option<usize>| json!(seat.map(|seat| ["X", "O"][seat]));
            assert_eq!(game["draw_offered_by"], mark(table.draw));
            assert_eq!(game["takeback_requested_by"], mark(table.takeback));
            assert_eq!(game["status"] == "draw", table.is_drawn);
            assert_has!(game, {"version": version, "moves": (0..table.moves).collect::<Vec<_>>()});
        }
    }
    assert!(refusals.contains(&"already_offered") && refusals.contains(&"nothing_to_undo"));
}

fn offers_that_cross_are_an_agreement(store: &Store) {
    let replicas = store.replicas(&[]);
    for _ in 0..10 {
        let (host, guest) = replicas.first().online();
        let seats = [host, guest.via(replicas.last())];
        race(2, |racer| seats[racer].ask("draw").ok());
        assert_has!(seats[0].read(), {"ended_by": "agreement", "version": 4});
    }
}

#[test]
fn no_offer_outlasts_its_round() {
    let server = Server::start(&[]);
    for ending in ["line", "resign", "leave"] {
        let host = server.create(&json!({"mode": "online", "moves": [0, 3, 1, 4]}));
        let guest = server.join(&host);
        host.ask("draw").ok();
        guest.ask("takeback").ok();
        let ended = if ending == "line" { host.play(2) } else { host.ask(ending) }.ok();
        assert!(ended.get("draw_offered_by").or(ended.get("takeback_requested_by")).is_none());
    }
}

#[test]
fn a_local_draw_is_at_once_and_cannot_be_undone() {
    let server = Server::start(&[]);
    let game = server.local();
    game.play(4).ok();
    game.ask("takeback").refused_saying("invalid_request", "/undo");
    assert_has!(game.ask("draw").ok(), {"status": "draw", "ended_by": "agreement"});
    game.ask("undo").refused("game_over");
}

#[test]
fn the_computer_accepts_a_draw_only_when_it_cannot_complete_a_line() {
    let server = Server::start(&[]);
    let offer = |board| server.create(&json!({"board": board, "first": "X"})).ask("draw");
    for board in [".../.../...", "XOX/.O./..."] {
        assert_has!(offer(board).refused("draw_declined")["game"], {"version": 1});
    }
    assert_has!(offer("XOX/XOO/.X.").ok(), {"ended_by": "agreement", "result": "draw"});
}

#[test]
fn a_rematch_from_a_position_keeps_its_opener_and_one_from_an_empty_board_does_not() {
    let server = Server::start(&[]);
    for (board, opener) in [("XX./.O./...", "O"), (".../.../...", "X")] {
        let host = server.create(&json!({"mode": "online", "board": board, "first": "O"}));
        let guest = server.join(&host);
        for action in ["resign", "restart"] {
            host.ask(action).ok();
        }
        assert_has!(guest.ask("restart").ok(), {"round": 2, "first": opener, "turn": opener});
    }
}
