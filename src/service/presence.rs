//! Whether the players of an online game are still there. It is information, and changes no game.

use std::time::Duration;

use super::{Error, Service};
use crate::{
    game::{Game, GameId, Refusal, Token, TokenError},
    store::Heartbeat,
};

pub struct Attendance {
    pub version: u32,
    /// How long ago X and O last said that they are there, if they ever have.
    pub absences: [Option<Duration>; 2],
}

impl Service {
    pub async fn attendance(&self, id: GameId) -> Result<Attendance, Error> {
        let game = self.read_online(id).await?;
        Ok(self.attendance_at(id, &game))
    }

    /// Notes that the token's seat is there.
    pub async fn attend(
        &self,
        id: GameId,
        token: Result<&Token, TokenError>,
    ) -> Result<Attendance, Error> {
        let game = self.read_online(id).await?;
        let seat = game.seat_of(token)?.expect("an online game has seats");
        let heartbeat = Heartbeat { id, incarnation: game.incarnation(), seat };
        self.store.publish(heartbeat).await.map_err(|error| self.report(&error, Some(id)))?;
        self.presence.hear(heartbeat);
        Ok(self.attendance_at(id, &game))
    }

    async fn read_online(&self, id: GameId) -> Result<Game, Error> {
        let game = self.read(id).await?;
        match game.mode().seats() {
            Some(_) => Ok(game),
            None => Err(Error::Refused { refusal: Refusal::NoPresence, id, game: Box::new(game) }),
        }
    }

    fn attendance_at(&self, id: GameId, game: &Game) -> Attendance {
        let absences = self.presence.absences(id, game.incarnation());
        Attendance { version: game.version(), absences }
    }
}
