//! An outage is not the player's time, with real processes and real seconds. `src/service/tests`
//! has the same rules in more detail, on a clock that it moves.

use std::{thread, time::Duration};

use jiff::Timestamp;
use rusqlite::Connection;

use super::{Replicas, Store, database, run_on};
use crate::support::*;

run_on!(sqlite, #[ignore = "needs redis-server"] redis: [
    no_round_is_lost_while_every_server_is_stopped,
    no_round_is_lost_while_every_server_is_dead,
    no_round_is_lost_while_the_store_fails_though_nobody_asks,
    a_move_that_the_store_fails_is_played_when_it_is_sent_again,
    an_outage_is_a_few_lines_and_no_false_figure,
]);

const LIMIT: Duration = Duration::from_secs(4);

/// Online rounds in which O is to move.
struct Rounds {
    guests: Vec<Game>,
    last_deadline: Timestamp,
}

impl Rounds {
    fn start(server: &Server) -> Self {
        let guests = race(10, |_| {
            let (host, guest) = server.timed(4);
            host.play(4).ok();
            guest
        });
        let deadlines = guests.iter().map(|guest| time_in(&guest.read()["clock"]["deadline"]));
        Self { last_deadline: deadlines.max().unwrap(), guests }
    }

    fn outlast(&self) {
        sleep_until(self.last_deadline + Duration::from_secs(1));
    }

    /// Each round is found in another way first. The players of all but one then move.
    fn assert_go_on(&self, replicas: &Replicas, back: Timestamp) {
        eventually("each replica is ready", || {
            replicas.0.iter().all(|server| server.get("/readyz").status == 200)
        });
        race(self.guests.len(), |number| {
            let guest = self.guests[number].via(replicas.nth(number));
            let found = match number / 2 {
                0 => guest.with("If-None-Match", r#""3""#).read(),
                1 => guest.watch().game(),
                2 => guest.get_at("?after=3").ok(),
                _ => guest.with("If-Match", r#""3""#).play(0).ok(),
            };
            assert!(time_in(&found["clock"]["deadline"]) >= back + LIMIT, "{found}");
            if number == 0 {
                let guest = guest.via(replicas.last());
                eventually("the absent player loses", || guest.read()["ended_by"] == "timeout");
                assert!(Timestamp::now() >= back + LIMIT);
            } else if found["moves"] == json!([4]) {
                assert_has!(guest.with("If-Match", r#""3""#).play(0).ok(), {"moves": [4, 0]});
            }
        });
    }
}

impl Store {
    /// The store takes no write until `during` returns.
    fn fail<T>(&self, during: impl FnOnce() -> T) -> T {
        match self {
            Self::Memory => unreachable!("the memory store cannot fail"),
            Self::Sqlite(folder) => {
                let rival = Connection::open(database(folder)).unwrap();
                rival.execute_batch("BEGIN IMMEDIATE").unwrap();
                during()
            }
            Self::Redis(redis) => {
                redis.signal(Signal::STOP);
                let result = during();
                redis.signal(Signal::CONT);
                result
            }
        }
    }
}

fn replace_every_server(store: &Store, end: fn(Server)) {
    let replicas = store.replicas(&[]);
    let rounds = Rounds::start(replicas.first());
    replicas.0.into_iter().for_each(end);
    rounds.outlast();
    let back = Timestamp::now();
    rounds.assert_go_on(&store.replicas(&[]), back);
}

fn no_round_is_lost_while_every_server_is_stopped(store: &Store) {
    replace_every_server(store, Server::stop);
}

fn no_round_is_lost_while_every_server_is_dead(store: &Store) {
    replace_every_server(store, drop);
}

fn no_round_is_lost_while_the_store_fails_though_nobody_asks(store: &Store) {
    let replicas = store.replicas(&[]);
    let rounds = Rounds::start(replicas.first());
    let back = store.fail(|| {
        rounds.outlast();
        Timestamp::now()
    });
    rounds.assert_go_on(&replicas, back);
}

fn a_move_that_the_store_fails_is_played_when_it_is_sent_again(store: &Store) {
    let replicas = store.replicas(&[]);
    let rounds = Rounds::start(replicas.first());
    let watch = |guest: &Game| guest.via(replicas.last()).watch();
    let mut streams: Vec<_> = rounds.guests.iter().map(watch).collect();
    let send = |number: usize| rounds.guests[number].with("If-Match", r#""3""#).play(0);
    sleep_until(rounds.last_deadline - Duration::from_secs(2));
    store.fail(|| {
        race(10, |number| send(number).refused("store_unavailable").clone());
        rounds.outlast();
    });
    race(10, |number| {
        eventually("the move is taken", || send(number).status != 503);
        assert_has!(rounds.guests[number].read(), {"moves": [4, 0], "status": "in_progress"});
    });
    for stream in &mut streams {
        let mut events = std::iter::repeat_with(|| stream.game());
        assert!(events.find(|game| game["turn"] != "O").unwrap()["ended_by"].is_null());
    }
}

fn an_outage_is_a_few_lines_and_no_false_figure(store: &Store) {
    let server = store.serve(&[]);
    let game = server.local();
    assert_eq!((server.metric("store_up"), server.metric("live_games")), (1, 1));
    store.fail(|| {
        race(30, |_| {
            for _ in 0..2 {
                game.ask("restart").refused("store_unavailable");
            }
        });
        assert_eq!(server.metric("store_up"), 0);
        let can_count = matches!(store, Store::Sqlite(_));
        assert_eq!(server.try_metric("live_games"), can_count.then_some(1));
    });
    let log = server.log_with("the store is up again failed_calls=");
    assert!(log.contains("the store is down") && log.matches(" ERROR ").count() <= 2, "{log}");
    assert_eq!((server.metric("store_up"), server.metric("live_games")), (1, 1));
}

#[test]
fn no_round_is_lost_while_the_only_server_is_frozen() {
    let replicas = Store::memory().replicas(&[]);
    let rounds = Rounds::start(replicas.first());
    replicas.first().signal(Signal::STOP);
    rounds.outlast();
    let back = Timestamp::now();
    replicas.first().signal(Signal::CONT);
    rounds.assert_go_on(&replicas, back);
}

#[test]
#[ignore = "needs redis-server"]
fn no_round_is_lost_while_redis_restarts() {
    let mut store = Store::redis();
    let replicas = store.replicas(&[]);
    let rounds = Rounds::start(replicas.first());
    let Store::Redis(redis) = &mut store else { unreachable!() };
    redis.run::<()>(&["SAVE"]);
    redis.kill();
    rounds.outlast();
    let back = Timestamp::now();
    redis.restart();
    rounds.assert_go_on(&replicas, back);
}

#[test]
#[ignore = "needs redis-server"]
fn a_replica_that_hangs_is_not_taken_for_one_that_serves() {
    let store = Store::redis();
    let hung = store.serve(&[]);
    let rounds = Rounds::start(&hung);
    hung.signal(Signal::STOP);
    rounds.outlast();
    let back = Timestamp::now();
    rounds.assert_go_on(&store.replicas(&[]), back);
}

#[test]
#[ignore = "needs redis-server"]
fn replacing_replicas_one_by_one_is_no_outage() {
    let store = Store::redis();
    let mut replicas = store.replicas(&[]);
    let (host, _) = replicas.first().timed(25);
    let moved = host.play(4).ok();
    // So that an outage from now on would leave less than the limit.
    thread::sleep(Duration::from_millis(1100));
    for end in [Server::stop, drop, Server::stop] {
        end(replicas.0.remove(0));
        replicas.0.push(store.serve(&[]));
        assert_eq!(host.via(replicas.last()).read(), moved);
    }
}
