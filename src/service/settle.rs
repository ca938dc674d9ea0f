//! What happens to a timed game with nobody asking: the computer's reply to a pending change, more time
//! after an outage, and a timeout.
//!
//! Whoever finds one of these due has it *settled*, so no timer has to survive a restart, and replicas
//! need no leader. A task of its own does that, which no client can stop by hanging up.

use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio::time::sleep;

use super::{Error, Service};
use crate::{
    client::Client,
    clock,
    game::{Game, GameId, Revision, Timestamp},
    request_notes,
    store::{Loaded, Swap},
};

/// How long a timeout gives way to a move that came in time and is still on its way to the store.
const GRACE: Duration = Duration::from_millis(400);

/// The game with nothing left to do, and how long the reply in it waited for a search thread.
pub(super) type Settled = (Result<Game, Error>, Option<Duration>);

impl Service {
    /// A timeout is stored before anyone sees it, so a racing move can never undo one that was seen.
    pub async fn read(self: &Arc<Self>, id: GameId) -> Result<Game, Error> {
        let game = self.load(id).await?.game;
        if game.pending().is_some() {
            // A read waits for no search. But the server that began this one may have died.
            drop(self.start_settling(id, None));
        } else if self.is_unsettled(&game, clock::now()) {
            return Box::pin(self.settle(id, None)).await;
        }
        Ok(game)
    }

    pub(super) fn is_unsettled(&self, game: &Game, now: Timestamp) -> bool {
        let Some(deadline) = game.deadline() else { return false };
        deadline <= now
            || game.pending().is_some()
            || game.deadline_owed(self.store.uptime.latest_outage()).is_some()
    }

    /// Stores a game with a `pending` change, and waits for the reply. It is `None` if another write
    /// came first.
    pub(super) async fn store_and_reply(
        self: &Arc<Self>,
        id: GameId,
        old: Loaded,
        pending: Game,
        client: Client,
    ) -> Result<Option<Game>, Error> {
        let place = self.searches.promise_place(client)?;
        let service = Arc::clone(self);
        // If the client could stop this between the two steps, it could stop its clock.
        let storing = tokio::spawn(request_notes::returning_queued(async move {
            let _place = place;
            match service.swap(id, &old, Some(&pending)).await? {
                Swap::Done => service.await_reply(id, &pending, Some(client)).await.map(Some),
                Swap::Conflict => Ok(None),
            }
        }));
        let (replied, queued) = storing.await.or(Err(Error::Internal))?;
        request_notes::note_queued(queued);
        replied
    }

    pub(super) async fn await_reply(
        self: &Arc<Self>,
        id: GameId,
        pending: &Game,
        client: Option<Client>,
    ) -> Result<Game, Error> {
        // The first task that this joins may have looked at the game before the change was stored.
        match self.settle(id, client).await? {
            game if game.version() > pending.version() => Ok(game),
            _ => self.settle(id, client).await,
        }
    }

    /// A search for a reply waits in the turn of `client`.
    pub(super) async fn settle(
        self: &Arc<Self>,
        id: GameId,
        client: Option<Client>,
    ) -> Result<Game, Error> {
        let (game, queued) = self.start_settling(id, client).await.ok_or(Error::Internal)?;
        request_notes::note_queued(queued);
        game
    }

    fn start_settling(
        self: &Arc<Self>,
        id: GameId,
        client: Option<Client>,
    ) -> impl Future<Output = Option<Settled>> + use<> {
        let service = Arc::clone(self);
        // Replies that were found unfinished share one turn, as if the server were their client.
        let client = client.unwrap_or_else(|| IpAddr::from([0, 0, 0, 0]).into());
        let task = async move { service.do_what_is_due(id, client).await };
        self.settling.join_or_spawn(id, request_notes::returning_queued(task))
    }

    async fn do_what_is_due(&self, id: GameId, client: Client) -> Result<Game, Error> {
        let mut has_given_way_at: Option<Revision> = None;
        loop {
            let old = self.load(id).await?;
            let (game, moment) = (&old.game, self.moment());
            let owed = game.deadline_owed(self.store.uptime.latest_outage());
            let is_overdue = owed.or(game.deadline()).is_some_and(|due| due <= clock::now());

            let new = if let Some(next) = game.after_pending(moment) {
                let search = move || next.with_reply(moment);
                self.searches.run_promised(client, search).await?.with_time_from(self.moment())
            } else if is_overdue && has_given_way_at != Some(game.revision()) {
                self.give_way(id).await?;
                has_given_way_at = Some(game.revision());
                continue;
            } else if is_overdue {
                game.timed_out()
            } else if let Some(deadline) = owed {
                game.extended_to(deadline, moment)
            } else {
                return Ok(old.game);
            };
            if self.swap(id, &old, Some(&new)).await? == Swap::Done {
                return Ok(new);
            }
            tokio::task::yield_now().await;
        }
    }

    /// After this, a move that came in time has either been stored or has shown up an outage.
    async fn give_way(&self, id: GameId) -> Result<(), Error> {
        sleep(GRACE).await;
        self.store.ping().await.map_err(|error| self.report(&error, Some(id)))
    }
}
