//! The engine's networks in floating point, with their losses and gradients.

use std::array;

use rand::RngExt;
use tictactoe::internals::model::{Feature, Head, LANES, Role, UNIT};

use crate::{
    Dice,
    samples::{Choice, Input, MoveRows, Outlook, sigmoid},
};

/// Sums beyond this are drawn back, since those of the engine overflow at 64.
const MAX_LANE: f32 = 8.0;

type Row = [f32; LANES];

pub struct Network(Vec<Row>);

impl Network {
    pub fn zero() -> Self {
        Self(vec![[0.0; LANES]; Feature::ROWS])
    }

    pub fn random(spread: f32, dice: &mut Dice) -> Self {
        let mut network = Self::zero();
        network.weights().for_each(|weight| *weight = dice.random_range(-spread..spread));
        // Every lane starts above zero, since one that never is can learn nothing.
        for head in [Head::Value, Head::Policy] {
            network.0[Feature::Always.row(head, Role::Mover)] = [0.5; LANES];
        }
        network
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.as_flattened_mut().iter_mut()
    }

    /// The rows in the engine's units.
    #[expect(clippy::cast_possible_truncation, reason = "weights are far smaller than 64")]
    pub fn rounded(&self) -> impl Iterator<Item = [i16; LANES]> {
        self.0.iter().map(|row| row.map(|weight| (weight * f32::from(UNIT)).round() as i16))
    }

    /// The cross-entropy between the mover's chances and the network's guess at them.
    pub fn judge_outlook(&self, outlook: &Outlook, gradient: &mut Self) -> f32 {
        let sum = self.sum([0.0; LANES], &outlook.inputs);
        let guess = sigmoid(output(sum)).clamp(1e-6, 1.0 - 1e-6);
        gradient.add(slopes(sum, guess - outlook.chances), &outlook.inputs);
        -outlook.chances * guess.ln() - (1.0 - outlook.chances) * (1.0 - guess).ln()
    }

    /// How surprised the network is at the chosen move, by a softmax over all the moves.
    pub fn judge_choice(&self, choice: &Choice, gradient: &mut Self) -> f32 {
        let once = |rows: &MoveRows| rows.map(|row| (row, 1));
        let shared = self.sum([0.0; LANES], &choice.shared);
        let sums: Vec<Row> =
            choice.moves.iter().map(|rows| self.sum(shared, &once(rows))).collect();
        let odds: Vec<f32> = sums.iter().map(|&sum| output(sum).exp()).collect();
        let total: f32 = odds.iter().sum();
        let mut shared_slopes: Row = [0.0; LANES];
        for (number, rows) in choice.moves.iter().enumerate() {
            let slopes = slopes(sums[number], odds[number] / total - f32::from(number == 0));
            gradient.add(slopes, &once(rows));
            shared_slopes = plus(shared_slopes, slopes, 1);
        }
        gradient.add(shared_slopes, &choice.shared);
        -(odds[0] / total).ln()
    }

    fn sum(&self, start: Row, inputs: &[Input]) -> Row {
        inputs.iter().fold(start, |sum, &(row, times)| plus(sum, self.0[usize::from(row)], times))
    }

    fn add(&mut self, slopes: Row, inputs: &[Input]) {
        for &(row, times) in inputs {
            let row = &mut self.0[usize::from(row)];
            *row = plus(*row, slopes, times);
        }
    }
}

fn plus(sum: Row, row: Row, times: u16) -> Row {
    array::from_fn(|lane| sum[lane] + row[lane] * f32::from(times))
}

fn sign(lane: usize) -> f32 {
    if lane < LANES / 2 { 1.0 } else { -1.0 }
}

fn output(sum: Row) -> f32 {
    (0..LANES).map(|lane| sign(lane) * sum[lane].max(0.0)).sum()
}

/// How the loss changes with each lane of a sum, given how it changes with the output.
fn slopes(sum: Row, error: f32) -> Row {
    array::from_fn(|lane| {
        let excess = sum[lane] - sum[lane].clamp(-MAX_LANE, MAX_LANE);
        0.01 * excess + if sum[lane] > 0.0 { sign(lane) * error } else { 0.0 }
    })
}
