//! A server under measurement, and what `/proc` knows of it.

use std::{
    env,
    fs::{self, File},
    net::{TcpListener, TcpStream},
    process::{Child, Command},
    thread,
    time::Duration,
};

use tempfile::TempDir;

use crate::floor;

const BINARY: &str = env!("CARGO_BIN_EXE_tictactoe");

/// High enough never to refuse, so that the limiters do their work on every request.
const LIMITS: [(&str, &str); 5] = [
    ("TICTACTOE_RATE_LIMIT", "10000000"),
    ("TICTACTOE_CREATE_LIMIT", "60000000"),
    ("TICTACTOE_STREAM_LIMIT", "10000"),
    ("TICTACTOE_CONNECTION_LIMIT", "0"),
    ("TICTACTOE_MAX_GAMES", "10000000"),
];

pub struct Server {
    process: Child,
    log: File,
    pub port: u16,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(BINARY, |_| flags.iter().map(|&flag| flag.into()).collect())
    }

    pub fn with_default_limits(flags: &[&str]) -> Self {
        Self::spawn_with(BINARY, &[], |_| flags.iter().map(|&flag| flag.into()).collect())
    }

    pub fn floor() -> Self {
        Self::spawn(env::current_exe().unwrap().to_str().unwrap(), |_| vec![floor::ARGUMENT.into()])
    }

    pub fn spawn(program: &str, arguments: impl FnOnce(u16) -> Vec<String>) -> Self {
        Self::spawn_with(program, &LIMITS, arguments)
    }

    /// Runs a program on core 0 with its log going to a file, and waits until it listens.
    fn spawn_with(
        program: &str,
        variables: &[(&str, &str)],
        arguments: impl FnOnce(u16) -> Vec<String>,
    ) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let log = tempfile::tempfile().unwrap();
        let mut process = Command::new("taskset")
            .args(["--cpu-list", "0", program])
            .args(arguments(port))
            .env("PORT", port.to_string())
            .envs(variables.iter().copied())
            .stdout(log.try_clone().unwrap())
            .spawn()
            .unwrap();
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(process.try_wait().unwrap().is_none(), "{program} did not start");
            thread::sleep(Duration::from_micros(200));
        }
        Self { process, log, port }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Under load the log grows by half a gigabyte a minute.
    pub fn discard_log(&self) {
        self.log.set_len(0).unwrap();
    }

    /// User and system time together, over all threads.
    pub fn cpu_time(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap();
        let stats = threads.flat_map(|thread| fs::read_to_string(thread?.path().join("schedstat")));
        stats.map(|stat| Duration::from_nanos(number_after(&stat, ""))).sum()
    }

    pub fn resident_bytes(&self) -> f64 {
        self.bytes_of("VmRSS:")
    }

    pub fn peak_resident_bytes(&self) -> f64 {
        self.bytes_of("VmHWM:")
    }

    fn bytes_of(&self, label: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        number_after(&status, label) as f64 * 1024.0
    }

    pub fn live_games(&self) -> u64 {
        let page =
            ureq::get(self.url("/metrics")).call().unwrap().body_mut().read_to_string().unwrap();
        number_after(&page, "\ntictactoe_live_games")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// A place for a SQLite file, and a Redis that keeps nothing on disk.
pub struct DurableStores {
    folder: TempDir,
    pub redis: Server,
}

impl DurableStores {
    pub fn start() -> Self {
        // Beside the build, because the usual temporary folder may be in memory.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let redis = Server::spawn("redis-server", |port| {
            ["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""]
                .map(String::from)
                .into()
        });
        Self { folder, redis }
    }

    /// Each one's name, and its value for `--store`.
    pub fn settings(&self) -> [(&'static str, String); 2] {
        [
            ("SQLite", format!("sqlite:{}/games.db", self.folder.path().display())),
            ("Redis", format!("redis://127.0.0.1:{}", self.redis.port)),
        ]
    }
}

pub fn number_after(text: &str, label: &str) -> u64 {
    text.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}
