//! The most memory that the server takes, when games are played until its default store refuses.

use serde_json::{Value, json};

use crate::{
    connection::{Connection, Response, post},
    rounds::quiet_moves,
    server::Server,
    streams::{STREAMS, watch},
};

/// What docs/deploying.md tells an operator to allow.
const ALLOWED_MEGABYTES: f64 = 256.0;
const DEFAULT_MAX_GAMES: &str = "250000";
const KEPT_ROUNDS: usize = 20;
/// How many games are played in one pipeline.
const BATCH: usize = 50;
const GUEST_TOKEN: &str = "0123456789abcdef0123456789abcdef0123456789abcdef";

struct Game {
    path: String,
    /// Only in an online game.
    host_token: Option<String>,
}

pub fn run() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let long_round: Vec<usize> = quiet_moves().collect();
    let online = json!({
        "mode": "online", "name": longest_name(), "move_seconds": 3600,
        "rows": 15, "board": format!("XO{}", ".".repeat(223)),
    });
    let peaks = [
        measure("15×15 online, with the longest names, a clock and a board", &online, 0),
        measure(
            "15×15 of 224 moves",
            &json!({"mode": "local", "rows": 15, "moves": long_round}),
            0,
        ),
        measure("3×3, all created before any plays on", &json!({}), 0),
        measure("3×3, each with 20 rounds before the next is created", &json!({}), KEPT_ROUNDS),
    ];
    let worst = peaks.into_iter().fold(0.0, f64::max);
    let verdict = if worst <= ALLOWED_MEGABYTES { "within" } else { "OVER" };
    println!("  the worst: {worst:.0} MB, which is {verdict} the {ALLOWED_MEGABYTES} allowed");
}

/// Creates games until that is refused, and then plays rounds in all of them until that is too.
/// Answers the peak in megabytes, with as many streams open as the server allows.
fn measure(name: &str, options: &Value, rounds_at_once: usize) -> f64 {
    let server = Server::start(&["--max-games", DEFAULT_MAX_GAMES]);
    let mut connection = Connection::to(&server);
    let mut games: Vec<Game> = Vec::new();
    let mut rounds: usize = 0;
    while let batch = create(&mut connection, options)
        && !batch.is_empty()
    {
        rounds += (0..rounds_at_once).map(|_| play_on(&mut connection, &batch)).sum::<usize>();
        games.extend(batch);
        server.discard_log();
    }
    // The newest come first, since a game that has all the rounds that it keeps grows no more.
    let batches = games.chunks(BATCH).rev().cycle().take(games.len().div_ceil(BATCH) * KEPT_ROUNDS);
    let mut is_full = false;
    for batch in batches {
        let started = play_on(&mut connection, batch);
        rounds += started;
        server.discard_log();
        is_full = started < batch.len();
        if is_full {
            break;
        }
    }
    let of_games = server.peak_resident_bytes() / 1e6;
    let _streams: Vec<_> = games[..STREAMS].iter().map(|game| watch(&server, &game.path)).collect();
    let with_streams = server.peak_resident_bytes() / 1e6;
    println!(
        "  {name}: {} games and {rounds} further rounds{}: {of_games:.0} MB, and {with_streams:.0} \
         with {STREAMS} streams",
        games.len(),
        if is_full { "" } else { ", of which none was refused" },
    );
    with_streams
}

fn longest_name() -> String {
    "😀".repeat(40)
}

/// As many of a batch as the server takes. Online, both seats are taken and both players are there.
fn create(connection: &mut Connection<'_>, options: &Value) -> Vec<Game> {
    let requests = vec![post("/v1/games", &options.to_string()); BATCH];
    let game_in = |response: &Response| Game {
        path: response.game(),
        host_token: response.text().split_once(r#""token":""#).map(|(_, rest)| rest[..48].into()),
    };
    let games: Vec<Game> = accepted(connection, &requests).iter().map(game_in).collect();

    let guest = json!({"name": longest_name()}).to_string();
    let mut requests: Vec<String> = Vec::new();
    for game in &games {
        if let Some(host_token) = &game.host_token {
            requests.push(game.request("join", GUEST_TOKEN, &guest));
            requests.extend([host_token, GUEST_TOKEN].map(|it| game.request("presence", it, "")));
        }
    }
    assert_eq!(accepted(connection, &requests).len(), requests.len());
    games
}

/// Ends each game's round, and answers how many could start another.
fn play_on(connection: &mut Connection<'_>, games: &[Game]) -> usize {
    let mut ending: Vec<String> = Vec::new();
    for game in games {
        ending.push(game.request("resign", GUEST_TOKEN, ""));
        ending.extend(game.host_token.iter().map(|token| game.request("restart", token, "")));
    }
    let starting: Vec<String> =
        games.iter().map(|game| game.request("restart", GUEST_TOKEN, "")).collect();
    // A round whose successor was refused has ended already.
    connection.ask_all(&ending);
    accepted(connection, &starting).len()
}

/// The responses that are not `at_capacity`, which is the only refusal that is expected.
fn accepted(connection: &mut Connection<'_>, requests: &[String]) -> Vec<Response> {
    let mut responses = connection.ask_all(requests);
    responses.retain(|response| {
        let is_accepted = response.status < 300;
        assert!(is_accepted || response.text().contains("at_capacity"), "{}", response.text());
        is_accepted
    });
    responses
}

impl Game {
    /// A game that is not online ignores the token.
    fn request(&self, action: &str, token: &str, body: &str) -> String {
        let authorization = format!("\r\nAuthorization: Bearer {token}\r\n");
        post(&format!("{}/{action}", self.path), body).replacen("\r\n", &authorization, 1)
    }
}
