//! From a game to its record.

use std::num::NonZero;

use serde::de::IgnoredAny;

use super::{
    FORMAT,
    layout::{
        ClockRecord, ModeRecord, OfferRecord, PendingRecord, Record, RoundRecord, StoredDifficulty,
        StoredHash, StoredMark,
    },
};
use crate::{
    game::{ArchivedRound, Computer, Game, Mode, Offering, Pending, Round, Score, Seats, Stoppage},
    rules::{Cell, Mark},
};

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let round = game.round();
        let seats = game.mode().seats();
        let Score { x, o, draws } = game.history().score();
        Self {
            format: FORMAT,
            version: game.version(),
            expires_at: game.expires_at().0,
            mode: game.mode().into(),
            shape: [round.shape().rows(), round.shape().cols(), round.rules().win_length()],
            first: StoredMark(round.first()),
            moves: numbers(round.moves()),
            resigned: resigned(round.stoppage()),
            round: NonZero::<u32>::MIN.saturating_add(game.history().round_count()),
            earlier_score: [x, o, draws],
            start_board: round.start_board().map(|board| board.into_iter().map(symbol).collect()),
            names: seats
                .and_then(Seats::names)
                .map(|names| names.map(|name| name.map(String::from))),
            clock: clock(round),
            left: seats.and_then(|seats| seats.left).map(StoredMark),
            exact: round.rules().is_exact(),
            incarnation: game.incarnation().map(|incarnation| incarnation.0),
            given_moves: round.given_moves(),
            undos: game.undos(),
            reopened: round.was_reopened(),
            agreed: round.stoppage() == Some(Stoppage::Agreement),
            draw: seats.and_then(|seats| offer(seats.offers.draw)),
            takeback: seats.and_then(|seats| offer(seats.offers.takeback)),
            heard_at: seats.map_or([None; 2], |seats| seats.heard_at.map(|heard| Some(heard?.0))),
            earlier_rounds: game.history().archive().iter().map(RoundRecord::from).collect(),
        }
    }
}

impl From<&ArchivedRound> for RoundRecord {
    fn from(round: &ArchivedRound) -> Self {
        Self {
            round: round.number,
            first: StoredMark(round.first),
            moves: numbers(&round.moves),
            resigned: resigned(round.stoppage),
            timed_out: round.stoppage == Some(Stoppage::Timeout),
            agreed: round.stoppage == Some(Stoppage::Agreement),
            difficulty: round.difficulty.map(StoredDifficulty),
            given_moves: round.given_moves,
            undos: round.undos,
        }
    }
}

impl From<&Mode> for ModeRecord {
    fn from(mode: &Mode) -> Self {
        match *mode {
            Mode::Computer(Computer { player, difficulty, seed }) => Self::Computer {
                player: StoredMark(player),
                difficulty: StoredDifficulty(difficulty),
                seed,
            },
            Mode::Local => Self::Local,
            Mode::Online(ref seats) => Self::Online {
                token_hashes: seats.holders.map(|holder| holder.map(|hash| StoredHash(hash.0))),
                restart_requested_by: seats.offers.rematch.by.map(StoredMark),
            },
        }
    }
}

impl From<Pending> for PendingRecord {
    fn from(pending: Pending) -> Self {
        match pending {
            Pending::Move(cell) => Self::Move(cell.number()),
            Pending::Restart { first, difficulty } => Self::Restart {
                first: first.map(StoredMark),
                difficulty: difficulty.map(StoredDifficulty),
            },
        }
    }
}

fn clock(round: &Round) -> Option<ClockRecord> {
    let clock = round.clock()?;
    Some(ClockRecord {
        move_seconds: clock.move_seconds,
        deadline: clock.deadline.map(|deadline| deadline.0),
        timed_out: round.stoppage() == Some(Stoppage::Timeout),
        first_move_seconds: clock.first_move_seconds,
        extensions: clock.extensions,
        pending: clock.pending.map(PendingRecord::from),
        _hold: IgnoredAny,
    })
}

fn offer(offering: Offering) -> Option<OfferRecord> {
    let record = OfferRecord { by: offering.by.map(StoredMark), spent: offering.is_spent };
    (offering != Offering::default()).then_some(record)
}

fn resigned(stoppage: Option<Stoppage>) -> Option<StoredMark> {
    match stoppage? {
        Stoppage::Resignation(loser) => Some(StoredMark(loser)),
        Stoppage::Timeout | Stoppage::Agreement => None,
    }
}

fn numbers(cells: &[Cell]) -> Vec<u8> {
    cells.iter().map(|cell| cell.number()).collect()
}

fn symbol(held: Option<Mark>) -> char {
    match held {
        Some(Mark::X) => 'X',
        Some(Mark::O) => 'O',
        None => '.',
    }
}
