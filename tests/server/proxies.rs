//! The proxy blocks of docs/deploying.md, before real replicas.

use std::{
    fs,
    net::{SocketAddr, TcpStream},
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
};

use tempfile::TempDir;

use crate::support::*;

struct Proxy {
    _process: Process,
    _folder: TempDir,
    client: Client,
}

impl Proxy {
    /// `configuration` is made for a free port, and `command` is run beside it.
    fn start(command: &[&str], configuration: impl FnOnce(u16) -> String) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        fs::write(folder.path().join("proxy.conf"), configuration(port)).unwrap();
        let mut program = Command::new(command[0]);
        program.args(&command[1..]).current_dir(&folder).env("HOME", folder.path());
        let process = Process(program.stderr(Stdio::null()).spawn().expect(command[0]));
        let address = SocketAddr::from(([127, 0, 0, 1], port));
        eventually("the proxy listens", || TcpStream::connect(address).is_ok());
        Self { _process: process, _folder: folder, client: Client::new(address) }
    }

    fn nginx([first, second]: [SocketAddr; 2], prefix: &str) -> Self {
        Self::start(&["nginx", "-p", ".", "-c", "proxy.conf", "-e", "stderr"], |port| {
            let block = recipe("upstream tictactoe")
                .replace("replica-1:8080", &first.to_string())
                .replace("replica-2:8080", &second.to_string())
                .replace("location / ", &format!("location {prefix}/ "))
                .replace("listen 8080", &format!("listen 127.0.0.1:{port}"));
            let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
                .map(|kind| format!("{kind}_temp_path .;"))
                .concat();
            format!(
                "daemon off; master_process off; pid pid; events {{}} http {{ {folders} {block} }}"
            )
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

#[test]
fn the_manual_shows_the_nginx_block_of_the_compose_example() {
    assert_eq!(
        recipe("upstream tictactoe"),
        fs::read_to_string("examples/compose/nginx.conf").unwrap()
    );
}

#[test]
#[ignore = "needs nginx and curl"]
fn nginx_passes_on_games_events_and_the_true_address_and_hides_the_metrics() {
    for prefix in ["", "/ttt"] {
        let server = Server::start(&["--trusted-proxy", "127.0.0.1", "--base-path", prefix]);
        Proxy::nginx([server.address; 2], prefix).assert_serves(&server, prefix);
    }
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
    let redis = Redis::start();
    let replica = |port: u16| {
        Server::start(&["--store", &redis.url(), "--rate-limit", "0", "--port", &port.to_string()])
    };
    let mut replicas = vec![replica(free_port()), replica(free_port())];
    let proxy = Proxy::nginx([replicas[0].address, replicas[1].address], "");
    let (client, done, served) = (&proxy.client, AtomicBool::new(false), AtomicUsize::new(0));
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let game = client.local();
                for round in (2..20_000).take_while(|_| !done.load(Relaxed)) {
                    assert_has!(game.send("restart", "{}").ok(), {"round": round});
                    served.fetch_add(1, Relaxed);
                }
            });
        }
        for _ in 0..6 {
            let old = replicas.remove(0);
            let port = old.address.port();
            old.stop();
            replicas.push(replica(port));
            let before = served.load(Relaxed);
            eventually("play goes on", || served.load(Relaxed) > before + 100);
        }
        done.store(true, Relaxed);
    });
}
