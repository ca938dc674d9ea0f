use std::{thread, time::Duration};

use jiff::Timestamp;

use super::{Replicas, Store, run_on};
use crate::support::*;

run_on!(memory, sqlite, #[ignore = "needs redis-server"] redis: [
    every_part_of_a_game_is_kept,
    a_deleted_game_is_gone_for_readers_and_watchers,
    a_game_expires_after_its_last_change_and_is_swept,
    a_full_store_refuses_new_games_and_lets_live_ones_play_on,
    a_double_click_plays_once,
    a_watcher_hears_of_a_timeout_that_nobody_asks_about,
    a_move_that_races_the_deadline_is_played_or_refused_and_no_timeout_is_taken_back,
    racing_changes_are_each_applied_whole_and_once,
    of_racing_joins_and_deletes_exactly_one_wins,
    of_racing_creates_exactly_one_wins,
    an_id_is_free_again_once_its_game_is_deleted_or_has_expired,
    a_timed_game_lasts_from_its_deadline_whether_or_not_it_is_read,
]);

fn every_part_of_a_game_is_kept(store: &Store) {
    let server = store.serve(&[]);
    let computer = server.create(
        &json!({"rows": 4, "cols": 15, "player": "O", "first": "X", "difficulty": "medium"}),
    );
    assert_eq!(computer.play(59).ok(), computer.read());
    let (host, guest) = server.online();
    assert_eq!(host.play(4).ok(), guest.read());
    for action in ["resign", "restart"] {
        assert_eq!(guest.ask(action).ok(), host.read());
    }
    assert_eq!(host.ask("restart").ok(), guest.read());
    server.get("/readyz").ok();
}

fn a_deleted_game_is_gone_for_readers_and_watchers(store: &Store) {
    let server = store.serve(&[]);
    let game = server.local();
    let mut stream = game.watch();
    stream.game();
    assert_eq!(game.play(0).ok(), stream.game());
    assert_eq!(game.delete().status, 204);
    assert_eq!([stream.event(), stream.event()], [Frame::Gone, Frame::End]);
    for answer in [game.get(), game.play(1), game.delete()] {
        answer.refused("game_not_found");
    }
}

fn a_game_expires_after_its_last_change_and_is_swept(store: &Store) {
    let server = store.serve(&["--game-ttl", "3s"]);
    let (played, idle) = (server.local(), server.local());
    let mut stream = played.watch();
    let mut last = Value::Null;
    eventually("the idle game expires", || {
        thread::sleep(Duration::from_millis(200));
        last = played.ask("restart").ok();
        idle.get().status == 404
    });
    idle.play(0).refused("game_not_found");
    stream.follow_to(&last["version"]);
    assert_eq!([stream.event(), stream.event()], [Frame::Gone, Frame::End]);
    played.ask("restart").refused("game_not_found");
    eventually("both are swept", || server.metric("live_games") == 0);
}

fn a_full_store_refuses_new_games_and_lets_live_ones_play_on(store: &Store) {
    let server = store.serve(&["--max-games", "10"]);
    let (played, deleted) = (server.local(), server.local());
    let create = |_| server.send("POST", "/v1/games", "");
    let set_memory = |bytes| {
        let Store::Redis(redis) = store else { return false };
        redis.run::<bool>(&["CONFIG", "SET", "maxmemory", bytes])
    };
    if !set_memory("1") {
        assert_eq!(tally(&race(30, create)), json!({"ok": 8, "at_capacity": 22}));
    }
    create(0).refused("at_capacity");
    server.post("/v1/games", &json!({"id": played.id()})).refused("game_exists");
    assert_has!(played.play_all(&[0, 3, 1, 4, 2]), {"status": "x_won"});
    server.get("/readyz").ok();
    deleted.delete().ok();
    set_memory("0");
    create(0).ok();
}

fn a_watcher_hears_of_a_timeout_that_nobody_asks_about(store: &Store) {
    let server = store.serve(&[]);
    let (host, guest) = server.timed(1);
    let mut stream = guest.watch();
    stream.follow_to(&host.play(4).ok()["version"]);
    let ended = stream.game();
    assert_has!(ended, {
        "status": "x_won", "ended_by": "timeout", "version": 4, "legal_moves": [],
        "score": {"X": 1, "O": 0, "draws": 0},
        "clock": {"move_seconds": 1, "first_move_seconds": 180, "deadline": null},
    });
    assert_eq!(host.read(), ended);
    assert_eq!(
        server.metric(r#"finished_games_total{mode="online",result="x_won",ended_by="timeout"}"#),
        1
    );
    let line =
        format!("a round was lost on time game={} mode=online round=1 loser=O", &host.id()[..8]);
    server.log_with(&line);
}

fn a_move_that_races_the_deadline_is_played_or_refused_and_no_timeout_is_taken_back(store: &Store) {
    let replicas = store.replicas(&[]);
    let mut outcomes = Vec::new();
    eventually("close races have gone both ways", || {
        outcomes.extend(race(12, |racer| race_the_deadline(&replicas, 4 * racer as u64)));
        outcomes.contains(&Some(200)) && outcomes.contains(&Some(409))
    });
}

/// Moves and reads at once, from 40 ms before the deadline plus `delay_millis`. It gives the move's
/// status if that was answered within a second of the deadline.
fn race_the_deadline(replicas: &Replicas, delay_millis: u64) -> Option<u16> {
    let (host, guest) = replicas.first().timed(1);
    let host = host.via(replicas.last());
    let deadline = time_in(&host.play(4).ok()["clock"]["deadline"]);
    sleep_until(deadline - Duration::from_millis(40) + Duration::from_millis(delay_millis));

    let sent = Timestamp::now();
    let answers = race(3, |part| if part == 0 { guest.play(0) } else { host.get() });
    let answered = Timestamp::now();
    if answers[0].status == 200 {
        assert!(sent < deadline, "a move that was sent too late was played");
        assert!(answers.iter().all(|answer| answer.json["winner"] != "X"));
        assert_has!(host.read(), {"moves": [4, 0]});
    } else {
        assert!(answered >= deadline, "a move was refused before the deadline");
        answers[0].refused("game_over");
        assert_has!(host.read(), {"moves": [4], "ended_by": "timeout", "version": 4});
    }
    (answered < deadline + Duration::from_secs(1)).then_some(answers[0].status)
}

fn a_double_click_plays_once(store: &Store) {
    let server = store.serve(&[]);
    for _ in 0..10 {
        let game = server.create(&json!({}));
        assert_eq!(tally(&race(8, |_| game.play(0))), json!({"ok": 1, "cell_occupied": 7}));
        assert_has!(game.read(), {"moves": [0, 4], "version": 2});
    }
}

fn racing_changes_are_each_applied_whole_and_once(store: &Store) {
    let server = store.serve(&[]);
    assert_races_apply_once(&[&server]);
}

/// Races moves and restarts on one game, spread over these replicas.
pub fn assert_races_apply_once(replicas: &[&Server]) {
    let game = replicas[0].create(&json!({"difficulty": "easy"}));
    let mut stream = game.watch();
    let answers = race(10, |racer| {
        let game = game.via(replicas[racer % replicas.len()]);
        let turn =
            |turn| if racer < 3 { game.ask("restart") } else { game.play((racer + turn) % 9) };
        (0..30).map(turn).collect::<Vec<_>>()
    });
    let mut versions = Vec::new();
    for answer in answers.into_iter().flatten().filter(|answer| answer.status != 409) {
        let state = answer.ok();
        oracle::assert_possible(&state);
        versions.push(state["version"].as_u64().unwrap());
    }
    versions.sort_unstable();
    let end = game.read();
    assert_eq!(versions, (2..=end["version"].as_u64().unwrap()).collect::<Vec<_>>());
    assert_has!(end, {"round": 91});
    stream.follow_to(&end["version"]);
}

fn of_racing_joins_and_deletes_exactly_one_wins(store: &Store) {
    let server = store.serve(&[]);
    let invited = server.create(&json!({"mode": "online"})).unseated(&server);
    assert_eq!(tally(&race(20, |_| invited.ask("join"))), json!({"ok": 1, "game_full": 19}));
    let game = server.local();
    assert_eq!(tally(&race(20, |_| game.delete())), json!({"ok": 1, "game_not_found": 19}));
}

fn of_racing_creates_exactly_one_wins(store: &Store) {
    // The last race is for the last room.
    assert_one_create_wins(&[&store.serve(&["--max-games", "20"])]);
}

pub fn assert_one_create_wins(replicas: &[&Server]) {
    for number in 1..=20 {
        let id = format!("{number:032x}");
        let answers = race(8, |racer| {
            let options = json!({"id": id, "mode": "local", "moves": [racer]});
            replicas[racer % replicas.len()].post("/v1/games", &options)
        });
        assert_eq!(tally(&answers), json!({"ok": 1, "game_exists": 7}));
        let game = replicas[0].get(&format!("/v1/games/{id}")).ok();
        for answer in answers {
            assert_has!(answer.json.get("game").unwrap_or(&answer.json), game);
        }
    }
    assert_eq!(replicas[0].metric("live_games"), 20);
}

fn an_id_is_free_again_once_its_game_is_deleted_or_has_expired(store: &Store) {
    let server = store.serve(&["--game-ttl", "3s"]);
    let options = json!({"id": format!("{:032x}", 1), "mode": "local"});
    let mut game = server.create(&options);
    for is_deleted in [true, false, true] {
        let mut stream = game.watch();
        stream.game();
        assert_eq!(game.play(0).ok(), stream.game());
        if is_deleted {
            game.delete().ok();
        } else {
            sleep_until(time_in(&game.read()["expires_at"]));
        }
        game = server.create(&options);
        assert_has!(game.start, {"version": 1, "moves": []});
        assert_eq!(stream.event(), Frame::Gone);
        assert_eq!(server.metric("live_games"), 1);
    }
}

fn a_timed_game_lasts_from_its_deadline_whether_or_not_it_is_read(store: &Store) {
    let server = store.serve(&["--game-ttl", "5s"]);
    let games = [server.timed(4).0, server.timed(4).0];
    let moved = games.each_ref().map(|host| host.play(4).ok());
    games[0].get_at("?after=3").ok();
    // Now the time to live has passed since the moves.
    thread::sleep(Duration::from_millis(2100));
    for (game, moved) in games.iter().zip(moved) {
        assert_has!(game.read(), {"ended_by": "timeout", "expires_at": moved["expires_at"]});
    }
    eventually("both are gone", || games.iter().all(|game| game.get().status == 404));
}
