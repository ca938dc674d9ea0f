use std::{
    fs,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::Path,
    process::Command,
};

use rusqlite::Connection;
use rustix::process::geteuid;
use tempfile::TempDir;

use super::{database, durable::assert_serves_the_samples};
use crate::support::*;

const SAMPLE: &str = "tests/samples/format-1.sqlite";

fn setting(path: &Path) -> String {
    format!("--store=sqlite:{}", path.display())
}

#[track_caller]
fn assert_refused_and_untouched(path: &Path, reason: &str) {
    let before = fs::read(path).unwrap();
    let message = refusal(&mut command(&[&setting(path)]));
    assert!(message.contains(reason) && message.contains(path.to_str().unwrap()), "{message}");
    assert!(fs::read(path).unwrap() == before);
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let folder = TempDir::new().unwrap();
    fs::copy(SAMPLE, database(&folder)).unwrap();
    let server = Server::start(&[&setting(&database(&folder))]);
    assert_eq!(server.metric("live_games"), 4);
    assert_serves_the_samples(&server);
}

#[test]
fn new_files_are_closed_to_other_users_whatever_the_umask_and_an_old_one_keeps_its_mode() {
    let modes_under = |umask: &str, path: &Path| {
        let script = format!(r#"umask {umask}; exec "$0" --port 0 "$1""#);
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_tictactoe"), &setting(path)];
        let server = Server::spawn(Command::new("sh").args(arguments));
        server.local();
        ["", "-wal", "-shm", ".lock"].map(|suffix| {
            let file = fs::metadata(format!("{}{suffix}", path.display())).unwrap();
            file.permissions().mode() & 0o777
        })
    };
    let folder = TempDir::new().unwrap();
    for (umask, mode) in [("000", 0o660), ("022", 0o640), ("077", 0o600)] {
        assert_eq!(modes_under(umask, &folder.path().join(umask)), [mode; 4]);
    }
    fs::copy(SAMPLE, database(&folder)).unwrap();
    fs::set_permissions(database(&folder), fs::Permissions::from_mode(0o604)).unwrap();
    assert_eq!(modes_under("022", &database(&folder))[0], 0o604);
}

#[test]
fn a_file_that_is_newer_or_not_ours_is_refused() {
    let folder = TempDir::new().unwrap();
    let [text, foreign, newer] = ["text", "foreign", "newer"].map(|name| folder.path().join(name));
    fs::write(&text, "Some notes, which are not a database.").unwrap();
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE games (name)").unwrap();
    fs::copy(SAMPLE, &newer).unwrap();
    Connection::open(&newer).unwrap().pragma_update(None, "user_version", 2).unwrap();

    assert_refused_and_untouched(&text, "not a tictactoe database");
    assert_refused_and_untouched(&foreign, "not a tictactoe database");
    assert_refused_and_untouched(&newer, "it has format 2");
}

#[test]
fn a_file_in_use_is_refused_under_any_name() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(&[&setting(&database(&folder))]);
    let game = server.local();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink(database(&folder), &link).unwrap();
    assert_refused_and_untouched(&database(&folder), "in use by another process");
    assert_refused_and_untouched(&link, "in use by another process");
    game.play(0).ok();
}

#[test]
fn a_backup_while_running_and_a_copy_after_a_stop_both_hold_every_game() {
    let folder = TempDir::new().unwrap();
    let [backup, copy] = ["backup", "copy"].map(|name| folder.path().join(name));
    let server = Server::start(&[&setting(&database(&folder))]);
    let game = server.local();
    let state = game.play(4).ok();
    Connection::open(database(&folder))
        .unwrap()
        .execute("VACUUM INTO ?", [backup.to_str()])
        .unwrap();
    server.stop();
    fs::copy(database(&folder), &copy).unwrap();
    for path in [backup, copy] {
        assert_eq!(game.via(&Server::start(&[&setting(&path)])).read(), state);
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_with_the_cause_and_the_user() {
    let root = TempDir::new().unwrap();
    let allow = |name: &str, mode| {
        fs::set_permissions(root.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    };
    for folder in ["open", "closed"] {
        fs::create_dir(root.path().join(folder)).unwrap();
    }
    for (name, mode) in [("open/closed.db", 0o444), ("closed/open.db", 0o666)] {
        fs::copy(SAMPLE, root.path().join(name)).unwrap();
        allow(name, mode);
    }
    for (folder, mode) in [(".", 0o755), ("open", 0o777), ("closed", 0o555)] {
        allow(folder, mode);
    }
    // Root may write to anything, and the user in its place may not reach the build's folder.
    let user = if geteuid().is_root() { 65534 } else { geteuid().as_raw() };
    let program = root.path().join("tictactoe");
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_tictactoe")).arg(&program).status();
    assert!(copied.unwrap().success());

    for (name, cause) in [
        ("open/closed.db", "Permission denied"),
        ("closed/open.db", "read-only"),
        ("closed/new.db", "Permission denied"),
        ("missing/new.db", "its folder does not exist"),
        ("open", "Is a directory"),
    ] {
        let store = setting(&root.path().join(name));
        let message = refusal(Command::new(&program).uid(user).args(["--port", "0", &store]));
        let has_all =
            message.contains(&format!("{name} as user {user}")) && message.contains(cause);
        assert!(has_all, "{message}");
    }
    allow("closed", 0o755);
}

#[test]
fn a_file_that_is_deleted_or_replaced_while_in_use_stops_changes_and_says_why() {
    type Accident = fn(&Path);
    let accidents: [(Accident, &str); 4] = [
        (|path| fs::remove_file(path).unwrap(), "games.db was deleted or replaced"),
        (
            |path| fs::remove_file(path.with_extension("db-wal")).unwrap(),
            "games.db-wal was deleted",
        ),
        (
            |path| {
                fs::rename(path, path.with_extension("old")).unwrap();
                fs::copy(SAMPLE, path).unwrap();
            },
            "games.db was deleted or replaced",
        ),
        (|path| fs::write(path, "").unwrap(), "overwritten"),
    ];
    for (accident, reason) in accidents {
        let folder = TempDir::new().unwrap();
        let server = Server::start(&[&setting(&database(&folder))]);
        let game = server.local();
        accident(&database(&folder));
        super::assert_unavailable(&server, &[game]);
        server.log_with(reason);
    }
}

#[test]
fn changes_that_queue_on_one_game_behind_a_locked_file_share_one_deadline() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(&[&setting(&database(&folder))]);
    let games = [server.local()];
    let rival = Connection::open(database(&folder)).unwrap();
    rival.execute_batch("BEGIN IMMEDIATE").unwrap();
    super::assert_unavailable(&server, &games);
    drop(rival);
    games[0].play(0).ok();
}

#[test]
fn the_write_ahead_log_shrinks_after_a_burst() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(&[&setting(&database(&folder)), "--game-ttl", "4s"]);
    let log_bytes = || fs::metadata(folder.path().join("games.db-wal")).unwrap().len();
    // A reader, such as a backup, keeps the log from being reused.
    let reader = Connection::open(database(&folder)).unwrap();
    reader.execute_batch("BEGIN; CREATE TEMP TABLE held AS SELECT * FROM games").unwrap();
    race(4, |_| (0..50).for_each(|_| drop(server.local())));
    assert!(log_bytes() > 100_000);
    drop(reader);
    eventually("the log is empty", || log_bytes() == 0);
}

/// A limit on file size stands in for a full disk, which only root could make.
#[test]
#[cfg(target_os = "linux")]
fn while_the_file_cannot_grow_changes_are_refused_whole_and_then_it_recovers() {
    use rustix::process::{Resource, Rlimit, prlimit};

    let folder = TempDir::new().unwrap();
    let ignoring_the_limits_signal = r#"trap "" XFSZ; exec "$0" --port 0 "$1""#;
    let server = Server::spawn(Command::new("sh").args([
        "-c",
        ignoring_the_limits_signal,
        env!("CARGO_BIN_EXE_tictactoe"),
        &setting(&database(&folder)),
    ]));
    let limit_size = |current| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, maximum: None }).unwrap()
    };
    let games: Vec<_> = (0..10).map(|_| server.local()).collect();
    let mut stream = games[0].watch();
    stream.game();

    limit_size(Some(1));
    super::assert_unavailable(&server, &games);
    assert_has!(games[0].read(), {"moves": []});
    assert_eq!(server.metric("live_games"), 10);

    limit_size(None);
    server.get("/readyz").ok();
    assert_eq!(games[0].play(4).ok(), stream.game());
}
