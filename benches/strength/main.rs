//! How well the engine plays, and how long it takes.
//!
//! `cargo bench --bench strength -- PART`, where docs/strength.md lists the parts. `SEEDS` is a
//! range such as `0..20`, and each seed is an opening.

mod baseline;
mod calibration;
mod hints;
mod matches;
mod piskvork;
mod puzzles;
mod reviews;
mod timing;
mod wins;

use std::{env, error::Error, fs, ops::Range};

use matches::Player::{Beginner, Checked, Computer, DepthTwo, Piskvork};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};
use tictactoe::internals::{
    Difficulty, Evaluation, Mark, Position, Rules, Seed, score,
    search::{Effort, Findings, Search},
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).filter(|each| each != "--bench").collect();
    run(&arguments.iter().map(String::as_str).collect::<Vec<&str>>())
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let expert = Computer(Difficulty::Expert);
    match *arguments {
        [] => {
            for part in ["baseline", "ladder", "puzzles", "slowest"] {
                run(&[part])?;
            }
        }
        ["baseline"] => matches::play([expert, DepthTwo], 0..20)?,
        ["ladder"] => {
            for &[weaker, stronger] in Difficulty::ALL.array_windows() {
                matches::play([Computer(stronger), Computer(weaker)], 0..20)?;
                matches::play([Beginner, Computer(weaker)], 0..50)?;
            }
        }
        ["checked", seeds, nodes] => {
            matches::play([Checked(nodes.parse()?), expert], range(seeds)?)?;
        }
        ["puzzles"] => puzzles::solve(0..400),
        ["puzzles", seeds] => puzzles::solve(range(seeds)?),
        ["slowest"] => timing::find_slowest(&timing::SIZES),
        ["slowest", rows, cols] => timing::find_slowest(&[(rows.parse()?, cols.parse()?)]),
        ["solved"] => timing::find_slowest_opening(),
        ["calibration", seeds] => calibration::measure(range(seeds)?),
        ["hints", first, count] => hints::check(first.parse()?.., count.parse()?),
        ["hint-time", first, count] => hints::time(first.parse()?.., count.parse()?),
        ["wins", seeds] => wins::follow(range(seeds)?),
        ["losses", seeds] => reviews::check(range(seeds)?.map(reviews::loss_to_expert)),
        ["reviews", path] => reviews::check(fs::read_to_string(path)?.lines().map(reviews::read)),
        ["piskvork", seeds, path, ref settings @ ..] => {
            matches::play([expert, Piskvork(path, settings)], range(seeds)?)?;
        }
        _ => Err("docs/strength.md lists the parts")?,
    }
    Ok(())
}

fn range(text: &str) -> Result<Range<u32>, Box<dyn Error>> {
    let (first, end) = text.split_once("..").ok_or("seeds are a range, such as 0..20")?;
    Ok(first.parse()?..end.parse()?)
}

/// The empty board of the matches and puzzles.
fn gomoku() -> Position {
    Position::empty(Rules::new(15, 15, 5).expect("valid rules"), Mark::X)
}

/// The expert's best move and its estimate, unless the game is over.
fn experts_view(position: &Position, seed: Seed) -> Option<(Evaluation, f64)> {
    let mover = position.turn()?;
    let found = Search::new(Effort::EXPERT).analyse(position, mover, &mut seed.dice(position));
    let verdict = found.evaluations.iter().map(|each| each.verdict).max()?;
    Some((found.evaluations[0], score::estimate(mover, verdict, found.score)))
}

/// The expert's search with another budget.
fn search(position: &Position, nodes: u32) -> Findings {
    let mover = position.turn().expect("the game is on");
    let effort = Effort { nodes, ..Effort::EXPERT };
    Search::new(effort).run(position, mover, &[], nodes, &mut Dice::seed_from_u64(0))
}
