use std::thread;

use crate::support::*;

/// The response to a wait on version 1 of `game`, during which `meanwhile` runs.
fn wait_through(server: &Server, game: &Game, meanwhile: impl FnOnce()) -> Answer {
    thread::scope(|scope| {
        let waiting = scope.spawn(|| game.get_at("?after=1&wait=50"));
        eventually("it waits", || server.metric("open_streams") == 1);
        meanwhile();
        waiting.join().unwrap()
    })
}

#[test]
fn a_wait_ends_with_a_change_a_deletion_or_a_shutdown() {
    let server = Server::start(&[]);
    let [played, deleted, idle] = [(); 3].map(|()| server.local());
    assert_has!(wait_through(&server, &played, || drop(played.play(4))).ok(), {"moves": [4]});
    wait_through(&server, &deleted, || drop(deleted.delete())).refused("game_not_found");
    assert_has!(wait_through(&server, &idle, || server.signal(Signal::TERM)).ok(), {"version": 1});
    assert_eq!(server.wait().code(), Some(0));
}

#[test]
fn any_other_version_is_sent_at_once_and_the_same_one_after_the_wait() {
    let server = Server::start(&[]);
    let game = server.local();
    for query in
        ["?after=0&wait=60", "?after=7&wait=60", "?after=1&wait=1", "?after=1.0&wait=0", "?after="]
    {
        assert_eq!(game.get_at(query).ok(), game.read(), "{query}");
    }
    for (query, field) in
        [("?after=x", "after"), ("?after=1&wait=61", "wait"), ("?after=1&after=2", "after")]
    {
        assert_eq!(game.get_at(query).refused("invalid_request")["field"], field);
    }
}

#[test]
fn a_wait_counts_against_the_limit_on_streams() {
    let server = Server::start(&["--stream-limit", "1"]);
    let game = server.local();
    let _stream = game.watch();
    game.get_at("?after=1").refused_saying("rate_limited", "--stream-limit");
    game.get_at("?after=0").ok();
}
