//! Who is there, on each store and across replicas.

use std::time::Instant;

use super::{Store, run_on};
use crate::support::*;

run_on!(memory, sqlite, #[ignore = "needs redis-server"] redis: [
    a_seat_is_away_for_as_long_as_it_has_said_nothing,
    presence_changes_nothing_and_sends_no_event,
    a_game_that_takes_a_used_id_starts_with_nobody_there,
]);

fn away_seconds(game: &Game, server: &Server) -> Value {
    game.unseated(server).get_at("/presence").ok()["away_seconds"].take()
}

fn a_seat_is_away_for_as_long_as_it_has_said_nothing(store: &Store) {
    let replicas = store.replicas(&[]);
    let (host, guest) = replicas.first().online();
    let nobody = json!({"version": 2, "away_seconds": {"X": null, "O": null}});
    assert_eq!(host.get_at("/presence").ok(), nobody);

    let before = Instant::now();
    assert_has!(guest.ask("presence").ok(), {"away_seconds": {"X": null, "O": 0}});
    eventually("the guest has been away for two seconds", || {
        let away = host.via(replicas.last()).ask("presence").ok()["away_seconds"].take();
        assert_eq!(away["X"], 0);
        assert!(away["O"].as_u64() <= Some(before.elapsed().as_secs()));
        away["O"].as_u64() >= Some(2)
    });
    eventually("each replica knows that both are there", || {
        guest.ask("presence").ok();
        host.via(replicas.last()).ask("presence").ok();
        replicas.0.iter().all(|server| away_seconds(&host, server) == json!({"X": 0, "O": 0}))
    });
}

fn presence_changes_nothing_and_sends_no_event(store: &Store) {
    let replicas = store.replicas(&[]);
    let (host, guest) = replicas.first().online();
    let mut stream = host.via(replicas.last()).watch();
    let game = stream.game();
    for number in 0..20 {
        assert_has!(guest.via(replicas.nth(number)).ask("presence").ok(), {"version": 2});
    }
    assert_eq!(host.read(), game);
    assert_eq!(host.play(4).ok(), stream.game());
    assert_has!(guest.ask("presence").ok(), {"version": 3});
}

/// Run by the suite of the durable stores.
pub fn a_seat_that_has_been_there_is_never_null_again(store: &Store) {
    let server = store.serve(&[]);
    let (host, guest) = server.online();
    guest.ask("presence").ok();
    for action in ["resign", "restart"] {
        guest.ask(action).ok();
    }
    host.ask("restart").ok();
    drop(server);
    for server in &store.replicas(&[]).0 {
        eventually("the guest is away", || {
            let away = away_seconds(&host, server);
            assert!(away["X"].is_null() && away["O"].is_u64(), "{away}");
            away["O"] != 0
        });
    }
}

fn a_game_that_takes_a_used_id_starts_with_nobody_there(store: &Store) {
    let replicas = store.replicas(&[]);
    let mut host = replicas.first().create(&json!({"mode": "online"}));
    for number in 0..3 {
        host.ask("presence").ok();
        eventually("the host is there", || away_seconds(&host, replicas.last())["X"].is_u64());
        host.delete().ok();
        host = replicas.nth(number).create(&json!({"mode": "online", "id": host.id()}));
        for server in &replicas.0 {
            assert_eq!(away_seconds(&host, server), json!({"X": null, "O": null}));
        }
    }
}

#[test]
fn presence_has_the_usual_errors() {
    let server = Server::start(&[]);
    let (host, _) = server.online();
    host.unseated(&server).ask("presence").refused("token_required");
    for token in ["short", &"x".repeat(32)] {
        let stranger = host.unseated(&server).with("Authorization", &format!("Bearer {token}"));
        stranger.ask("presence").refused("invalid_token");
    }
    assert_eq!(
        host.send("presence", r#"{"mark":"O"}"#).refused("invalid_request")["field"],
        "mark"
    );
    assert_eq!(away_seconds(&host, &server), json!({"X": null, "O": null}));

    for offline in [server.local(), server.create(&json!({}))] {
        offline.ask("presence").refused_saying("invalid_request", "online");
        offline.get_at("/presence").refused_saying("invalid_request", "online");
        offline.delete().ok();
        offline.ask("presence").refused("game_not_found");
        offline.get_at("/presence").refused("game_not_found");
    }
}
