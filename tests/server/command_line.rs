use std::process::Command;

use crate::support::*;

#[test]
fn the_version_is_the_packages() {
    let output = command(&["--version"]).output().unwrap();
    assert_eq!(output.stdout, concat!("tictactoe ", env!("CARGO_PKG_VERSION"), "\n").as_bytes());
}

#[test]
fn a_flag_beats_the_environment_and_the_kubernetes_variable_is_ignored() {
    let environment = [("TICTACTOE_MAX_GAMES", "1"), ("TICTACTOE_PORT", "tcp://192.0.2.1:80")];
    for (flags, room) in [(&[][..], 1), (&["--max-games", "2"], 2)] {
        let server = Server::spawn(command(flags).envs(environment));
        assert_eq!(
            (0..3).filter(|_| server.send("POST", "/v1/games", "").status == 201).count(),
            room
        );
    }
}

#[test]
fn a_bad_setting_stops_the_start_with_one_line_that_names_it() {
    for (flag, value) in [
        ("--host", "everywhere"),
        ("--port", "70000"),
        ("--workers", "0"),
        ("--store", "postgres://db"),
        ("--store", "sqlite:"),
        ("--store-file", "no/such/file"),
        ("--store-file", "/dev/null"),
        ("--game-ttl", "90"),
        ("--game-ttl", "0s"),
        ("--game-ttl", "500years"),
        ("--keep-alive", "0s"),
        ("--max-games", "0"),
        ("--rate-limit", "-1"),
        ("--cors-origin", "example.com"),
        ("--cors-origin", "https://example.com/app"),
        ("--cors-origin", "*.example.com"),
        ("--cors-origin", "https://*"),
        ("--cors-origin", "https://*example.com"),
        ("--cors-origin", "https://a.*.example.com"),
        ("--cors-origin", "https://*.*.example.com"),
        ("--base-path", "https://example.com/ttt"),
        ("--base-path", "/a b"),
        ("--base-path", "/a/../b"),
        ("--trusted-proxy", "10.0.0.0/33"),
        ("--log-format", "xml"),
        ("--colour", "red"),
    ] {
        let message = refusal(&mut command(&[flag, value]));
        assert!(message.contains(flag), "{message}");
    }
}

#[test]
fn a_near_miss_is_told_what_was_meant() {
    for (arguments, advice) in [
        (["--stor", "memory"], "'--store'"),
        (["--log-format", "jsno"], "similar value exists: 'json'"),
        (["--store", "redis://:hunter2/x@127.0.0.1"], "percent-encode"),
    ] {
        let message = refusal(&mut command(&arguments));
        assert!(message.contains(advice) && !message.contains("hunter2"), "{message}");
    }
}

#[test]
fn an_empty_variable_is_an_unset_one_except_for_the_store() {
    let help = String::from_utf8(command(&["--help"]).output().unwrap().stdout).unwrap();
    let names = regex::Regex::new("TICTACTOE_[A-Z_]+").unwrap();
    let names =
        names.find_iter(&help).map(|name| name.as_str()).filter(|&name| name != "TICTACTOE_STORE");
    Server::spawn(command(&[]).envs(names.map(|name| (name, "")))).local().play(0).ok();
    assert!(refusal(command(&[]).env("TICTACTOE_STORE", "")).contains("--store"));
}

#[test]
fn the_store_can_come_from_a_file_which_a_flag_beats_and_a_variable_conflicts_with() {
    let folder = tempfile::TempDir::new().unwrap();
    let (secret, store) =
        (folder.path().join("secret"), format!("sqlite:{}/games.db", folder.path().display()));
    std::fs::write(&secret, format!("\u{feff}{store}\r\n")).unwrap();
    let with_file = |flags| {
        let mut command = command(flags);
        command.env("TICTACTOE_STORE_FILE", &secret);
        command
    };
    Server::spawn(with_file(&[]).env("TICTACTOE_STORE", "")).log_with(&format!("store={store}\n"));
    Server::spawn(&mut with_file(&["--store", "memory"])).log_with("store=memory");
    assert!(refusal(with_file(&[]).env("TICTACTOE_STORE", "memory")).contains("both set"));
}

/// The warnings that a server has logged after a plain request, and one for each address.
fn warnings(command: &mut Command, forwarded_for: &[&str]) -> Vec<String> {
    let server = Server::spawn(command);
    server.local();
    for address in forwarded_for {
        server.with("X-Forwarded-For", address).local();
    }
    server.get("/healthz").ok();
    let log = server.log_with("route=/healthz");
    log.lines().filter(|line| line.contains("WARN")).map(String::from).collect()
}

#[test]
fn a_redis_url_with_no_store_gets_a_warning_without_its_password() {
    let url = "redis://:hunter2@127.0.0.1:1";
    for name in ["REDIS_URL", "VALKEY_URL"] {
        let [warning] = &warnings(command(&[]).env(name, url), &[])[..] else { panic!("{name}") };
        assert!(warning.contains(name) && warning.contains("TICTACTOE_STORE"), "{warning}");
        assert!(!warning.contains("hunter2"));
        assert!(warnings(command(&["--store", "memory"]).env(name, url), &[]).is_empty());
    }
}

#[test]
fn trusting_too_few_proxies_or_everyone_gets_one_warning() {
    let forwarded = ["192.0.2.1", "192.0.2.2"];
    for (flags, words) in [
        (&[][..], "from 127.0.0.1"),
        (&["--trusted-proxy", "10.0.0.0/8"], "from 127.0.0.1"),
        (&["--trusted-proxy", "0.0.0.0/0"], "forge"),
        (&["--trusted-proxy", "127.0.0.1,::/0"], "forge"),
    ] {
        let [warning] = &warnings(&mut command(flags), &forwarded)[..] else { panic!("{flags:?}") };
        assert!(warning.contains(words) && warning.contains("--trusted-proxy"), "{warning}");
    }
    assert!(warnings(&mut command(&["--trusted-proxy", "127.0.0.1"]), &forwarded).is_empty());
    assert!(warnings(&mut command(&[]), &[]).is_empty());
}

#[test]
fn a_base_path_may_be_the_second_name_of_a_probe() {
    for prefix in ["/health", "/ready"] {
        let server = Server::start(&["--base-path", prefix]);
        server.get(&format!("{prefix}{prefix}")).ok();
        server.send("POST", &format!("{prefix}/v1/games"), "").ok();
        assert!(server.get(&format!("{prefix}/")).text.contains("<html"));
    }
}

#[test]
fn the_largest_limits_are_no_trouble() {
    let most = u32::MAX.to_string();
    let server =
        Server::start(&["--rate-limit", &most, "--create-limit", &most, "--game-ttl", "3650d"]);
    server.local().play(0).ok();
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start(&[]);
    let message = refusal(&mut command(&["--port", &server.address.port().to_string()]));
    assert!(message.contains(&format!("cannot listen on {}", server.address)), "{message}");
}

#[test]
fn no_password_is_printed_however_the_url_is_misplaced() {
    for arguments in [
        &["--store", "redis://:hunter2@127.0.0.1:1"][..],
        &["--store", "redis://:hunter2@127.0.0.1:port"],
        &["--store", "reddis://:hunter2@127.0.0.1"],
        &["--stor=redis://:hunter2@127.0.0.1"],
        &["redis://:hunter2@127.0.0.1"],
    ] {
        let message = refusal(&mut command(arguments));
        assert!(!message.contains("hunter2"), "{message}");
    }
    let help =
        command(&["--help"]).env("TICTACTOE_STORE", "redis://:hunter2@127.0.0.1").output().unwrap();
    let help = String::from_utf8(help.stdout).unwrap();
    assert!(help.contains("TICTACTOE_STORE") && !help.contains("hunter2"));
}

#[test]
fn healthcheck_passes_only_while_a_server_is_ready() {
    let server = Server::start(&["--shutdown-delay", "1m"]);
    let mut healthcheck = command(&["healthcheck", "--host", "0.0.0.0"]);
    healthcheck.env("PORT", server.address.port().to_string());
    assert!(healthcheck.status().unwrap().success());
    server.signal(Signal::TERM);
    server.log_with("stopping");
    assert!(refusal(&mut healthcheck).contains("503"));
    drop(server);
    assert!(refusal(&mut healthcheck).contains("not ready"));
}

#[test]
fn the_images_default_command_serves_as_no_arguments_do() {
    let dockerfile = std::fs::read_to_string("Dockerfile").unwrap();
    let default = dockerfile.lines().find_map(|line| line.strip_prefix("CMD ")).unwrap();
    let arguments: Vec<&str> = serde_json::from_str(default).unwrap();
    assert!(!arguments.is_empty());
    let server = Server::spawn(command(&arguments).env("TICTACTOE_MAX_GAMES", "1"));
    server.local().play(0).ok();
    server.send("POST", "/v1/games", "").refused("at_capacity");
}
