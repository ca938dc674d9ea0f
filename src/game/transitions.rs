//! Every change that a person can make to a game.

use super::{
    Action, Choice, Game, Mode, Moment, Name, Offer, Offers, Refusal, RequestedCell, Stoppage,
    Token, TokenError,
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
            Action::Cancel(offer) => next.update_offers(|offers| offers.cancel(offer)),
            _ if self.is_waiting() => return Err(Refusal::WaitingForOpponent),
            Action::Move { target, mark } => next.play(target, seat, mark)?,
            Action::Undo => next.undo()?,
            Action::Resign => next.resign(seat)?,
            Action::OfferDraw => next.offer_draw(seat)?,
            Action::RequestTakeback => next.request_takeback(seat)?,
            Action::Leave => next.leave(seat)?,
            Action::Restart { first, difficulty } => next.restart(seat, first, difficulty)?,
        }
        if next == *self {
            return Ok(None);
        }
        let is_offer =
            matches!(action, Action::OfferDraw | Action::RequestTakeback | Action::Cancel(_));
        if is_offer && next.round == self.round {
            next.set_deadline(self.deadline(), moment);
        } else {
            next.reset_times(moment);
        }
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
        })?;
        self.update_offers(|offers| offers.note_move(turn));
        if self.mode.seats().is_some_and(|seats| seats.offers.draw.by.is_some())
            && self.round.ending().is_some()
        {
            self.update_offers(Offers::note_end_of_round);
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let mover = match self.mode {
            Mode::Online(_) => return Err(Refusal::UndoOnline),
            _ if self.round.stoppage().is_some() => return Err(self.game_over()),
            Mode::Computer(computer) => computer.player,
            Mode::Local => !self.round.next_mark(),
        };
        self.take_back(mover)
    }

    fn request_takeback(&mut self, seat: Option<Mark>) -> Result<(), Refusal> {
        let (Some(seats), Some(seat)) = (self.mode.seats(), seat) else {
            return Err(Refusal::TakebackOffline);
        };
        let asker = seats.offers.takeback.by.unwrap_or(seat);
        self.check_round_is_on()?;
        self.round.moves_before_last_of(asker).ok_or(Refusal::NothingToUndo)?;
        if self.is_agreed(Offer::Takeback, Some(seat))? { self.take_back(asker) } else { Ok(()) }
    }

    fn take_back(&mut self, mover: Mark) -> Result<(), Refusal> {
        if !self.round.take_back(mover) {
            return Err(Refusal::NothingToUndo);
        }
        self.undos = self.undos.saturating_add(1);
        Ok(())
    }

    /// Against the computer, the side to move is always the person.
    fn resign(&mut self, seat: Option<Mark>) -> Result<(), Refusal> {
        let loser = seat.unwrap_or(self.round.next_mark());
        self.stop_round(Stoppage::Resignation(loser))
    }

    fn offer_draw(&mut self, seat: Option<Mark>) -> Result<(), Refusal> {
        self.check_round_is_on()?;
        if let Some(computer) = self.mode.computer()
            && self.round.position().can_still_win(!computer.player)
        {
            return Err(Refusal::DrawDeclined);
        }
        if self.is_agreed(Offer::Draw, seat)? {
            self.stop_round(Stoppage::Agreement)
        } else {
            Ok(())
        }
    }

    /// Makes an offer, and says whether both sides now want it. Only a seat has anyone to ask.
    fn is_agreed(&mut self, offer: Offer, seat: Option<Mark>) -> Result<bool, Refusal> {
        match (&mut self.mode, seat) {
            (Mode::Online(seats), Some(seat)) => seats.offers.make(offer, seat),
            _ => Ok(true),
        }
    }

    fn update_offers(&mut self, update: impl FnOnce(&mut Offers)) {
        if let Mode::Online(seats) = &mut self.mode {
            update(&mut seats.offers);
        }
    }

    pub(super) fn stop_round(&mut self, stoppage: Stoppage) -> Result<(), Refusal> {
        self.round.end_by(stoppage).map_err(|_| self.game_over())?;
        self.update_offers(Offers::note_end_of_round);
        Ok(())
    }

    fn check_round_is_on(&self) -> Result<(), Refusal> {
        self.round.ending().map_or(Ok(()), |_| Err(self.game_over()))
    }

    fn game_over(&self) -> Refusal {
        match self.round.stoppage() {
            Some(Stoppage::Timeout) => Refusal::OutOfTime { loser: self.round.next_mark() },
            _ => Refusal::GameOver,
        }
    }

    fn leave(&mut self, seat: Option<Mark>) -> Result<(), Refusal> {
        let Mode::Online(seats) = &mut self.mode else { return Err(Refusal::NoSeats) };
        seats.left = seats.left.or(seat);
        seats.offers.cancel(Offer::Rematch);
        if self.round.ending().is_none() { self.resign(seat) } else { Ok(()) }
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
                if !self.is_agreed(Offer::Rematch, seat)? {
                    return Ok(());
                }
                // A puzzle or a handicap is the same position again only with the same opener.
                let keeps_opener = !old.round.start().occupied().is_empty();
                if keeps_opener { old.round.first() } else { !old.round.first() }
            }
        };
        self.history = self.history.with(&old);
        self.round = old.round.again(opener);
        self.undos = 0;
        Ok(())
    }
}
