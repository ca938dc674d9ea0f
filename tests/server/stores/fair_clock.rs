//! A move that reaches the server in time never loses on time.

use std::{net::TcpStream, thread, time::Duration};

use jiff::{SignedDuration, Timestamp};

use super::{Store, run_on};
use crate::support::*;

run_on!(memory, sqlite, #[ignore = "needs redis-server"] redis: [
    a_move_is_played_however_long_it_waits_for_a_search,
    a_move_that_is_refused_as_busy_can_be_sent_again_after_the_deadline,
]);

/// How many searches one client may have waiting.
const SHARE: usize = 48;

/// A game in which a reply takes a search, and its deadline.
fn timed_game(server: &Server) -> (Game, Timestamp) {
    let game = server.create(&json!({"rows": 15, "move_seconds": 60, "first_move_seconds": 2}));
    let deadline = time_in(&game.start["clock"]["deadline"]);
    (game, deadline)
}

/// Searches that wait for as long as their connections are kept. Each is among the longest.
fn flood(server: &Server, searches: usize) -> Vec<TcpStream> {
    let body = json!({"rows": 5, "win_length": 4, "moves": [0], "explain": true});
    (0..searches).map(|_| server.post_and_hold("/v1/analysis", &body)).collect()
}

/// A game whose first move has been refused as `engine_busy` before its deadline.
fn refused_in_time(server: &Server) -> (Game, Timestamp) {
    let mut refused = None;
    eventually("a move finds the queue full", || {
        let (game, deadline) = timed_game(server);
        let refusals = || server.try_metric(r#"refusals_total{code="engine_busy"}"#);
        let before = refusals();
        let searches = flood(server, SHARE + 8);
        eventually("the queue is full", || refusals() > before);
        // A search may end just now. The move then waits instead, and this attempt is given up.
        let attempt = game.with("If-Match", r#""1""#).send_and_hold("moves", &json!({"cell": 112}));
        attempt.set_read_timeout(Some(Duration::from_millis(500))).unwrap();
        let mut status_line = [0; 12];
        if attempt.peek(&mut status_line).is_ok() && &status_line == b"HTTP/1.1 503" {
            refused = Some((game, deadline));
        }
        drop(searches);
        refused.is_some()
    });
    refused.unwrap()
}

fn a_move_is_played_however_long_it_waits_for_a_search(store: &Store) {
    let replicas = store.replicas(&[]);
    let (game, deadline) = timed_game(replicas.first());
    let watched = game.via(replicas.last());
    let mut stream = watched.watch();
    stream.game();
    sleep_until(deadline - Duration::from_millis(1500));
    let searches = flood(replicas.first(), SHARE - 1);
    thread::sleep(Duration::from_millis(100));

    let played = thread::scope(|scope| {
        let playing = scope.spawn(|| game.play(112));
        sleep_until(deadline + Duration::from_millis(1200));
        assert_has!(watched.read(), {"version": 1, "status": "in_progress"});
        drop(searches);
        playing.join().unwrap().ok()
    });
    assert_has!(played, {"version": 2, "status": "in_progress"});
    assert_eq!(played["moves"].as_array().unwrap().len(), 2);
    assert_eq!(stream.game(), played);
    assert!(time_in(&played["clock"]["deadline"]) > deadline + Duration::from_mins(1));
}

fn a_move_that_is_refused_as_busy_can_be_sent_again_after_the_deadline(store: &Store) {
    let replicas = store.replicas(&[]);
    let (game, deadline) = refused_in_time(replicas.first());
    let game = game.via(replicas.last());
    let mut stream = game.watch();
    stream.game();
    sleep_until(deadline + Duration::from_secs(1));

    assert_has!(game.read(), {"version": 1, "status": "in_progress", "moves": []});
    for other in [game.play(113), game.ask("undo"), game.ask("restart")] {
        other.refused_saying("not_your_turn", "came in time");
    }
    let played = game.with("If-Match", r#""1""#).play(112).ok();
    assert_has!(played, {"version": 2, "status": "in_progress"});
    assert_eq!(stream.game(), played);
}

#[test]
fn a_restart_that_is_given_up_leaves_a_refused_move_its_right_to_be_sent_again() {
    let store = Store::sqlite();
    let server = store.serve(&[]);
    let game = server.create(&json!({"rows": 15, "move_seconds": 60, "first_move_seconds": 4}));
    let hold = || store.record(game.id())["clock"]["hold"].take();
    let searches = flood(&server, SHARE - 2);
    let left = game.send_and_hold("moves", &json!({"cell": 112}));
    eventually("the move holds the clock", || hold()["cell"] == 112);
    drop(left);

    let first_hold = hold();
    thread::sleep(Duration::from_secs(1));
    let left = game.send_and_hold("restart", &json!({"first": "O"}));
    eventually("the restart holds the clock", || hold() != first_hold);
    drop((left, searches));
    sleep_until(time_in(&game.start["clock"]["deadline"]));
    assert_has!(game.play(112).ok(), {"round": 1, "version": 2});
}

#[test]
#[ignore = "waits 12 s"]
fn a_refused_move_that_is_never_sent_again_loses_on_time_after_all() {
    let server = Store::memory().serve(&[]);
    let (game, _) = refused_in_time(&server);
    assert_has!(game.get_at("?after=1").ok(), {"version": 2, "ended_by": "timeout", "moves": []});
}

/// Run by the suite of the durable stores.
pub fn a_crash_between_a_move_and_its_reply_leaves_a_game_that_can_be_played(store: &Store) {
    let server = store.serve(&[]);
    let (game, deadline) = timed_game(&server);
    let _searches = flood(&server, SHARE - 1);
    thread::sleep(Duration::from_millis(100));
    let _move = game.send_and_hold("moves", &json!({"cell": 112}));
    eventually("the clock is held", || store.record(game.id())["clock"]["hold"]["cell"] == 112);
    drop(server);

    let server = store.serve(&[]);
    sleep_until(deadline);
    let game = game.via(&server).with("If-Match", r#""1""#);
    assert_has!(game.play(112).ok(), {"version": 2, "status": "in_progress"});
}

#[test]
#[ignore = "needs redis-server"]
fn a_move_that_is_held_up_past_its_deadline_beats_another_replicas_read() {
    let store = Store::redis();
    let Store::Redis(redis) = &store else { unreachable!() };
    let replicas = store.replicas(&[]);
    let mut counted = 0;
    eventually("three races were close enough to count", || {
        let (host, guest) = replicas.first().timed(1);
        let deadline = time_in(&host.play(4).ok()["clock"]["deadline"]);
        let until = |millis| sleep_until(deadline + SignedDuration::from_millis(millis));

        // Redis pauses while the move's replica loads the game. That replica then wakes later
        // than Redis, so the other one is the first to know that the deadline has passed.
        until(-600);
        redis.signal(Signal::STOP);
        let (read, moved, answered) = thread::scope(|scope| {
            let moving = scope.spawn(|| (guest.play(0), Timestamp::now()));
            until(0);
            replicas.first().signal(Signal::STOP);
            let reading = scope.spawn(|| host.via(replicas.last()).get());
            redis.signal(Signal::CONT);
            until(100);
            replicas.first().signal(Signal::CONT);
            let (moved, answered) = moving.join().unwrap();
            (reading.join().unwrap(), moved, answered)
        });
        // A machine that stalls for longer than a timeout gives way proves nothing.
        if answered < deadline + Duration::from_millis(400) {
            assert_has!(moved.ok(), {"moves": [4, 0]});
            assert_has!(read.ok(), {"moves": [4, 0], "status": "in_progress"});
            counted += 1;
        }
        counted == 3
    });
}

#[test]
#[ignore = "needs redis-server"]
fn one_move_that_waits_on_two_replicas_at_once_is_played_once() {
    let store = Store::redis();
    let replicas = store.replicas(&[]);
    let (game, _) = timed_game(replicas.first());
    let answers = race(2, |racer| {
        let searches = flood(replicas.nth(racer), 8);
        let answer = game.via(replicas.nth(racer)).with("If-Match", r#""1""#).play(112);
        drop(searches);
        answer
    });
    assert_eq!(tally(&answers), json!({"ok": 1, "stale_version": 1}));
    assert_has!(game.read(), {"version": 2, "status": "in_progress"});
}
