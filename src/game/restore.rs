//! How a game that was stored becomes a game again.

use super::{Game, Mode, Round, Score, Timestamp};

/// All that a game consists of, not yet checked against each other.
pub struct Parts {
    pub version: u32,
    pub expires_at: Timestamp,
    pub mode: Mode,
    pub round: Round,
    pub round_number: u32,
    pub earlier_score: Score,
}

/// A fault that legal moves do not rule out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inconsistency {
    #[error("the computer's reply is missing")]
    NoReply,
    #[error("neither seat is held")]
    NoHost,
    #[error("it has moves and a free seat")]
    PlayedAlone,
}

impl Game {
    pub fn restore(parts: Parts) -> Result<Self, Inconsistency> {
        let Parts { version, expires_at, mode, round, round_number, earlier_score } = parts;
        let game = Self { version, expires_at, mode, round, round_number, earlier_score };
        if game.is_computers_turn() {
            Err(Inconsistency::NoReply)
        } else if game.mode.seats().is_some_and(|seats| seats.holders == [None, None]) {
            Err(Inconsistency::NoHost)
        } else if game.is_waiting() && !game.round.moves().is_empty() {
            Err(Inconsistency::PlayedAlone)
        } else {
            Ok(game)
        }
    }
}
