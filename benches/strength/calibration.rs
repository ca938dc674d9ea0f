//! The estimate beside the results of `expert`'s games against itself.

use std::ops::Range;

use tictactoe::internals::{Mark, Outcome, Seed, Verdict};

use crate::{experts_view, gomoku, matches::even_opening};

/// The upper ends of the bands of the leader's estimate.
const BANDS: [f64; 5] = [0.6, 0.7, 0.8, 0.9, 1.0];
/// A game that lasts this long counts as drawn, and only its first half is sampled.
const MAX_MARKS: usize = 100;

pub fn measure(seeds: Range<u32>) {
    // For each unproved position, the leader's estimate and its share of the point.
    let mut samples: Vec<[f64; 2]> = Vec::new();
    for game in seeds {
        let mut position = gomoku().play_all(&even_opening(game)).expect("a legal opening");
        let mut estimates: Vec<f64> = Vec::new();
        while position.occupied().len() < MAX_MARKS
            && let Some((best, estimate)) = experts_view(&position, Seed { game, round: 1 })
        {
            if best.verdict == Verdict::Unknown && position.occupied().len() < MAX_MARKS / 2 {
                estimates.push(estimate);
            }
            position = position.play(best.cell).expect("a legal move");
        }
        let share = match position.outcome() {
            Some(Outcome::Win(winner)) => f64::from(winner == Mark::X),
            _ => 0.5,
        };
        let of_leader = |x: f64| if x > 0.5 { [x, share] } else { [1.0 - x, 1.0 - share] };
        samples.extend(estimates.into_iter().map(of_leader));
    }
    for top in BANDS {
        let (mut count, mut expected, mut scored): (f64, f64, f64) = (0.0, 0.0, 0.0);
        for [estimate, share] in samples.extract_if(.., |[estimate, _]| *estimate < top) {
            count += 1.0;
            expected += estimate;
            scored += share;
        }
        println!(
            "{count} positions: estimate {:.3}, scored {:.3}",
            expected / count,
            scored / count
        );
    }
}
