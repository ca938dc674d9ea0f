//! The recipes of docs/deploying.md, run as they stand there.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
};

use tempfile::TempDir;

use super::database;
use crate::support::*;

fn run(script: &str, folder: &Path) {
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(folder).env("REDISCLI_AUTH", Redis::PASSWORD);
    assert!(Process(shell.spawn().unwrap()).wait().success(), "{script}");
}

#[track_caller]
fn assert_is_private(path: &Path) {
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o007, 0);
}

/// Takes a backup while games are being played, and returns a game from before it with its state
/// then, and one from after it.
fn back_up_under_load(server: &Server, script: &str, folder: &Path) -> (Game, Value, Game) {
    let kept = server.local();
    let state = kept.play(4).ok();
    let (done, played) = (AtomicBool::new(false), AtomicUsize::new(0));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let game = server.local();
                for _ in (0..50_000).take_while(|_| !done.load(Relaxed)) {
                    game.ask("restart").ok();
                    played.fetch_add(1, Relaxed);
                }
            });
        }
        eventually("play is under way", || played.load(Relaxed) > 50);
        run(script, folder);
        done.store(true, Relaxed);
    });
    kept.play(0).ok();
    (kept, state, server.local())
}

#[test]
#[ignore = "needs sqlite3"]
fn sqlite_is_backed_up_under_load_and_restored_after_a_crash() {
    let folder = TempDir::new().unwrap();
    let store = format!("sqlite:{}", database(&folder).display());
    let serve = || Server::start(&["--store", &store, "--rate-limit", "0"]);
    // Twice, as a nightly job would.
    let script = recipe("VACUUM INTO").repeat(2);
    let (kept, state, later) = back_up_under_load(&serve(), &script, folder.path());
    assert_is_private(&folder.path().join("copy.db"));
    run(&recipe("cp copy.db"), folder.path());
    let server = serve();
    assert_eq!(kept.via(&server).read(), state);
    later.via(&server).get().refused("game_not_found");
}

#[test]
#[ignore = "needs redis-server and redis-cli"]
fn redis_is_backed_up_under_load_and_restored_with_or_without_appendonly() {
    for appendonly in ["yes", "no"] {
        let mut redis =
            Redis::start_with(&["--appendonly", appendonly, "--repl-diskless-sync-delay", "0"]);
        let server = Server::start(&["--store", &redis.url(), "--rate-limit", "0"]);
        let script = recipe("--rdb").replace("redis-cli", &format!("redis-cli -p {}", redis.port));
        let (kept, state, later) = back_up_under_load(&server, &script, redis.folder.path());
        assert_is_private(&redis.folder.path().join("copy.rdb"));
        eventually("Redis saves", || redis.try_run::<()>(&["SAVE"]).is_ok());
        redis.kill();
        run(&recipe("cp copy.rdb"), redis.folder.path());
        redis.restart();
        eventually("the server recovers", || server.get("/readyz").status == 200);
        assert_eq!(kept.read(), state);
        later.get().refused("game_not_found");
    }
}

#[test]
#[ignore = "needs redis-server"]
fn the_store_of_the_compose_example_syncs_each_move_and_has_them_all_after_a_kill() {
    let compose = fs::read_to_string("examples/compose/compose.yaml").unwrap();
    let flags =
        compose.lines().find_map(|line| line.trim().strip_prefix("command: valkey-server "));
    let mut redis = Redis::start_with(&flags.unwrap().split(' ').collect::<Vec<_>>());
    // Only a loss of power would show a sync that is missing, so Redis is asked.
    let syncing: Vec<String> = redis.run(&["CONFIG", "GET", "appendfsync"]);
    assert_eq!(syncing[1], "always");

    let server = Server::start(&["--store", &redis.url()]);
    let acknowledged = race(8, |_| {
        let game = server.local();
        let state = game.play_all(&[0, 4, 8]);
        (game, state)
    });
    redis.restart();
    eventually("the server recovers", || server.get("/readyz").status == 200);
    for (game, state) in acknowledged {
        assert_eq!(game.read(), state);
    }
}

#[test]
#[ignore = "needs redis-server and redis-cli"]
fn the_health_check_of_the_compose_example_fails_while_data_is_loading() {
    let compose = fs::read_to_string("examples/compose/compose.yaml").unwrap();
    let check = compose.lines().find_map(|line| line.trim().strip_prefix("test: ")).unwrap();
    let check: Vec<String> = serde_json::from_str(check).unwrap();
    let redis = Redis::start_with(&[
        "--enable-debug-command",
        "yes",
        "--key-load-delay",
        "100000",
        "--loading-process-events-interval-bytes",
        "1024",
    ]);
    let passes = || {
        let mut client = Command::new("redis-cli");
        client.args(["-p", &redis.port.to_string()]).args(&check[2..]);
        client.env("REDISCLI_AUTH", Redis::PASSWORD).output().unwrap().status.success()
    };
    assert!(passes());
    redis.run::<()>(&["DEBUG", "POPULATE", "30", "key", "2000"]);
    redis.run::<()>(&["CONFIG", "SET", "rdbcompression", "no"]);
    thread::scope(|scope| {
        scope.spawn(|| redis.run::<()>(&["DEBUG", "RELOAD"]));
        eventually("the check fails", || !passes());
    });
    assert!(passes());
}

#[test]
#[ignore = "needs redis-server"]
fn the_acl_is_enough_and_without_a_right_that_play_needs_the_start_is_refused() {
    let redis = Redis::start();
    let acl = recipe("ACL SETUSER");
    let words: Vec<_> = acl.split_whitespace().collect();
    let store = format!("redis://tictactoe:PASSWORD@127.0.0.1:{}/1", redis.port);
    let optional = ["+info", "+dbsize"];
    for right in
        words.iter().filter(|word| word.starts_with(['+', '~', '&']) && !optional.contains(word))
    {
        redis.run::<()>(&words.iter().filter(|&word| word != right).copied().collect::<Vec<_>>());
        let message = refusal(&mut command(&["--store", &store]));
        assert!(message.contains("cannot use Redis") && !message.contains("PASSWORD"), "{message}");
        redis.run::<()>(&["ACL", "DELUSER", "tictactoe"]);
    }
    redis.run::<()>(&words);
    let server = Server::start(&["--store", &store]);
    let game = server.local();
    let mut stream = game.watch();
    stream.game();
    assert_eq!(game.play(0).ok(), stream.game());
    assert_eq!(server.metric("live_games"), 1);
    game.delete().ok();

    // Without the two that are optional, only a figure is missing.
    redis.run::<()>(&["ACL", "SETUSER", "tictactoe", "-info", "-dbsize"]);
    let (host, _) = server.timed(25);
    let moved = host.play(4).ok();
    thread::sleep(std::time::Duration::from_millis(1100));
    let second = Server::start(&["--store", &store]);
    assert_eq!((second.try_metric("live_games"), second.metric("store_up")), (None, 1));
    assert_has!(host.via(&second).ask("presence").ok(), {"version": moved["version"]});
}

#[test]
#[ignore = "needs redis-server and openssl"]
fn a_private_certificate_works_once_ssl_cert_file_names_it() {
    let folder = TempDir::new().unwrap();
    run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE \
         -keyout key.pem -out cert.pem 2>/dev/null",
        folder.path(),
    );
    let [key, cert, secret] = ["key.pem", "cert.pem", "url"].map(|name| folder.path().join(name));
    let port = free_port().to_string();
    let _redis = Redis::start_with(&[
        "--tls-port",
        &port,
        "--tls-auth-clients",
        "no",
        "--tls-cert-file",
        cert.to_str().unwrap(),
        "--tls-key-file",
        key.to_str().unwrap(),
    ]);
    fs::write(&secret, format!("valkeys://:{}@127.0.0.1:{port}\n", Redis::PASSWORD)).unwrap();
    let mut command = command(&[]);
    let message = refusal(command.env("TICTACTOE_STORE_FILE", &secret));
    assert!(message.contains("SSL_CERT_FILE"), "{message}");
    let server = Server::spawn(command.env("SSL_CERT_FILE", &cert));
    server.local().play(0).ok();
    assert!(
        !server.log_with(&format!("store=rediss://127.0.0.1:{port}")).contains(Redis::PASSWORD)
    );
}
