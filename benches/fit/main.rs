//! Fits the engine's weights to its own games.
//!
//! `cargo bench --bench fit -- play SEEDS NODES >> games.txt` plays a game for each seed in a range
//! such as `0..1000`. `cargo bench --bench fit -- train games.txt` then rewrites the weights.

mod descent;
mod network;
mod record;
mod samples;
mod self_play;

use std::{env, error::Error, fs, thread};

use network::Network;
use rand::rngs::Xoshiro256PlusPlus as Dice;
use record::Game;
use tictactoe::internals::model::Feature;

const WEIGHTS: &str = "src/engine/model/weights.in";
const HEADING: &str =
    "// Written by benches/fit: a row for each feature, in the order of `Feature::row`.";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).filter(|each| each != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["play", seeds, nodes] => {
            let (first, end) =
                seeds.split_once("..").ok_or("seeds are a range, such as 0..1000")?;
            for seed in first.parse()?..end.parse()? {
                println!("{}", self_play::play(seed, nodes.parse()?));
            }
        }
        ["train", path] => {
            let text = fs::read_to_string(path)?;
            let games: Vec<Game> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
            fs::write(WEIGHTS, train(&games))?;
        }
        // A plain `cargo bench` comes here, and must not change the source.
        _ => eprintln!("fit takes `play SEEDS NODES` or `train FILE`"),
    }
    Ok(())
}

/// The weights as Rust source. The value's rows come before the policy's.
fn train(games: &[Game]) -> String {
    let (value, policy): (Network, Network) = thread::scope(|scope| {
        let value = scope.spawn(|| {
            let outlooks = games.iter().flat_map(samples::outlooks).collect();
            descent::fit("value", outlooks, 16, 0.001, Network::judge_outlook)
        });
        let choices = games.iter().flat_map(samples::choices).collect();
        let policy = descent::fit("policy", choices, 3, 0.005, Network::judge_choice);
        (value.join().expect("the fit ends"), policy)
    });
    let half = Feature::ROWS / 2;
    let rows = value.rounded().take(half).chain(policy.rounded().skip(half));
    let lines: Vec<String> = rows.map(|row| format!("    {row:?},\n")).collect();
    format!("{HEADING}\n[\n{}]\n", lines.concat())
}
