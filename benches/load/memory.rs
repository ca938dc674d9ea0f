use crate::{
    server::Server,
    wrk::{self, Load},
};

/// Creates at least `games` games, and answers the resident bytes of each.
fn fill(server: &Server, body: &'static str, games: u64) -> f64 {
    wrk::run(server, Load::Probes, 64, 1);
    let empty = server.resident_bytes();
    for _ in (0..300).take_while(|_| server.live_games() < games) {
        wrk::run(server, Load::Creations(body), 64, 1);
    }
    (server.resident_bytes() - empty) / server.live_games() as f64
}

pub fn scale() {
    for games in [250_000, 2_500_000] {
        let bytes = |body| fill(&Server::start(&["--max-games", &games.to_string()]), body, games);
        let (computer, online) = (bytes(r#"{"first":"O"}"#), bytes(r#"{"mode":"online"}"#));
        println!(
            "  {games} games: {computer:.0} bytes each against the computer, {online:.0} online"
        );
    }
    let servers = [250_000, 2_500_000].map(|games| {
        let server = Server::start(&[]);
        fill(&server, "{}", games);
        server
    });
    let [small, large] = wrk::interleaved(15, |side| wrk::run(&servers[side], Load::Games, 64, 1));
    println!("  from 250000 games: {small}\n  from 2500000 games: {large}");
    println!("  ratio of throughput: {:.2}", large.requests_a_second / small.requests_a_second);
}

/// One connection probes while sweeps pass over 2,500,000 live games and then remove them all.
pub fn sweep() {
    let server = Server::start(&["--game-ttl", "60s"]);
    fill(&server, "{}", 2_500_000);
    let during = wrk::run(&server, Load::Probes, 1, 90);
    assert_eq!(server.live_games(), 0);
    let floor = wrk::run(&Server::floor(), Load::Probes, 1, 90);
    println!(
        "  longest wait {:.2} ms; the floor's, with nothing to sweep, {:.2} ms",
        during.max_millis, floor.max_millis
    );
}

pub fn soak() {
    let server = Server::start(&["--game-ttl", "10s"]);
    for half_minutes in 1..=10 {
        wrk::run(&server, Load::Games, 64, 30);
        let (megabytes, games) = (server.resident_bytes() / 1e6, server.live_games());
        println!("  {:>3} s: {megabytes:.1} MB, {games} games", half_minutes * 30);
    }
}
