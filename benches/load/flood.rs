//! How long a player's moves take while another address does the worst that its limits allow.
//!
//! The server has its default limits and one worker. The player's moves need no search: `class` times
//! those that do.

use std::{
    io::{ErrorKind, Read, Write},
    net::{Ipv4Addr, TcpStream},
    thread,
    time::{Duration, Instant},
};

use crate::{
    connection::{Connection, connect, get, post},
    hostile::READERS,
    median, percentile,
    readers::heavy_requests,
    server::Server,
};

const FLOODER: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
/// The defaults of `--connection-limit` and `--stream-limit`.
const CONNECTIONS: usize = 1200;
const STREAMS: usize = 1000;
const DURATION: Duration = Duration::from_secs(4);
const MOST_MILLIS: f64 = 100.0;

/// How many connections send a text, again and again, without waiting for responses.
type Flood = Vec<(usize, String)>;

pub fn run() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let mut worst: f64 = 0.0;
    let mut report = |name: &str, flags: &[&str], plan: &dyn Fn(&mut Connection<'_>) -> Flood| {
        worst = worst.max(measure(name, &Server::with_default_limits(flags), plan));
    };
    report("no flood", &[], &|_| Vec::new());
    report("one pipeline of probes", &[], &|_| vec![(1, get("/healthz").repeat(500))]);
    report("pipelines of probes", &[], &|_| vec![(CONNECTIONS, get("/healthz").repeat(100))]);
    report("the slowest inputs of every reader", &[], &slowest_inputs);
    report("the slowest boards", &[], &|_| vec![(CONNECTIONS, slowest_board())]);
    report("the same through a trusted proxy", &["--trusted-proxy", "127.0.0.2"], &|_| {
        vec![(CONNECTIONS, slowest_board().replace("Host:", "X-Forwarded-For: 192.0.2.1\r\nHost:"))]
    });
    report("long games, tiny chunks and large files", &[], &|setup| {
        share(heavy_requests(setup).into_iter().map(|(_, request)| request))
    });
    report("searches", &[], &|_| {
        let body = |cell| format!(r#"{{"rows":15,"moves":[112,113,{cell}]}}"#);
        share((0..100).map(|cell| post("/v1/analysis", &body(cell))))
    });
    report("large files", &[], &|_| vec![(CONNECTIONS, get("/docs/swagger-ui-bundle.js"))]);
    report("moves in a game that it watches", &[], &|setup| watched_game(setup, "/events"));
    report("the same with long polls", &[], &|setup| watched_game(setup, "?after=2"));
    report("heads that never end", &[], &|_| vec![(CONNECTIONS, "a".into())]);
    report("new connections, over its limit", &[], &|_| {
        vec![(CONNECTIONS + 400, "GET /healthz HTTP/1.0\r\n\r\n".into())]
    });
    let verdict = if worst < MOST_MILLIS { "under" } else { "OVER" };
    println!("  the worst p99: {worst:.1} ms, which is {verdict} the {MOST_MILLIS} allowed");
}

fn share(requests: impl Iterator<Item = String>) -> Flood {
    let requests: Vec<String> = requests.collect();
    let each = CONNECTIONS / requests.len();
    requests.into_iter().map(|request| (each, request)).collect()
}

fn slowest_inputs(setup: &mut Connection<'_>) -> Flood {
    let game = &setup.create(r#"{"mode":"local"}"#);
    share(READERS.iter().flat_map(|it| it.seeds().filter_map(move |seed| it.request(&seed, game))))
}

fn slowest_board() -> String {
    let reader = READERS.iter().find(|reader| reader.name == "two boards as text").unwrap();
    reader.request(&reader.seeds().last().unwrap(), "").unwrap()
}

fn watched_game(setup: &mut Connection<'_>, how: &str) -> Flood {
    let game = setup.create(r#"{"mode":"local","rows":15}"#);
    let change =
        post(&format!("{game}/moves"), r#"{"cell":0}"#) + &post(&format!("{game}/undo"), "");
    vec![(STREAMS, get(&format!("{game}{how}"))), (CONNECTIONS - STREAMS, change)]
}

/// Answers the p99 in milliseconds.
fn measure(name: &str, server: &Server, plan: &dyn Fn(&mut Connection<'_>) -> Flood) -> f64 {
    let game = warmed_up_game(server);
    let flood = plan(&mut Connection::to(server));
    let senders =
        flood.iter().flat_map(|(count, text)| (0..*count).map(|_| Sender::new(server, text)));
    let mut senders: Vec<Sender<'_>> = senders.collect();
    let (cpu_before, started) = (server.cpu_time(), Instant::now());
    let millis = thread::scope(|scope| {
        let player = scope.spawn(|| play(server, &game, started + DURATION));
        let mut discarded = vec![0; 256 << 10];
        while !senders.is_empty() && started.elapsed() < DURATION {
            for sender in &mut senders {
                sender.pump(server, &mut discarded);
            }
        }
        player.join().unwrap()
    });
    let busy = server.cpu_time().saturating_sub(cpu_before).div_duration_f64(started.elapsed());
    let p99 = percentile(millis.iter().copied(), 99);
    println!(
        "  {name}: median {:.1} ms, p99 {p99:.1} ms, longest {:.1} ms, of {} moves; core {:.0}% busy",
        median(millis.iter().copied()),
        percentile(millis.iter().copied(), 100),
        millis.len(),
        busy * 100.0,
    );
    p99
}

/// The server solves 3×3 on its first move, which is no part of what is measured.
fn warmed_up_game(server: &Server) -> String {
    let mut connection = Connection::to(server);
    connection.create(r#"{"first":"O"}"#);
    connection.create("{}")
}

/// The milliseconds of each move against the computer. Every other one opens its connection first.
fn play(server: &Server, game: &str, until: Instant) -> Vec<f64> {
    let mut connection = Connection::to(server);
    let mut millis: Vec<f64> = Vec::new();
    while Instant::now() < until || millis.is_empty() {
        let started = Instant::now();
        if millis.len() % 2 == 1 {
            connection = Connection::to(server);
        }
        assert_eq!(connection.ask(&post(&format!("{game}/moves"), r#"{"cell":4}"#)).status, 200);
        millis.push(started.elapsed().as_secs_f64() * 1e3);
        assert_eq!(connection.ask(&post(&format!("{game}/undo"), "")).status, 200);
        thread::sleep(Duration::from_millis(5));
    }
    millis
}

/// One connection of a flood.
struct Sender<'a> {
    stream: TcpStream,
    text: &'a str,
    sent: usize,
}

impl<'a> Sender<'a> {
    fn new(server: &Server, text: &'a str) -> Self {
        let stream = connect(FLOODER, server);
        stream.set_nonblocking(true).unwrap();
        // Otherwise the kernel would hold megabytes for each.
        socket2::SockRef::from(&stream).set_send_buffer_size(32 << 10).unwrap();
        Self { stream, text, sent: 0 }
    }

    /// Sends and reads what it can without waiting, and connects again if the server has closed.
    fn pump(&mut self, server: &Server, discarded: &mut [u8]) {
        let written = self.stream.write(&self.text.as_bytes()[self.sent..]).unwrap_or(0);
        self.sent = (self.sent + written) % self.text.len();
        match self.stream.read(discarded) {
            Ok(1..) => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => *self = Self::new(server, self.text),
        }
    }
}
