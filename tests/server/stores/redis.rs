use std::{slice, thread, time::Duration};

use super::{
    assert_unavailable,
    every::{assert_one_create_wins, assert_races_apply_once},
};
use crate::support::*;

fn replica(redis: &Redis) -> Server {
    Server::start(&["--store", &redis.url(), "--rate-limit", "0"])
}

/// Runs an outage, through which a stream is open, and checks that the server then works again.
fn survive(begin: impl FnOnce(&mut Redis), end: impl FnOnce(&mut Redis)) -> (Server, Game, Redis) {
    let mut redis = Redis::start();
    let server = replica(&redis);
    let game = server.local();
    let mut stream = game.watch();
    stream.game();

    begin(&mut redis);
    assert_unavailable(&server, slice::from_ref(&game));
    assert_eq!(stream.event(), Frame::End);
    end(&mut redis);

    eventually("the server recovers", || server.get("/readyz").status == 200);
    let fresh = server.local();
    let mut stream = fresh.watch();
    stream.game();
    assert_eq!(fresh.via(&replica(&redis)).play(0).ok(), stream.game());
    assert!(!server.log_with("reconnected").contains(Redis::PASSWORD));
    (server, game, redis)
}

#[test]
#[ignore = "needs redis-server"]
fn a_change_on_one_replica_reaches_the_watchers_on_another() {
    let redis = Redis::start();
    let (first, second) = (replica(&redis), replica(&redis));
    let host = first.create(&json!({"mode": "online"}));
    let mut stream = host.watch();
    stream.game();
    let guest = second.join(&host);
    assert_eq!(guest.read(), stream.game());
    assert_eq!(host.via(&second).play(4).ok(), stream.game());

    let (host, _) = second.timed(1);
    let mut stream = host.via(&first).watch();
    stream.follow_to(&host.play(4).ok()["version"]);
    assert_has!(stream.game(), {"ended_by": "timeout"});

    let game = second.local();
    let mut stream = game.watch();
    stream.game();
    game.via(&first).delete().ok();
    assert_eq!(stream.event(), Frame::Gone);
}

#[test]
#[ignore = "needs redis-server"]
fn replicas_racing_on_one_game_apply_each_accepted_change_once() {
    let redis = Redis::start();
    assert_races_apply_once(&[&replica(&redis), &replica(&redis)]);
}

#[test]
#[ignore = "needs redis-server"]
fn of_creates_that_race_on_two_replicas_exactly_one_wins() {
    let redis = Redis::start();
    assert_one_create_wins(&[&replica(&redis), &replica(&redis)]);
}

#[test]
#[ignore = "needs redis-server"]
fn a_crowd_of_watchers_costs_each_replica_one_write_of_a_timeout() {
    const GAMES: usize = 8;
    let redis = Redis::start();
    let replicas = [replica(&redis), replica(&redis)];
    let hosts: Vec<_> = (0..GAMES).map(|_| replicas[0].timed(1).0).collect();
    let watch = |number: usize| hosts[number % GAMES].via(&replicas[number / GAMES % 2]).watch();
    let mut streams: Vec<_> = (0..GAMES * 95).map(watch).collect();
    let commands = redis.monitor(|| {
        for host in &hosts {
            host.play(4).ok();
        }
        for stream in &mut streams {
            stream.follow_to(&json!(4));
        }
    });
    let count = |name: &str| {
        commands
            .iter()
            .filter(|line| line.contains(name) && !line.contains("lua]") && line.contains(":game:"))
            .count()
    };
    assert!((2 * GAMES..=3 * GAMES).contains(&count("EVALSHA")), "{} writes", count("EVALSHA"));
    assert!(count("GET") <= 20 * GAMES, "{} reads", count("GET"));
    let finished = |server: &Server| {
        server
            .try_metric(r#"finished_games_total{mode="online",result="x_won",ended_by="timeout"}"#)
    };
    eventually("each round is counted", || {
        replicas.iter().filter_map(finished).sum::<u64>() == GAMES as u64
    });
    assert!(replicas.iter().all(|server| server.metric("store_errors_total") == 0));
}

#[test]
#[ignore = "needs redis-server"]
fn a_move_takes_two_round_trips() {
    let redis = Redis::start();
    let server = replica(&redis);
    let game = server.create(&json!({}));
    let commands = redis.monitor(|| drop(game.play(0).ok()));
    // What a script runs has `lua` in place of a client's address.
    let sent: Vec<_> = commands
        .iter()
        .filter(|line| line.contains("127.0.0.1:") && line.contains(game.id()))
        .map(|line| line.split('"').nth(1).unwrap())
        .collect();
    assert_eq!(sent, ["GET", "EVALSHA"]);
}

#[test]
#[ignore = "needs redis-server"]
fn each_request_takes_as_many_commands_as_the_manual_says() {
    let redis = Redis::start();
    let server = replica(&redis);
    let (host, _) = server.online();
    let manual = std::fs::read_to_string("docs/deploying.md").unwrap();
    let requests: [(&str, &dyn Fn() -> Answer); 5] = [
        ("A read, or a create", &|| host.get()),
        ("A read, or a create", &|| server.post("/v1/games", &json!({}))),
        ("A move, or another change", &|| host.play(4)),
        ("A [presence](online.md#presence) call", &|| host.ask("presence")),
        ("A write check", &|| server.get("/readyz")),
    ];
    for (what, request) in requests {
        let commands = redis.monitor(|| drop(request().ok()));
        assert!(manual.contains(&format!("| {what} | {} |", commands.len())), "{commands:?}");
    }
}

#[test]
#[ignore = "needs redis-server"]
fn it_recovers_when_redis_comes_back_empty_after_twenty_seconds() {
    let (_server, game, _redis) = survive(Redis::kill, |redis| {
        thread::sleep(Duration::from_secs(20));
        redis.restart();
    });
    game.get().refused("game_not_found");
}

#[test]
#[ignore = "needs redis-server"]
fn it_recovers_with_its_games_when_redis_was_frozen() {
    let (_server, game, _redis) =
        survive(|redis| redis.signal(Signal::STOP), |redis| redis.signal(Signal::CONT));
    assert_has!(game.play(0).ok(), {"moves": [0]});
}

#[test]
#[ignore = "needs redis-server"]
fn it_recovers_with_its_games_when_redis_was_demoted() {
    let (_server, game, _redis) = survive(
        |redis| redis.run(&["REPLICAOF", "127.0.0.1", "1"]),
        |redis| redis.run(&["REPLICAOF", "NO", "ONE"]),
    );
    assert_has!(game.play(0).ok(), {"moves": [0]});
}

#[test]
#[ignore = "needs redis-server"]
fn a_watcher_starts_afresh_when_a_restart_takes_versions_backwards() {
    let mut redis = Redis::start();
    let server = replica(&redis);
    let game = server.local();
    redis.run::<()>(&["SAVE"]);
    let mut stream = game.watch();
    stream.follow_to(&game.play_all(&[0, 1])["version"]);

    redis.restart();
    assert_eq!(stream.event(), Frame::End);
    eventually("the server recovers", || server.get("/readyz").status == 200);
    let mut stream = game.watch();
    assert_has!(stream.game(), {"version": 1});
    assert_eq!(game.play(4).ok(), stream.game());
}

#[test]
#[ignore = "needs redis-server"]
fn database_numbers_share_neither_games_nor_events() {
    let redis = Redis::start();
    let (server, other) =
        (replica(&redis), Server::start(&["--store", &format!("{}/1", redis.url())]));
    let game = server.local();
    game.via(&other).get().refused("game_not_found");

    let key = format!("tictactoe:game:{}", game.id());
    redis.run::<()>(&["COPY", &key, &key, "DB", "1"]);
    let mut stream = game.watch();
    stream.game();
    game.via(&other).play(0).ok();
    assert_eq!(game.play(8).ok(), stream.game());
}

#[test]
#[ignore = "needs redis-server"]
fn a_wrong_password_stops_the_start_and_an_evicting_policy_is_warned_of() {
    let redis = Redis::start();
    let message =
        refusal(&mut command(&["--store", &redis.url().replace(Redis::PASSWORD, "hunter2")]));
    assert!(message.contains("cannot use Redis") && !message.contains("hunter2"), "{message}");

    let server = replica(&redis);
    server.get("/readyz").ok();
    assert!(!server.log_with("/readyz").contains("noeviction"));
    redis.run::<()>(&["CONFIG", "SET", "maxmemory-policy", "allkeys-lru"]);
    replica(&redis).log_with("noeviction");
}

#[test]
#[ignore = "needs redis-server"]
fn a_pause_of_a_few_seconds_ends_no_stream() {
    let redis = Redis::start();
    let server = replica(&redis);
    let game = server.local();
    let mut stream = game.watch();
    stream.game();
    redis.signal(Signal::STOP);
    for _ in 0..2 {
        game.get().refused("store_unavailable");
    }
    redis.signal(Signal::CONT);
    assert_eq!(game.play(0).ok(), stream.game());
}

/// Redis 7.0 takes a subscription when it is full, and later versions do not.
#[test]
#[ignore = "needs redis-server"]
fn a_replica_that_connects_to_a_full_redis_serves_moves_and_streams() {
    let redis = Redis::start();
    let early = replica(&redis);
    let game = early.local();
    redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
    redis.run::<()>(&["CLIENT", "KILL", "TYPE", "pubsub"]);
    early.log_with("reconnected");
    let late = replica(&redis);
    let mut streams = [game.watch(), game.via(&late).watch()];
    let moved = game.via(&late).play(0).ok();
    for stream in &mut streams {
        stream.follow_to(&moved["version"]);
    }
    late.get("/readyz").ok();
    late.send("POST", "/v1/games", "").refused("at_capacity");

    redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
    drop(streams);
    within(Duration::from_secs(8), "both subscribe again", || {
        redis.run::<String>(&["CLIENT", "LIST", "TYPE", "pubsub"]).lines().count() == 2
    });
}

#[test]
#[ignore = "needs redis-server, and waits 12 s"]
fn an_idle_replica_sends_redis_nothing() {
    let redis = Redis::start();
    let server = replica(&redis);
    server.local().play(0).ok();
    server.timed(600).0.play(0).ok();
    let commands = redis.monitor(|| thread::sleep(Duration::from_secs(12)));
    assert!(commands.is_empty(), "{commands:?}");
}

#[test]
#[ignore = "needs redis-server"]
fn a_win_that_redis_stores_after_its_request_has_failed_is_counted() {
    let redis = Redis::start();
    let server = replica(&redis);
    let game = server.create(&json!({"mode": "local", "moves": [0, 3, 1, 4]}));
    redis.run::<()>(&["CLIENT", "PAUSE", "2500", "WRITE"]);
    game.play(2).refused("store_unavailable");
    eventually("the move lands", || game.get().json["winner"] == "X");
    eventually("it is counted", || {
        server.try_metric(r#"finished_games_total{mode="local",result="x_won",ended_by="line"}"#)
            == Some(1)
    });
}
