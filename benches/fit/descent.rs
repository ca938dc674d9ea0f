//! Gradient descent by Adam, with weight decay.

use rand::{SeedableRng, seq::SliceRandom};

use crate::{Dice, network::Network};

const BATCH: usize = 128;
const DECAY: f32 = 0.01;
/// The rate rises over this many steps, since early ones are taken with little to go on.
const WARM_UP: f32 = 400.0;

/// Gives a network's loss on one sample, and adds its gradient to the last argument.
type Judge<T> = fn(&Network, &T, &mut Network) -> f32;

/// Fits a network to all but the last twentieth of the samples, and reports its loss on those.
#[expect(clippy::cast_precision_loss, reason = "the counts need not be exact")]
pub fn fit<T>(
    name: &str,
    mut samples: Vec<T>,
    epochs: usize,
    top_rate: f32,
    judge: Judge<T>,
) -> Network {
    let mut dice = Dice::seed_from_u64(0);
    let held_out: Vec<T> = samples.split_off(samples.len() * 19 / 20);
    let mut network = Network::random(4.0 * top_rate, &mut dice);
    let (mut means, mut variances) = (Network::zero(), Network::zero());
    let steps = (epochs * samples.len().div_ceil(BATCH)) as f32;
    let mut step: f32 = 0.0;
    for _ in 0..epochs {
        samples.shuffle(&mut dice);
        for batch in samples.chunks(BATCH) {
            let mut gradient = Network::zero();
            for sample in batch {
                judge(&network, sample, &mut gradient);
            }
            step += 1.0;
            let rate = top_rate * (step / WARM_UP).min(1.0) * (1.0 - step / steps);
            let moments = means.weights().zip(variances.weights());
            for ((weight, &mut slope), (mean, variance)) in
                network.weights().zip(gradient.weights()).zip(moments)
            {
                // The small terms keep unused weights away from zero divisors and slow subnormals.
                *mean += 0.1 * (slope + 1e-12 - *mean);
                *variance += 0.005 * (slope * slope + 1e-6 - *variance);
                *weight -= rate * (*mean / variance.sqrt() + DECAY * *weight);
            }
        }
    }
    let mut unused = Network::zero();
    let loss: f32 = held_out.iter().map(|sample| judge(&network, sample, &mut unused)).sum();
    eprintln!(
        "{name}: {} samples, held-out loss {:.4}",
        samples.len(),
        loss / held_out.len() as f32
    );
    network
}
