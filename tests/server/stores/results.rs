//! Finished rounds are kept and counted, and a game is never taken for another with its id.

use std::{thread, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Replicas, Store, run_on};
use crate::support::*;

run_on!(memory, sqlite, #[ignore = "needs redis-server"] redis: [
    the_rounds_and_their_count_are_what_a_recorder_of_every_response_saw,
    a_game_keeps_its_last_twenty_rounds,
    an_earlier_round_is_reviewed_as_it_was_when_it_ended,
    a_round_that_was_lost_on_time_is_listed_after_the_rematch,
    each_game_under_one_id_is_counted,
    a_round_is_counted_if_it_is_stored_though_its_client_leaves,
    the_etag_of_one_game_never_matches_another_with_its_id,
    watchers_do_not_pass_to_the_next_game_with_the_id,
]);

/// What a client that sees every response knows of a game's rounds.
#[derive(Default)]
struct Recorder {
    rounds: Vec<Value>,
    undos: u64,
    /// The numbers of the rounds that someone played to an end.
    played_out: Vec<Value>,
}

impl Recorder {
    fn note(&mut self, action: &str, game: &Value) {
        match action {
            "undo" => self.undos += 1,
            "restart" if game["restart_requested_by"].is_null() => self.undos = 0,
            _ => {}
        }
        self.rounds.retain(|round| round["round"] != game["round"]);
        if game["ended_by"].is_null() {
            return;
        }
        let given = game["given_moves"].as_u64().unwrap_or(0);
        let mut round = json!({"undos": self.undos, "given_moves": given});
        for field in
            "round first moves status winner ended_by winning_lines result difficulty".split(' ')
        {
            round[field] = game[field].clone();
        }
        self.rounds.push(round);
        let arrived_finished = game["ended_by"] != "resignation"
            && game["moves"].as_array().unwrap().len() as u64 == given;
        if !arrived_finished && !self.played_out.contains(&game["round"]) {
            self.played_out.push(game["round"].clone());
        }
    }
}

fn the_rounds_and_their_count_are_what_a_recorder_of_every_response_saw(store: &Store) {
    let replicas = store.replicas(&[]);
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut played_out = 0;
    for options in [
        json!({"difficulty": "easy", "seed": 1, "moves": [0, 3, 1, 4]}),
        json!({"difficulty": "hard", "seed": 2, "board": "XX./OO./...", "first": "O"}),
        json!({"mode": "local", "moves": [0, 3, 1, 4, 2]}),
        json!({"mode": "local", "rows": 4, "win_length": 3, "move_seconds": 600}),
        json!({"mode": "online", "moves": [4]}),
    ] {
        let host = replicas.first().create(&options);
        let is_online = options["mode"] == "online";
        let seats =
            [host.clone(), if is_online { replicas.last().join(&host) } else { host.clone() }];
        let mut game = host.read();
        let mut recorder = Recorder::default();
        recorder.note("create", &game);
        for step in 0..90 {
            let (action, body) = random_request(&game, &mut dice);
            let seat = seats.choose(&mut dice).unwrap().via(replicas.nth(step));
            let answer = seat.send(action, body.to_string());
            if answer.status != 409 {
                game = answer.ok();
                recorder.note(action, &game);
            }
            let listed = host.via(replicas.nth(step + 1)).get_at("/rounds").ok();
            let kept = recorder.rounds.len().saturating_sub(20);
            assert_eq!(listed["rounds"], json!(recorder.rounds[kept..]), "{options}");
        }
        assert!(recorder.rounds.len() >= 3, "{options}");
        played_out += recorder.played_out.len() as u64;
        assert_eq!(replicas.finished_rounds(), played_out, "{options}");
    }
}

fn random_request(game: &Value, dice: &mut Xoshiro256PlusPlus) -> (&'static str, Value) {
    let legal_move = game["legal_moves"].as_array().unwrap().choose(dice);
    match (dice.random_range(0..12), legal_move) {
        (0, _) | (1..4, None) => ("undo", json!({})),
        (1, Some(_)) => ("resign", json!({})),
        (3.., Some(cell)) => ("moves", json!({"cell": cell})),
        _ if game["mode"] == "computer" => {
            let difficulty = ["easy", "medium", "expert"].choose(dice);
            let first = ["X", "O"].choose(dice);
            ("restart", json!({"difficulty": difficulty, "first": first}))
        }
        _ => ("restart", json!({})),
    }
}

fn a_game_keeps_its_last_twenty_rounds(store: &Store) {
    let replicas = store.replicas(&[]);
    let game = replicas.first().local();
    let listed = || {
        let rounds = game.via(replicas.last()).get_at("/rounds").ok()["rounds"].take();
        rounds
            .as_array()
            .unwrap()
            .iter()
            .map(|round| round["round"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    for _ in 1..=22 {
        game.ask("resign").ok();
        game.ask("restart").ok();
    }
    assert_eq!(listed(), (3..=22).collect::<Vec<_>>());
    assert_has!(game.ask("resign").ok(), {"score": {"X": 0, "O": 23, "draws": 0}});
    assert_eq!(listed(), (4..=23).collect::<Vec<_>>());
    game.get_at("/review?round=4").ok();
    assert_eq!(game.get_at("/review?round=3").refused("invalid_request")["field"], "round");
}

fn an_earlier_round_is_reviewed_as_it_was_when_it_ended(store: &Store) {
    let replicas = store.replicas(&[]);
    let game = replicas.first().create(&json!({"difficulty": "easy", "board": "X../.O./..."}));
    let mut reviews = Vec::new();
    for first in ["O", "X", "O"] {
        let mut state = game.read();
        while let Some(cell) = state["legal_moves"].get(0) {
            state = game.play(cell.clone()).ok();
        }
        reviews.push(game.get_at("/review?explain=true").ok());
        game.send("restart", json!({"first": first}).to_string()).ok();
    }
    reviews.push(game.get_at("/review?explain=true").ok());
    for (review, round) in reviews.iter().zip(1..) {
        let again =
            game.via(replicas.last()).get_at(&format!("/review?explain=true&round={round}"));
        assert_has!(again.ok(), {"round": round, "moves": review["moves"]});
    }
}

fn a_round_that_was_lost_on_time_is_listed_after_the_rematch(store: &Store) {
    let replicas = store.replicas(&[]);
    let (host, guest) = replicas.first().timed(1);
    host.play(4).ok();
    guest.get_at("?after=3").ok();
    host.ask("restart").ok();
    guest.via(replicas.last()).ask("restart").ok();
    let listed = host.get_at("/rounds").ok();
    assert_has!(listed["rounds"][0], {"moves": [4], "ended_by": "timeout", "winner": "X"});
    assert_eq!(replicas.finished_rounds(), 1);
}

fn each_game_under_one_id_is_counted(store: &Store) {
    let replicas = store.replicas(&[]);
    for _ in 0..10 {
        let game = replicas.first().create(&json!({"id": chosen_id(1), "mode": "local"}));
        game.play_all(&[0, 3, 1, 4, 2]);
        game.via(replicas.last()).ask("undo").ok();
        game.play(2).ok();
        game.ask("undo").ok();
        game.delete().ok();
    }
    assert_eq!(replicas.finished_rounds(), 10);
}

fn a_round_is_counted_if_it_is_stored_though_its_client_leaves(store: &Store) {
    let replicas = store.replicas(&[]);
    let almost_won = json!({"mode": "local", "moves": [0, 3, 1, 4]});
    let mut games = Vec::new();
    let won = |games: &[Game]| games.iter().filter(|game| game.read()["winner"] == "X").count();
    // The client leaves ever later, until that has been both before and after the write.
    eventually("enough moves were stored", || {
        for _ in 0..20 {
            let game = replicas.nth(games.len()).create(&almost_won);
            let connection = game.send_and_hold("moves", &json!({"cell": 2}));
            thread::sleep(Duration::from_micros(250) * u32::try_from(games.len()).unwrap());
            drop(connection);
            games.push(game);
        }
        won(&games) >= 40
    });
    eventually("the count is that of the stored wins", || {
        replicas.finished_rounds() == won(&games) as u64
    });
}

fn the_etag_of_one_game_never_matches_another_with_its_id(store: &Store) {
    let replicas = store.replicas(&[]);
    let mut game = replicas.first().local();
    assert_eq!(game.get().header("ETag"), r#""1""#);
    let options = json!({"id": game.id(), "mode": "local"});
    let mut tags = Vec::new();
    for number in 0..10 {
        tags.push(game.get().header("ETag").to_owned());
        game.delete().ok();
        game = replicas.nth(number).create(&options).via(replicas.nth(number + 1));
        assert_eq!(game.with("If-None-Match", &tags.join(", ")).get().status, 200);
        // The first tag is a bare version, which names whichever game has the id.
        for tag in &tags[1..] {
            game.with("If-Match", tag).play(0).refused("stale_version");
            game.with("If-Match", tag).delete().refused("stale_version");
        }
        assert_eq!(game.with("If-None-Match", game.get().header("ETag")).get().status, 304);
    }
    let own = game.get().header("ETag").to_owned();
    let compressed = format!(r#"W/{}-gzip""#, own.trim_end_matches('"'));
    for (cell, tag) in [&compressed, "2", r#""3""#].into_iter().enumerate() {
        game.with("If-Match", tag).play(cell).ok();
    }
    game.with("If-Match", &own).play(8).refused("stale_version");
}

fn watchers_do_not_pass_to_the_next_game_with_the_id(store: &Store) {
    let replicas = store.replicas(&["--game-ttl", "3s"]);
    race(12, |racer| {
        let options = json!({"id": chosen_id(racer + 1), "mode": "local"});
        let old = replicas.first().create(&options);
        let expiry = time_in(&old.start["expires_at"]);
        let watched = old.via(replicas.last());
        let mut early = watched.watch();
        sleep_until(expiry - Duration::from_millis(100));
        let late = Stream::try_open(&watched.client, &watched.path);
        let poll = thread::scope(|scope| {
            let poll = scope.spawn(|| watched.get_at("?after=1"));
            sleep_until(expiry);
            let new = replicas.first().create(&options);
            new.play(4).ok();
            poll.join().unwrap()
        });

        assert_has!(old.start, early.game());
        assert_eq!(early.event(), Frame::Gone);
        // On a slow machine the late ones may have begun with the new game, and are then its own.
        if let Some(mut late) = late
            && late.game()["expires_at"] == old.start["expires_at"]
        {
            assert_eq!(late.event(), Frame::Gone);
        }
        poll.status
    })
    .iter()
    .find(|&&status| status == 404)
    .expect("no long poll ended with its game");
}

fn chosen_id(number: usize) -> String {
    format!("{number:032x}")
}

impl Replicas {
    /// Over all modes, results and replicas.
    pub fn finished_rounds(&self) -> u64 {
        let pages: String = self.0.iter().map(|server| server.get("/metrics").text).collect();
        let series =
            pages.lines().filter(|line| line.starts_with("tictactoe_finished_games_total"));
        series.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
    }
}
