//! The nginx of examples/compose and the Caddy of docs/deploying.md, before real replicas.

use std::{
    fs,
    io::Read,
    net::{SocketAddr, TcpStream},
    process::Command,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use tempfile::TempDir;
use ureq::Agent;

use crate::support::*;

struct Proxy {
    _process: Process,
    folder: TempDir,
    client: Client,
}

impl Proxy {
    /// `configuration` is made for a free port, and `command` is run beside it.
    fn start(command: &[&str], configuration: impl FnOnce(u16) -> String) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        fs::write(folder.path().join("proxy.conf"), configuration(port)).unwrap();
        let mut program = Command::new(command[0]);
        program.args(&command[1..]).current_dir(&folder).env("HOME", folder.path());
        let log = fs::File::create(folder.path().join("log")).unwrap();
        let process = Process(program.stderr(log).spawn().expect(command[0]));
        let address = SocketAddr::from(([127, 0, 0, 1], port));
        eventually("the proxy listens", || TcpStream::connect(address).is_ok());
        Self { _process: process, folder, client: Client::new(address) }
    }

    /// `edits` are replacements in the example's configuration.
    fn nginx([first, second]: [SocketAddr; 2], edits: &[(&str, &str)]) -> Self {
        let in_foreground = "daemon off; master_process off; pid pid;";
        let command = ["nginx", "-p", ".", "-c", "proxy.conf", "-e", "stderr", "-g", in_foreground];
        rlimit::increase_nofile_limit(u64::MAX).unwrap();
        Self::start(&command, |port| {
            let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
                .map(|kind| format!("{kind}_temp_path .;"))
                .concat();
            let example = fs::read_to_string("examples/compose/nginx.conf").unwrap();
            let local = [
                ("replica-1:8080", &*first.to_string()),
                ("replica-2:8080", &second.to_string()),
                ("listen 8080", &format!("listen 127.0.0.1:{port}")),
                ("/var/log/nginx/access.log", "failures"),
                ("http {", &format!("http {{ access_log off; {folders}")),
            ];
            local.iter().chain(edits).fold(example, |text, (old, new)| {
                assert!(text.contains(old), "{old}");
                text.replace(old, new)
            })
        })
    }

    fn caddy(server: SocketAddr) -> Self {
        Self::start(&["caddy", "run", "--adapter", "caddyfile", "--config", "proxy.conf"], |port| {
            let block = recipe("reverse_proxy")
                .replace("games.example.com {", &format!(":{port} {{\nbind 127.0.0.1"))
                .replace("127.0.0.1:8080", &server.to_string());
            format!("{{\nadmin off\n}}\n{block}")
        })
    }

    /// All that nginx has logged.
    fn log(&self) -> String {
        let read = |name| fs::read_to_string(self.folder.path().join(name)).unwrap();
        ["log", "failures"].map(read).concat()
    }

    /// What curl prints, from an address that is not the proxy's.
    fn curl(&self, path: &str, arguments: &[&str]) -> String {
        let mut curl = Command::new("curl");
        curl.args(["-s", "--path-as-is", "--interface", "127.0.0.2", "-w", "%{http_code}"])
            .args(arguments);
        String::from_utf8(
            curl.arg(format!("http://{}{path}", self.client.address)).output().unwrap().stdout,
        )
        .unwrap()
    }

    fn assert_serves(&self, server: &Server, prefix: &str) {
        let curl =
            |path: &str, arguments: &[&str]| self.curl(&format!("{prefix}{path}"), arguments);
        let forged = ["-i", "-X", "POST", "-H", "X-Forwarded-For: 192.0.2.9"];
        let created = curl("/v1/games", &forged).to_lowercase();
        assert!(created.ends_with("201"), "{created}");
        assert!(created.contains(&format!("location: {prefix}/v1/games/")), "{created}");
        assert!(!server.log_with("client=127.0.0.2").contains("192.0.2.9"));
        for path in ["/metrics", "/metrics/", "//metrics", "/%6detrics"] {
            assert!(curl(path, &[]).ends_with("404"), "{path}");
        }
        let mut game = server.local().via(&self.client);
        game.path.insert_str(0, prefix);
        let mut stream = game.with("Accept-Encoding", "gzip").watch();
        stream.game();
        let tag =
            self.curl(&game.path, &["--compressed", "-o", "/dev/null", "-w", "%header{etag}"]);
        assert_eq!(game.with("If-Match", &tag).play(4).ok(), stream.game());
    }
}

/// The compose example: two replicas on one Redis, behind nginx.
struct Cluster {
    proxy: Proxy,
    replicas: Vec<Server>,
    redis: Redis,
}

impl Cluster {
    fn start(edits: &[(&str, &str)]) -> Self {
        let redis = Redis::start();
        let replicas = vec![Self::replica(&redis, free_port()), Self::replica(&redis, free_port())];
        let proxy = Proxy::nginx([replicas[0].address, replicas[1].address], edits);
        Self { proxy, replicas, redis }
    }

    fn replica(redis: &Redis, port: u16) -> Server {
        let mut command = command(&["--store", &redis.url(), "--port", &port.to_string()]);
        command.args(["--trusted-proxy", "127.0.0.1", "--rate-limit", "0", "--stream-limit", "0"]);
        Server::spawn(&mut command)
    }

    #[track_caller]
    fn assert_shuns_no_replica(&self) {
        for _ in 0..4 {
            self.proxy.client.get("/health").ok();
        }
        for replica in &self.replicas {
            replica.log_with("route=/health ");
        }
    }

    /// Ends and starts the replicas in turn, while eight clients restart a game each. Checks that
    /// no request is applied twice, and returns how many got no response from a replica.
    fn replace_under_load(&mut self, times: usize, end: fn(Server)) -> usize {
        let (client, done) = (&self.proxy.client, AtomicBool::new(false));
        let (served, lost) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let play = |game: Game| {
            // A plain agent, because nginx's own errors are not in the spec.
            let agent: Agent = Agent::config_builder().proxy(None).build().into();
            let url = format!("http://{}{}/restart", client.address, game.path);
            let (mut round, mut unsure) = (1, 0);
            for _ in (0..100_000).take_while(|_| !done.load(Relaxed)) {
                let Ok(mut response) = agent.post(&url).send("{}") else {
                    unsure += 1;
                    lost.fetch_add(1, Relaxed);
                    continue;
                };
                let game: Value = response.body_mut().read_to_string().unwrap().parse().unwrap();
                let next = game["round"].as_u64().unwrap();
                assert!((1..=1 + unsure).contains(&(next - round)), "round {round}, then {next}");
                (round, unsure) = (next, 0);
                served.fetch_add(1, Relaxed);
            }
        };
        thread::scope(|scope| {
            for game in [(); 8].map(|()| client.local()) {
                scope.spawn(|| play(game));
            }
            for _ in 0..times {
                let before = served.load(Relaxed);
                eventually("play goes on", || served.load(Relaxed) > before + 50);
                let old = self.replicas.remove(0);
                let port = old.address.port();
                end(old);
                self.replicas.push(Self::replica(&self.redis, port));
            }
            done.store(true, Relaxed);
        });
        lost.into_inner()
    }
}

#[test]
#[ignore = "needs nginx and curl"]
fn nginx_passes_on_games_events_and_the_true_address_and_hides_the_metrics() {
    for prefix in ["", "/ttt"] {
        let server = Server::start(&["--trusted-proxy", "127.0.0.1", "--base-path", prefix]);
        let location = format!("location {prefix}/ ");
        let proxy = Proxy::nginx([server.address; 2], &[("location / ", &location)]);
        proxy.assert_serves(&server, prefix);
    }
}

#[test]
#[ignore = "needs nginx"]
fn a_stream_can_be_read_through_an_nginx_that_speaks_http_10_as_it_does_by_default() {
    let server = Server::start(&[]);
    let proxy = Proxy::nginx([server.address; 2], &[("proxy_http_version 1.1;", "")]);
    let game = server.local();
    let mut stream = game.via(&proxy.client).watch();
    stream.game();
    assert_eq!(game.play(4).ok(), stream.game());
    game.delete().ok();
    assert_eq!([stream.event(), stream.event()], [Frame::Gone, Frame::End]);
}

#[test]
#[ignore = "needs caddy and curl"]
fn caddy_passes_on_games_events_and_the_true_address_and_hides_the_metrics() {
    for prefix in ["", "/ttt"] {
        let server = Server::start(&["--trusted-proxy", "127.0.0.1", "--base-path", prefix]);
        Proxy::caddy(server.address).assert_serves(&server, prefix);
    }
}

#[test]
#[ignore = "needs nginx and redis-server"]
fn a_rolling_restart_under_load_loses_no_request_and_repeats_none() {
    // So that nginx is opening connections, as well as reusing them, whenever a replica stops.
    let mut cluster = Cluster::start(&[("keepalive 32;", "keepalive 32; keepalive_requests 2;")]);
    assert_eq!(cluster.replace_under_load(6, Server::stop), 0);
}

#[test]
#[ignore = "needs nginx and redis-server"]
fn no_change_is_applied_twice_however_often_a_replica_is_killed() {
    let lost = Cluster::start(&[]).replace_under_load(40, drop);
    assert!(lost > 0, "no kill met a request");
}

#[test]
#[ignore = "needs nginx and redis-server"]
fn a_frozen_replica_is_shunned_and_a_long_poll_may_outlast_other_requests() {
    let cluster = Cluster::start(&[("proxy_read_timeout 15s", "proxy_read_timeout 2s")]);
    let game = cluster.proxy.client.local();
    assert!(game.get_at("?after=1&wait=3").status < 400);

    cluster.replicas[0].signal(Signal::STOP);
    let path = format!("{}/resign", game.path);
    let resign = || cluster.proxy.curl(&path, &["-X", "POST", "-o", "/dev/null"]);
    let mut statuses: Vec<_> = (0..20).map(|_| resign()).collect();
    statuses.retain(|status| status != "200" && status != "409");
    assert_eq!(statuses, ["504"]);
}

/// A pause stands in for a queue of searches, which would take another time on each machine.
#[test]
#[ignore = "needs nginx and redis-server"]
fn whatever_may_wait_for_a_search_gets_its_response_however_slow() {
    let cluster = Cluster::start(&[
        ("proxy_read_timeout 15s", "proxy_read_timeout 1s"),
        ("proxy_read_timeout 75s", "proxy_read_timeout 30s"),
    ]);
    let client = &cluster.proxy.client;
    let game = client.local();
    let requests: [&(dyn Fn() -> Answer + Sync); 6] = [
        &|| client.post("/v1/games", &json!({})),
        &|| client.post("/v1/analysis", &json!({"moves": []})),
        &|| game.play(4),
        &|| game.ask("restart"),
        &|| game.hints(),
        &|| game.get_at("/review?explain=true"),
    ];
    cluster.replicas.iter().for_each(|replica| replica.signal(Signal::STOP));
    thread::scope(|scope| {
        for request in requests {
            scope.spawn(|| request().ok());
        }
        thread::sleep(Duration::from_millis(4500));
        cluster.replicas.iter().for_each(|replica| replica.signal(Signal::CONT));
    });
    cluster.assert_shuns_no_replica();
}

#[test]
#[ignore = "needs nginx and redis-server"]
fn the_longest_preflight_that_nginx_takes_is_no_failure_of_a_replica() {
    let cluster = Cluster::start(&[]);
    let asking = cluster.proxy.client.with("Origin", "https://example.com");
    let asking = asking.with("Access-Control-Request-Method", "POST");
    let asking = asking.with("Access-Control-Request-Headers", &"x".repeat(8000));
    assert_eq!(asking.send("OPTIONS", "/v1/games", "").status, 200);
    cluster.assert_shuns_no_replica();
}

#[test]
#[ignore = "needs nginx and redis-server"]
fn nginx_holds_more_streams_than_its_packaged_configuration_would() {
    let cluster = Cluster::start(&[]);
    let game = cluster.proxy.client.local();
    let mut streams: Vec<_> = (0..1200).map(|_| game.watch()).collect();
    assert!(streams.iter_mut().all(|stream| stream.game()["version"] == 1));
    let played = game.play(4).ok();
    assert!(streams.iter_mut().all(|stream| stream.game() == played));
}

#[test]
#[ignore = "needs nginx and curl"]
fn nginx_logs_no_game_id_even_when_it_runs_out_of_connections() {
    let server = Server::start(&[]);
    let proxy = Proxy::nginx([server.address; 2], &[("connections 50000", "connections 8")]);
    let game = server.local();
    let request = format!("GET {}/events HTTP/1.1\r\nHost: test\r\n\r\n", game.path);
    let mut held = Vec::new();
    let is_refused = |_| {
        let (mut connection, mut status) = (proxy.client.raw(&request), [0; 12]);
        let is_served = connection.read_exact(&mut status).is_ok() && status.ends_with(b"200");
        held.push(connection);
        !is_served
    };
    assert!((0..8).any(is_refused));
    assert!(!proxy.log().contains(&game.id()[..8]));
}

#[test]
#[ignore = "needs nginx and curl"]
fn nginx_logs_each_request_that_a_replica_fails_and_no_other_with_no_game_id() {
    let server = Server::start(&[]);
    let proxy = Proxy::nginx([server.address; 2], &[]);
    let game = server.local().via(&proxy.client);
    game.play(4).ok();
    game.play(4).refused("cell_occupied");
    assert_eq!(proxy.log(), "");

    let (id, moves) = (game.id(), format!("{}/moves", game.path));
    server.signal(Signal::STOP);
    proxy.curl(&moves, &["-d", "{}", "--max-time", "0.3"]);
    eventually("a move that was given up is logged", || proxy.log().contains("status=499"));
    drop(server);
    for path in [&moves, &game.path, &format!("/{id}"), &format!("/v1/games?id={id}")] {
        let referer = format!("http://test/#{id}");
        assert!(proxy.curl(path, &["-d", "{}", "--referer", &referer]).ends_with("502"));
    }
    eventually("each is logged", || proxy.log().matches("status=502").count() == 4);
    let log = proxy.log();
    assert!(
        log.contains("method=POST action=moves status=502") && !log.contains(&id[..8]),
        "{log}"
    );
}
