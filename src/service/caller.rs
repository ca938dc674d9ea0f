//! Who asks for a change to which game, and on what condition.

use super::Error;
use crate::{
    client::Client,
    game::{Action, Game, GameId, Refusal, Revision, Token, TokenError},
    rules::Mark,
};

pub struct Caller {
    pub id: GameId,
    pub client: Client,
    /// A missing or malformed one is a fault only if the game turns out to be online.
    pub token: Result<Token, TokenError>,
    /// The revisions that the change is meant for. `None` allows any.
    pub revisions: Option<Vec<Revision>>,
}

impl Caller {
    /// The seat that acts, which only an online game has, and a join not yet.
    pub(super) fn admit_action(&self, game: &Game, action: &Action) -> Result<Option<Mark>, Error> {
        let Action::Join { token, .. } = action else { return self.admit_to(game) };
        // A repeated join has already succeeded, whatever version it first saw.
        let is_repeat = game.mode().seats().is_some_and(|seats| seats.held_by(token).is_some());
        if !is_repeat {
            self.check_revision(game)?;
        }
        Ok(None)
    }

    /// Checks the token and then the revision, and returns the caller's seat.
    pub(super) fn admit_to(&self, game: &Game) -> Result<Option<Mark>, Error> {
        let seat = game.seat_of(self.token.as_ref().map_err(|&error| error))?;
        self.check_revision(game)?;
        Ok(seat)
    }

    fn check_revision(&self, game: &Game) -> Result<(), Error> {
        let Some(revisions) = &self.revisions else { return Ok(()) };
        if revisions.iter().any(|&revision| game.accepts_change_for(revision)) {
            Ok(())
        } else {
            Err(Error::Stale { id: self.id, game: Box::new(game.clone()) })
        }
    }

    pub(super) fn refused(&self, game: &Game, refusal: Refusal) -> Error {
        Error::Refused { refusal, id: self.id, game: Box::new(game.clone()) }
    }
}
