use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    ops::Deref,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    thread,
};

use rustix::process::{Pid, Signal, kill_process};

use super::{Client, eventually};

/// A running `tictactoe`, which is killed when this is dropped. It derefs to a client of it.
pub struct Server {
    process: Process,
    client: Client,
    log: Arc<Mutex<String>>,
}

pub struct Process(pub Child);

/// The binary with these arguments, on a free port and deaf to the environment.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe"));
    command.args(arguments).env_clear().env("PORT", "0").env("TICTACTOE_WORKERS", "2");
    command
}

/// The one line with which the binary refuses to start.
#[track_caller]
pub fn refusal(command: &mut Command) -> String {
    let mut process =
        Process(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    assert!(!process.wait().success());
    let message = std::io::read_to_string(process.0.stderr.take().unwrap()).unwrap();
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

pub fn address_in(greeting: &str) -> SocketAddr {
    greeting.split("http://").nth(1).unwrap().split([' ', '"']).next().unwrap().parse().unwrap()
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        Self::spawn(&mut command(arguments))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines =
            BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let log = Arc::<Mutex<String>>::default();
        let shared = Arc::clone(&log);
        let keep = move |line: &str| shared.lock().unwrap().extend([line, "\n"]);

        let greeting =
            lines.by_ref().inspect(|line| keep(line)).find(|line| line.contains("listening on"));
        let greeting = greeting.expect("the server ended before it listened");
        thread::spawn(move || lines.for_each(|line| keep(&line)));
        Self { process, client: Client::new(address_in(&greeting)), log }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process.0)
    }

    pub fn signal(&self, signal: Signal) {
        self.process.signal(signal);
    }

    pub fn wait(mut self) -> ExitStatus {
        self.process.wait()
    }

    pub fn stop(self) {
        self.signal(Signal::TERM);
        assert_eq!(self.wait().code(), Some(0));
    }

    /// The whole log, once `text` has appeared in it.
    #[track_caller]
    pub fn log_with(&self, text: &str) -> String {
        eventually(&format!("the log has {text}"), || self.log.lock().unwrap().contains(text));
        self.log.lock().unwrap().clone()
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        eventually("the process ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}
