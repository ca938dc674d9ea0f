use crate::support::*;

const OWN_TOKEN: &str = "0b6f3c1e-52d7-4a39-8c40-7e1d9a2b5f68";

fn bearer(game: &Game, token: &str) -> Game {
    game.with("Authorization", &format!("Bearer {token}"))
}

#[test]
fn two_clients_play_with_a_token_each() {
    let server = Server::start(&[]);
    let host = server.create(&json!({"mode": "online", "player": "O"}));
    assert_has!(host.start, {"status": "waiting", "turn": null, "legal_moves": [], "player": null});
    for action in ["undo", "resign", "restart"] {
        host.ask(action).refused("waiting_for_opponent");
    }
    let guest = server.join(&host);
    assert_has!(guest.start, {"status": "in_progress", "turn": "O", "version": 2});
    assert_eq!([&host.start["seat"]["mark"], &guest.start["seat"]["mark"]], ["O", "X"]);

    guest.play(0).refused("not_your_turn");
    guest.send("moves", r#"{"cell":0,"mark":"O"}"#).refused("not_your_turn");
    for (player, cell) in [&host, &guest].into_iter().cycle().zip([0, 3, 1, 4, 2]) {
        player.play(cell).ok();
    }
    let seen = host.unseated(&server).read();
    assert_has!(seen, {"status": "o_won", "result": null});
    assert_eq!((host.read(), guest.read()), (seen.clone(), seen));
}

#[test]
fn every_change_needs_the_token_of_a_seat_in_that_game() {
    let server = Server::start(&[]);
    let ((host, _), (stranger, _)) = (server.online(), server.online());
    let watcher = host.unseated(&server);
    for (caller, code) in [
        (watcher.clone(), "token_required"),
        (watcher.with("Authorization", "Basic dXNlcjpwYXNz"), "token_required"),
        (bearer(&watcher, "short"), "invalid_token"),
        (host.unseated(&stranger.client), "invalid_token"),
    ] {
        caller.play(0).refused(code);
        caller.delete().refused(code);
        for action in ["undo", "resign", "restart"] {
            caller.ask(action).refused(code);
        }
        caller.hints().ok();
    }
    assert_has!(watcher.read(), {"version": 2});
}

#[test]
fn other_modes_ignore_a_token_and_have_no_seat_to_take() {
    let server = Server::start(&[]);
    for game in [server.local(), server.create(&json!({}))] {
        bearer(&game, "anything").play(0).ok();
        game.ask("join").refused("game_full");
    }
}

#[test]
fn a_join_with_its_own_token_is_safe_to_repeat() {
    let server = Server::start(&[]);
    let host = server.create(&json!({"mode": "online"}));
    let guest = bearer(&host.unseated(&server), OWN_TOKEN);
    let joined = guest.with("If-Match", "1").ask("join").ok();
    assert_has!(joined, {"version": 2, "seat": {"mark": "O", "token": OWN_TOKEN}});
    assert_eq!(guest.ask("join").ok(), joined);
    assert_eq!(guest.with("If-Match", "1").ask("join").ok(), joined);
    assert_has!(guest.ask("resign").ok(), {"winner": "X"});
}

#[test]
fn a_host_who_opens_the_invitation_takes_no_second_seat() {
    let server = Server::start(&[]);
    let host = server.create(&json!({"mode": "online"}));
    assert_eq!(host.ask("join").ok(), host.start);
}

#[test]
fn a_join_is_refused_for_a_weak_token_or_a_stale_version() {
    let server = Server::start(&[]);
    let invited = server.create(&json!({"mode": "online"})).unseated(&server);
    for token in ["a".repeat(31), "a".repeat(129), "a b".repeat(12)] {
        bearer(&invited, &token).ask("join").refused_saying("invalid_token", "32 to 128");
    }
    invited.with("If-Match", "7").ask("join").refused("stale_version");
    assert_has!(invited.read(), {"status": "waiting"});
}

#[test]
fn a_rematch_needs_both_seats_and_the_opener_alternates() {
    let server = Server::start(&[]);
    let (host, guest) = server.online();
    host.ask("restart").refused("round_in_progress");
    host.ask("undo").refused("not_allowed_online");
    assert_has!(guest.ask("resign").ok(), {"winner": "X"});
    assert_eq!(
        guest.send("restart", r#"{"first":"O"}"#).refused("invalid_request")["field"],
        "first"
    );

    let asked = guest.ask("restart").ok();
    assert_has!(asked, {"restart_requested_by": "O", "round": 1, "version": 4});
    assert_eq!(guest.ask("restart").ok(), asked);
    assert_has!(host.ask("restart").ok(), {
        "restart_requested_by": null, "round": 2, "first": "O", "turn": "O",
        "score": {"X": 1, "O": 0, "draws": 0},
    });
}

#[test]
fn only_a_game_that_is_still_waiting_can_be_deleted() {
    let server = Server::start(&[]);
    assert_eq!(server.create(&json!({"mode": "online"})).delete().status, 204);
    let (host, _) = server.online();
    host.ask("resign").ok();
    host.delete().refused("not_allowed_online");
}

#[test]
fn either_seat_can_call_a_rematch_off() {
    let server = Server::start(&[]);
    let (host, guest) = server.online();
    let cancel = |seat: &Game| seat.client.send("DELETE", &format!("{}/restart", seat.path), "");
    let ended = host.ask("resign").ok();
    assert_eq!(cancel(&guest).ok(), ended);
    for (seat, version) in [(&host, 5), (&guest, 7)] {
        host.ask("restart").ok();
        cancel(&host.unseated(&server)).refused("token_required");
        assert_has!(cancel(seat).ok(), {"restart_requested_by": null, "version": version});
    }
    assert_has!(guest.ask("restart").ok(), {"round": 1, "restart_requested_by": "O"});
    for nothing_pending in [server.local(), server.create(&json!({"mode": "online"}))] {
        assert_has!(cancel(&nothing_pending).ok(), {"version": 1});
    }
}
