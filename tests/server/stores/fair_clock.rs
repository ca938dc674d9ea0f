//! No other client can make a move late, and no client can gain time.

use std::{net::TcpStream, thread, time::Duration};

use jiff::SignedDuration;

use super::{Store, run_on};
use crate::support::*;

run_on!(memory, sqlite, #[ignore = "needs redis-server"] redis: [
    a_flood_from_a_stranger_or_the_opponent_does_not_make_a_move_late,
    of_every_legal_move_sent_at_once_none_is_left_to_choose_after_the_deadline,
    a_move_whose_client_hangs_up_is_played_or_not_but_never_stops_the_clock,
]);

fn flood(game: &Game, action: &str, count: usize) -> Vec<TcpStream> {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    (0..count).map(|_| game.send_and_hold(action, &json!({}))).collect()
}

fn a_flood_from_a_stranger_or_the_opponent_does_not_make_a_move_late(store: &Store) {
    let replicas = store.replicas(&[]);
    let (host, guest) = replicas.first().timed(4);
    let deadline = time_in(&host.play(4).ok()["clock"]["deadline"]);
    let _watcher = host.via(replicas.last()).watch();
    sleep_until(deadline - Duration::from_millis(2500));
    let stranger = host.unseated(replicas.first());
    let _floods = race(3, |number| match number {
        0 => flood(&stranger, "undo", 400),
        1 => flood(&host, "draw", 400),
        _ => flood(&host, "presence", 300),
    });
    assert_has!(guest.play(0).ok(), {"moves": [4, 0], "status": "in_progress"});
}

fn of_every_legal_move_sent_at_once_none_is_left_to_choose_after_the_deadline(store: &Store) {
    let replicas = store.replicas(&[]);
    let options = json!({"mode": "online", "rows": 9, "move_seconds": 60, "first_move_seconds": 2});
    let host = replicas.first().create(&options);
    let deadline = time_in(&replicas.last().join(&host).start["clock"]["deadline"]);
    sleep_until(deadline - Duration::from_millis(900));
    let _own_queue = flood(&host, "draw", 1000);
    let mut moves: Vec<_> =
        (0..81).map(|cell| host.send_and_hold("moves", &json!({"cell": cell}))).collect();
    sleep_until(deadline + Duration::from_secs(1));

    let before_choosing = host.via(replicas.last()).read();
    let chosen = moves.swap_remove(80);
    drop(moves);
    chosen.peek(&mut [0]).unwrap();
    assert!(before_choosing["turn"] != "X", "{before_choosing}");
    assert_eq!(host.read()["moves"], before_choosing["moves"]);
}

fn a_move_whose_client_hangs_up_is_played_or_not_but_never_stops_the_clock(store: &Store) {
    let replicas = store.replicas(&[]);
    let games = race(8, |racer| {
        let options = json!({"rows": 15, "move_seconds": 1, "first_move_seconds": 2});
        let game = replicas.first().create(&options);
        let connection = game.send_and_hold("moves", &json!({"cell": 112}));
        thread::sleep(Duration::from_millis(2 * racer as u64));
        drop(connection);
        game
    });
    // Nobody looks meanwhile, so a reply that waited to be found would start the clock only now.
    thread::sleep(Duration::from_secs(6));
    let ends: Vec<_> = games.iter().map(|game| game.via(replicas.last()).read()).collect();
    assert!(ends.iter().all(|game| game["ended_by"] == "timeout"), "{ends:?}");
    assert!(ends.iter().any(|game| game["moves"][0] == 112));
}

/// Run by the suite of the durable stores.
pub fn a_crash_between_a_move_and_its_reply_loses_neither(store: &Store) {
    let server = store.serve(&[]);
    let game = server.create(&json!({"rows": 15, "move_seconds": 60, "first_move_seconds": 60}));
    let slow = json!({"rows": 5, "win_length": 4, "moves": [0], "explain": true});
    let _searches: Vec<_> = (0..40).map(|_| server.post_and_hold("/v1/analysis", &slow)).collect();
    thread::sleep(Duration::from_millis(100));
    let _move = game.send_and_hold("moves", &json!({"cell": 112}));
    eventually("the move is stored", || store.record(game.id())["clock"]["pending"]["move"] == 112);
    drop(server);

    let played = game.via(&store.serve(&[])).with("If-Match", r#""1""#).play(112).ok();
    assert_has!(played, {"version": 2, "status": "in_progress"});
    assert_eq!(played["moves"].as_array().unwrap().len(), 2);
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
            let moving = scope.spawn(|| (guest.play(0), jiff::Timestamp::now()));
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
fn one_move_that_is_sent_to_two_replicas_at_once_is_played_once() {
    let store = Store::redis();
    let replicas = store.replicas(&[]);
    for _ in 0..5 {
        let options = json!({"rows": 15, "move_seconds": 60, "first_move_seconds": 60});
        let game = replicas.first().create(&options);
        let answers =
            race(2, |racer| game.via(replicas.nth(racer)).with("If-Match", r#""1""#).play(112));
        let played = game.read();
        assert_has!(played, {"version": 2, "status": "in_progress"});
        for answer in answers {
            assert_eq!(answer.json.get("game").unwrap_or(&answer.json), &played);
        }
    }
}
