//! The count of finished rounds.

use super::Service;
use crate::{
    game::{Game, RoundResult},
    metrics::Counter,
    rules::Mark,
};

impl Service {
    /// The counter that is to go up if `new` is stored in place of `old`, where that ends a round.
    pub(super) fn counter_of_ending(&self, old: Option<&Game>, new: &Game) -> Option<Counter> {
        let ending = new.new_ending(old)?;
        let result = match new.mode().computer() {
            Some(computer) => match ending.result_for(computer.player) {
                RoundResult::Win => "win",
                RoundResult::Lose => "lose",
                RoundResult::Draw => "draw",
            },
            None => match ending.winner() {
                Some(Mark::X) => "x_won",
                Some(Mark::O) => "o_won",
                None => "draw",
            },
        };
        Some(self.metrics.finished_rounds(new.mode().kind().into(), result))
    }
}
