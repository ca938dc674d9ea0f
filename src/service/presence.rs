//! Whether the players of an online game are still there. It is information, and changes no version.

use std::{sync::Arc, time::Duration};

use super::{
    Error, Service,
    change::{Plan, Write},
};
use crate::{
    clock,
    game::{Game, GameId, Refusal, Token, TokenError},
};

pub struct Attendance {
    pub version: u32,
    /// How long ago X and O last said that they are there, if they ever have.
    pub absences: [Option<Duration>; 2],
}

impl Service {
    pub async fn attendance(self: &Arc<Self>, id: GameId) -> Result<Attendance, Error> {
        let game = self.read(id).await?;
        match game.mode().seats() {
            Some(_) => Ok(Attendance::at(&game)),
            None => Err(not_online(id, &game)),
        }
    }

    /// Notes that the token's seat is there.
    pub async fn attend(
        self: &Arc<Self>,
        id: GameId,
        token: Result<&Token, TokenError>,
    ) -> Result<Attendance, Error> {
        let plan = |game: &Game| {
            let seat = game.seat_of(token)?.ok_or_else(|| not_online(id, game))?;
            // Not in the seat's queue, where it could make the same player's move wait.
            let store = |new: Game| Plan::Write { seat: None, write: Write::Replace(new) };
            Ok(game.with_presence(seat, clock::millis()).map_or(Plan::Keep, store))
        };
        Ok(Attendance::at(&self.change(id, plan).await?))
    }
}

impl Attendance {
    fn at(game: &Game) -> Self {
        Self { version: game.version(), absences: game.absences(clock::millis()) }
    }
}

fn not_online(id: GameId, game: &Game) -> Error {
    Error::Refused { refusal: Refusal::NoPresence, id, game: Box::new(game.clone()) }
}
