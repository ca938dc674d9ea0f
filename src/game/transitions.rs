//! Every change that a person can make to a game.

use super::{
    Action, Choice, Forfeit, Game, Mode, Moment, Name, Refusal, RequestedCell, Token, TokenError,
};
use crate::{
    engine::Difficulty,
    rules::{IllegalMove, Mark},
};

impl Game {
    /// The caller's seat. Only an online game has seats, and only it looks at the token.
    pub fn seat_of(&self, token: Result<&Token, TokenError>) -> Result<Option<Mark>, TokenError> {
        match self.mode.seats() {
            Some(seats) => seats.held_by(token?).map(Some).ok_or(TokenError::Unknown),
            None => Ok(None),
        }
    }

    /// The game after `action` by the holder of `seat`, before any reply of the computer's. It is
    /// `None` where the action asks for what is already so.
    pub fn after(
        &self,
        action: &Action,
        seat: Option<Mark>,
        moment: Moment,
    ) -> Result<Option<Self>, Refusal> {
        let mut next = self.clone();
        match *action {
            Action::Join { ref token, ref name } => next.join(token, name.clone())?,
            Action::CancelRestart => next.cancel_restart(),
            _ if self.is_waiting() => return Err(Refusal::WaitingForOpponent),
            Action::Move { target, mark } => next.play(target, seat, mark)?,
            Action::Undo => next.undo()?,
            Action::Resign => next.resign(seat)?,
            Action::Leave => next.leave(seat)?,
            Action::Restart { first, difficulty } => next.restart(seat, first, difficulty)?,
        }
        if next == *self {
            return Ok(None);
        }
        next.reset_times(moment);
        next.version = next.version.saturating_add(1);
        Ok(Some(next))
    }

    /// A loser must not be able to erase an online game.
    pub fn check_deletable(&self) -> Result<(), Refusal> {
        match self.mode {
            Mode::Online(_) if !self.is_waiting() => Err(Refusal::DeleteOnline),
            _ => Ok(()),
        }
    }

    fn join(&mut self, token: &Token, name: Option<Name>) -> Result<(), Refusal> {
        let Mode::Online(seats) = &mut self.mode else { return Err(Refusal::GameFull) };
        let is_seated = seats.held_by(token).is_some_and(|seat| seats.left != Some(seat));
        if !is_seated {
            let free = seats.free().ok_or(Refusal::GameFull)?;
            seats.take(free, token, name);
        }
        Ok(())
    }

    fn play(
        &mut self,
        target: RequestedCell,
        seat: Option<Mark>,
        claimed: Option<Mark>,
    ) -> Result<(), Refusal> {
        let turn = self.round.next_mark();
        let position = self.round.position();
        if self.round.ending_at(&position).is_some() {
            return Err(self.game_over());
        }
        if seat == Some(!turn) || claimed == Some(!turn) {
            return Err(Refusal::NotYourTurn { turn, claimed });
        }
        let cell = target.on(self.round.shape())?;
        self.round.play_at(&position, cell).map_err(|illegal| match illegal {
            IllegalMove::Occupied(holder) => Refusal::Occupied { cell, holder, target },
            IllegalMove::GameOver | IllegalMove::OffBoard => unreachable!("both are checked above"),
        })
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let mover = match self.mode {
            Mode::Online(_) => return Err(Refusal::UndoOnline),
            _ if self.round.forfeit().is_some() => return Err(self.game_over()),
            Mode::Computer(computer) => computer.player,
            Mode::Local => !self.round.next_mark(),
        };
        if !self.round.take_back(mover) {
            return Err(Refusal::NothingToUndo);
        }
        self.undos = self.undos.saturating_add(1);
        Ok(())
    }

    /// Against the computer, the side to move is always the person.
    fn resign(&mut self, seat: Option<Mark>) -> Result<(), Refusal> {
        let loser = seat.unwrap_or(self.round.next_mark());
        self.round.end_by(Forfeit::Resignation(loser)).map_err(|_| self.game_over())
    }

    fn game_over(&self) -> Refusal {
        match self.round.forfeit() {
            Some(Forfeit::Timeout) => Refusal::OutOfTime { loser: self.round.next_mark() },
            _ => Refusal::GameOver,
        }
    }

    fn leave(&mut self, seat: Option<Mark>) -> Result<(), Refusal> {
        let Mode::Online(seats) = &mut self.mode else { return Err(Refusal::NoSeats) };
        seats.left = seats.left.or(seat);
        seats.restart_requested_by = None;
        if self.round.ending().is_none() { self.resign(seat) } else { Ok(()) }
    }

    fn cancel_restart(&mut self) {
        if let Mode::Online(seats) = &mut self.mode {
            seats.restart_requested_by = None;
        }
    }

    fn restart(
        &mut self,
        seat: Option<Mark>,
        first: Option<Mark>,
        difficulty: Option<Difficulty>,
    ) -> Result<(), Refusal> {
        self.mode.kind().check_choice(Choice::Difficulty, difficulty.is_some())?;
        self.mode.kind().check_choice(Choice::NextOpener, first.is_some())?;
        let old = self.current_round();
        let opener = match &mut self.mode {
            Mode::Computer(computer) => {
                computer.difficulty = difficulty.unwrap_or(computer.difficulty);
                first.unwrap_or(old.round.first())
            }
            Mode::Local => first.unwrap_or(old.round.first()),
            Mode::Online(seats) => {
                if seats.left.is_some() {
                    return Err(Refusal::OpponentLeft);
                }
                if old.round.ending().is_none() {
                    return Err(Refusal::RoundInProgress);
                }
                let has_opponent_asked = seats.restart_requested_by == seat.map(|asker| !asker);
                if !has_opponent_asked {
                    seats.restart_requested_by = seat;
                    return Ok(());
                }
                seats.restart_requested_by = None;
                !old.round.first()
            }
        };
        self.history = self.history.with(&old);
        self.round = old.round.again(opener);
        self.undos = 0;
        Ok(())
    }
}
