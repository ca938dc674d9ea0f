//! Counts the rounds that end, as the store tells of them.

use std::sync::Arc;

use crate::{
    game::{Ending, Game, GameId, RoundResult},
    metrics::Metrics,
    rules::Mark,
    store::Witness,
};

pub struct Tally(pub Arc<Metrics>);

impl Witness for Tally {
    fn note_write(&self, id: GameId, old: Option<&Game>, new: &Game) {
        let Some(ending) = new.new_ending(old) else { return };
        let mode: &'static str = new.mode().kind().into();
        self.0.count_finished_round(mode, result(new, ending), ending.into());
        if let Ending::Timeout { winner } = ending {
            let (round, loser) = (new.round_number(), !winner);
            tracing::info!(game = ?id, mode, round, %loser, "a round was lost on time");
        }
    }
}

fn result(game: &Game, ending: Ending) -> &'static str {
    match game.mode().computer() {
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
    }
}
