//! One game: who plays it, its rounds, its score, and every way that it can change.

mod action;
mod id;
mod mode;
mod round;
mod score;
mod seats;
mod time;
mod transitions;

pub use action::{Action, Refusal, Target};
pub use id::GameId;
pub use mode::{Computer, Mode, PlayerResult};
pub use round::{Ending, Round};
pub use score::Score;
pub use seats::{Seats, Token, TokenError, TokenHash};
pub use time::Timestamp;

use crate::{
    engine::{self, Difficulty, Seed},
    rules::{Cell, Mark, Position, Shape},
};

/// All that cannot be derived. The board, the turn and the status follow from the round's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub version: u32,
    pub expires_at: Timestamp,
    pub mode: Mode,
    pub round: Round,
    pub round_number: u32,
    /// The score before this round, so that an undo has nothing to take out of it.
    pub earlier_score: Score,
}

// The memory store holds one of these for each game, so growth here is growth per game.
const _: () = assert!(size_of::<Game>() <= 72);

/// What follows from a game's moves.
pub struct Standing {
    pub position: Position,
    /// `None` while a seat is free, and once the round has ended.
    pub turn: Option<Mark>,
    pub ending: Option<Ending>,
    /// The finished rounds, this one included.
    pub score: Score,
}

/// What a new game is to be.
pub struct Setup {
    pub mode: Mode,
    pub shape: Shape,
    pub first: Mark,
}

impl Game {
    pub fn new(Setup { mode, shape, first }: Setup, expires_at: Timestamp) -> Self {
        Self {
            version: 1,
            expires_at,
            mode,
            round: Round::new(shape, first),
            round_number: 1,
            earlier_score: Score::default(),
        }
    }

    pub fn is_expired(&self, now: Timestamp) -> bool {
        now >= self.expires_at
    }

    /// Whether an online game still has a free seat.
    pub fn is_waiting(&self) -> bool {
        self.mode.seats().is_some_and(|seats| seats.free().is_some())
    }

    pub fn standing(&self) -> Standing {
        let position = self.round.position();
        let ending = self.round.ending_on(&position);
        let turn = position.turn().filter(|_| ending.is_none() && !self.is_waiting());
        Standing { position, turn, ending, score: self.earlier_score.with(ending) }
    }

    /// The last move, if the computer made it.
    pub fn computer_move(&self) -> Option<Cell> {
        let (mark, cell) = self.round.last_move()?;
        (mark != self.mode.computer()?.player).then_some(cell)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.mode.computer().is_some_and(|computer| self.round.next_mark() != computer.player)
            && self.round.ending().is_none()
    }

    /// Plays the computer's move, if it is the computer's turn. This may search.
    pub fn let_computer_move(&mut self) {
        if let Some(computer) = self.mode.computer()
            && self.round.next_mark() != computer.player
            && let Some(position) = self.round.position_in_play()
            && let Some(cell) = engine::choose_move(&position, computer.difficulty, self.seed())
        {
            self.round.play(cell).expect("the engine chooses among the legal moves");
        }
    }

    /// The expert's view of the position, for the side to move. This may search.
    pub fn hints(&self) -> Option<engine::Analysis> {
        let Standing { position, turn, .. } = self.standing();
        turn.and_then(|_| engine::analyse(&position, Difficulty::Expert, self.seed()))
    }

    fn seed(&self) -> Seed {
        let game = self.mode.computer().map_or(0, |computer| computer.seed);
        Seed { game, round: self.round_number }
    }
}
