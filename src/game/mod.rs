//! One game: who plays it, its rounds, its score, and every way that it can change.

mod action;
mod ending;
mod footprint;
mod history;
mod id;
mod mode;
mod move_clock;
mod name;
mod offers;
mod outage;
mod pending;
mod players;
mod presence;
mod refusal;
mod restore;
mod revision;
mod round;
mod score;
mod seats;
mod setup;
mod status;
mod time;
mod transitions;

pub use action::{Action, NumberOrName, RequestedCell};
pub use ending::{Ending, RoundResult, Stoppage};
pub use history::{ArchivedRound, History, NumberedRound};
pub use id::GameId;
pub use mode::{Computer, Mode, ModeKind};
pub use move_clock::Clock;
pub use name::Name;
pub use offers::{Offer, Offering, Offers};
pub use outage::Outage;
pub use pending::Pending;
pub use players::Players;
pub use refusal::{Axis, Choice, Refusal};
pub use restore::{Inconsistency, UncheckedGame};
pub use revision::{Incarnation, Revision};
pub use round::Round;
pub use score::Score;
pub use seats::{Seats, Token, TokenError, TokenHash};
pub use setup::{Setup, SetupError, TurnOrder};
pub use status::Status;
pub use time::{Millis, Moment, Timestamp};

use crate::{
    engine::{self, Seed},
    rules::{Cell, Position},
};

/// All that cannot be derived. The board, the turn and the status follow from the round's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    version: u32,
    incarnation: Option<Incarnation>,
    expires_at: Timestamp,
    mode: Mode,
    round: Round,
    /// In the current round. It fills a gap here, and would make `Round` eight bytes larger.
    undos: u32,
    history: History,
}

// The memory store holds one of these for each game, so growth here is growth per game.
const _: () = assert!(size_of::<Game>() <= 80);

impl Game {
    pub fn new(mode: Mode, round: Round, moment: Moment) -> Self {
        let mut game = Self {
            version: 1,
            incarnation: None,
            expires_at: moment.now,
            mode,
            round,
            undos: 0,
            history: History::default(),
        };
        game.reset_times(moment);
        game
    }

    #[must_use]
    pub fn with_incarnation(self, incarnation: Incarnation) -> Self {
        Self { incarnation: Some(incarnation), ..self }
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn incarnation(&self) -> Option<Incarnation> {
        self.incarnation
    }

    pub fn revision(&self) -> Revision {
        Revision { version: self.version, incarnation: self.incarnation }
    }

    /// Whether a change that is meant for `revision` may be applied. A client that names only a
    /// version means whichever game has the id. A version that only gave time back outdates nobody.
    pub fn accepts_change_for(&self, revision: Revision) -> bool {
        let extensions = self.round.clock().map_or(0, |clock| clock.extensions);
        (self.version.saturating_sub(extensions)..=self.version).contains(&revision.version)
            && (revision.incarnation.is_none() || revision.incarnation == self.incarnation)
    }

    /// Of two games with one id: whether they are states of the same game.
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.incarnation == other.incarnation
    }

    pub fn expires_at(&self) -> Timestamp {
        self.expires_at
    }

    pub fn is_expired(&self, now: Timestamp) -> bool {
        now >= self.expires_at
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn round_number(&self) -> u32 {
        self.history.round_count().saturating_add(1)
    }

    pub fn undos(&self) -> u32 {
        self.undos
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether an online game still has a free seat.
    pub fn is_waiting(&self) -> bool {
        self.mode.seats().is_some_and(|seats| seats.free().is_some())
    }

    pub fn status(&self) -> Status {
        self.position_and_status().1
    }

    /// Both from one replay of the moves.
    pub fn position_and_status(&self) -> (Position, Status) {
        let position = self.round.position();
        let status = match self.round.ending_at(&position) {
            Some(ending) => Status::Ended(ending),
            None if self.is_waiting() => Status::Waiting,
            None => Status::ToMove(self.round.next_mark()),
        };
        (position, status)
    }

    /// The ending that this state of the game adds to the count of finished rounds, where it
    /// replaces `old`. A round counts once, however often an undo reopens it.
    pub fn new_ending(&self, old: Option<&Self>) -> Option<Ending> {
        let ending = self.round.played_ending()?;
        let had_ended = old.is_some_and(|old| {
            old.round_number() == self.round_number() && old.round.ending().is_some()
        });
        if had_ended || self.round.was_reopened() { None } else { Some(ending) }
    }

    /// The last move, if the computer made it. It made none of those that came with the create.
    pub fn computer_move(&self) -> Option<Cell> {
        let person = self.mode.computer()?.player;
        if self.round.next_mark() == person {
            self.round.played_moves().last().copied()
        } else {
            None
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.mode.computer().is_some_and(|computer| self.round.next_mark() != computer.player)
            && self.round.ending().is_none()
    }

    pub fn reply_needs_search(&self) -> bool {
        let Some(computer) = self.mode.computer() else { return false };
        engine::move_needs_search(self.round.shape(), computer.difficulty)
            && self.is_computers_turn()
    }

    /// The game once the computer has had its turn, if it has one.
    #[must_use]
    pub fn with_reply(mut self, moment: Moment) -> Self {
        let Some(computer) = self.mode.computer() else { return self };
        if self.round.next_mark() == computer.player || self.round.stoppage().is_some() {
            return self;
        }
        let position = self.round.position();
        if let Some(cell) = engine::choose_move(&position, computer.difficulty, self.seed()) {
            self.round.play_at(&position, cell).expect("the engine chooses among the legal moves");
            if self.round.clock().is_some() {
                self.reset_times(moment);
            }
        }
        self
    }

    pub fn seed(&self) -> Seed {
        let game = self.mode.computer().map_or(0, |computer| computer.seed);
        Seed { game, round: self.round_number() }
    }
}

#[cfg(test)]
mod tests;
