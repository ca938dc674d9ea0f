//! How a game that was stored becomes a game again.

use super::{Game, History, Incarnation, Mode, Moment, Round, Timestamp};

/// All that a game consists of, not yet checked against each other.
pub struct UncheckedGame {
    pub version: u32,
    pub incarnation: Option<Incarnation>,
    pub expires_at: Timestamp,
    pub mode: Mode,
    pub round: Round,
    pub undos: u32,
    pub history: History,
}

/// A fault that the legal moves of the current round do not rule out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inconsistency {
    #[error("the computer's reply is missing")]
    NoReply,
    #[error("neither seat is held")]
    NoHost,
    #[error("its clock runs while nobody is to move")]
    IdleClock,
    #[error("its pending change is not one that the computer has to reply to")]
    IllegalPending,
    #[error("one of its earlier rounds is not a legal, finished round")]
    IllegalHistory,
}

impl UncheckedGame {
    pub fn check(self) -> Result<Game, Inconsistency> {
        let Self { version, incarnation, expires_at, mode, round, undos, history } = self;
        let game = Game { version, incarnation, expires_at, mode, round, undos, history };
        if game.is_computers_turn() {
            Err(Inconsistency::NoReply)
        } else if game.mode.seats().is_some_and(|seats| seats.holders == [None, None]) {
            Err(Inconsistency::NoHost)
        } else if game.deadline().is_some() && game.status().turn().is_none() {
            Err(Inconsistency::IdleClock)
        } else if game.pending().is_some() && !awaits_reply(&game) {
            Err(Inconsistency::IllegalPending)
        } else {
            Ok(game)
        }
    }
}

fn awaits_reply(game: &Game) -> bool {
    let any_moment = Moment { now: game.expires_at, ttl_seconds: 0 };
    game.deadline().is_some()
        && game.after_pending(any_moment).is_some_and(|next| next.is_computers_turn())
}
