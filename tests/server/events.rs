use std::time::Duration;

use crate::support::*;

/// Changes a 15×15 game far more often than the buffers between it and a reader can hold.
fn flood(game: &Game) -> Value {
    (0..1500).fold(Value::Null, |_, _| game.ask("restart").ok())
}

#[test]
fn every_kind_of_change_reaches_every_watcher() {
    let server = Server::start(&[]);
    let game = server.create(&json!({}));
    let mut streams = [game.watch(), game.watch()];
    for header in ["content-type: text/event-stream; charset=utf-8", "x-accel-buffering: no"] {
        assert!(streams[0].head.contains(header), "{}", streams[0].head);
    }
    let mut expect =
        |state: Value| streams.iter_mut().for_each(|stream| assert_eq!(stream.game(), state));
    expect(game.read());
    expect(game.play(0).ok());
    game.play(0).refused("cell_occupied");
    for action in ["undo", "resign", "restart"] {
        expect(game.ask(action).ok());
    }
}

#[test]
fn a_watcher_that_leaves_is_cleaned_up_and_ends_no_other() {
    let server = Server::start(&[]);
    let host = server.create(&json!({"mode": "online"}));
    let (mut staying, leaving) = (host.unseated(&server).watch(), host.watch());
    assert_eq!(server.metric("open_streams"), 2);
    drop(leaving);
    eventually("the stream is closed", || server.metric("open_streams") == 1);
    assert_has!(staying.game(), {"status": "waiting"});
    server.join(&host);
    assert_eq!(staying.game(), host.read());
}

#[test]
fn a_stalled_reader_delays_nobody_and_skips_to_the_latest() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "rows": 15}));
    let mut stalled = game.watch();
    let last = flood(&game);
    assert_eq!(game.watch().game(), last);
    let received = stalled.follow_to(&last["version"]);
    assert!(received < 750, "{received} events were kept for a reader that was not reading");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: waits 30 s"]
fn a_reader_that_stays_stalled_is_dropped() {
    let server = Server::start(&[]);
    let game = server.create(&json!({"mode": "local", "rows": 15}));
    let _stalled = game.watch();
    flood(&game);
    assert_eq!(server.metric("open_streams"), 1);
    within(Duration::from_secs(90), "the stream is closed", || server.metric("open_streams") == 0);
}

#[test]
#[ignore = "slow: waits 15 s"]
fn a_quiet_stream_gets_a_comment_line_and_no_empty_event() {
    let server = Server::start(&[]);
    let game = server.local();
    let mut stream = game.watch();
    stream.game();
    assert_eq!(stream.frame(), Frame::Comment);
    let moved = game.play(0).ok();
    assert_eq!(stream.frame(), Frame::Game(moved));
}
