//! Keeps a move that came in time from losing on time.
//!
//! Within one process the game's queue sees to that. But another replica cannot see the queue, and
//! a move that is refused with `engine_busy` has left it. So a move that waits for a search first
//! stores a hold on the clock, and a replica that finds a deadline passed lets such a write land.

use std::{pin::pin, time::Duration};

use tokio::time::{sleep, timeout};

use super::{Error, Service};
use crate::{
    client::Client,
    clock,
    game::{Game, GameId, Hold},
    store::{Loaded, Swap},
};

/// Long enough to send a refused move again, and for a server that has crashed to come back.
const HOLD_SECONDS: u32 = 10;
const HOLD_RENEWAL: Duration = Duration::from_secs(3);

/// How long a timeout gives way to another replica's move. It counts from the load that found the
/// deadline passed, so a pause of the store, which delays that load as well, does not use it up.
const GRACE: Duration = Duration::from_millis(400);
/// Only a timeout that is this fresh gives way. Later, the calls of any move that came in time have
/// succeeded or failed.
const RACE_SECONDS: u32 = 5;

impl Service {
    /// `next` with the computer's reply. Until that is found, the stored game `old` cannot time out.
    pub(super) async fn reply_while_holding_clock(
        &self,
        id: GameId,
        old: &Game,
        next: Game,
        client: Client,
    ) -> Result<Game, Error> {
        // The person's move. After a restart, which the computer opens, there is none.
        let cell = next.round().moves().last().copied();
        let mut reply = pin!(self.reply(client, next));
        loop {
            let hold = Hold { until: self.moment().now.plus(HOLD_SECONDS), cell };
            // A deadline that is further off than a hold would last needs no write.
            if old.deadline().is_some_and(|deadline| deadline < hold.until) {
                self.store_hold(id, old, hold).await?;
            }
            if let Ok(replied) = timeout(HOLD_RENEWAL, &mut reply).await {
                return replied;
            }
        }
    }

    /// It does nothing if the game has gone on meanwhile, which the move's own swap will find.
    async fn store_hold(&self, id: GameId, game: &Game, hold: Hold) -> Result<(), Error> {
        loop {
            let stored = self.load(id).await?;
            if stored.game.revision() != game.revision() {
                return Ok(());
            }
            // A restart that may yet fail must not take a move's right to be sent again.
            let cell = hold.cell.or_else(|| stored.game.round().clock()?.hold?.cell);
            let new = stored.game.with_hold(Some(Hold { cell, ..hold }));
            if new == stored.game || self.swap(id, &stored, Some(&new)).await? == Swap::Done {
                return Ok(());
            }
        }
    }

    /// It does nothing if a move or a hold has landed since `old` was loaded.
    pub(super) async fn store_timeout(
        &self,
        id: GameId,
        old: &Loaded,
        timed_out: &Game,
    ) -> Result<(), Error> {
        let is_recent =
            old.game.timeout_at().is_some_and(|due| clock::now() < due.plus(RACE_SECONDS));
        if is_recent && self.store.is_shared() {
            sleep(GRACE).await;
        }
        self.swap(id, old, Some(timed_out)).await?;
        Ok(())
    }
}
