//! The one path of every change: load, check, apply, let the computer reply, swap.
//!
//! The rare steps are boxed, to keep the future of an ordinary move small.

use std::sync::Arc;

use tokio::task::yield_now;

use super::{Caller, Error, Service, queues::QueuePermit};
use crate::{
    client::Client,
    clock,
    game::{Action, Game, GameId, Moment},
    rules::Mark,
    store::{Loaded, StoreError, Swap},
};

/// Each seat of a game has a queue of its own, so that nobody waits behind an opponent. All callers
/// with no seat share one.
pub(super) type QueueKey = (GameId, Option<Mark>);

/// What a request makes of the game that the store holds.
pub(super) enum Plan {
    Keep,
    /// The game's pending change is this very request, sent again.
    AwaitPending,
    Write {
        seat: Option<Mark>,
        write: Write,
    },
}

pub(super) enum Write {
    Replace(Game),
    /// With the computer's reply, whose search waits in this client's turn.
    ReplaceAfterSearch(Game, Client),
    /// The same while a deadline runs. The game has the change pending, and is stored first.
    ReplaceBeforeSearch(Game, Client),
    Remove,
}

impl Service {
    /// Applies an action and the computer's reply as one version, and returns the game after it.
    pub async fn act(self: &Arc<Self>, caller: &Caller, action: &Action) -> Result<Game, Error> {
        self.change(caller.id, |game| plan_action(game, caller, action, self.moment())).await
    }

    pub async fn delete(self: &Arc<Self>, caller: &Caller) -> Result<(), Error> {
        let plan = |game: &Game| {
            let seat = caller.admit_to(game)?;
            game.check_deletable().map_err(|refusal| caller.refused(game, refusal))?;
            Ok(Plan::Write { seat, write: Write::Remove })
        };
        self.change(caller.id, plan).await.map(drop)
    }

    /// The swap is what makes a change atomic, so a request that is refused waits for nobody and holds
    /// nobody up. One that has lost a race, or must search, goes on in its caller's queue. That saves
    /// racers from repeating their work for every race that they lose.
    pub(super) async fn change(
        self: &Arc<Self>,
        id: GameId,
        plan: impl Fn(&Game) -> Result<Plan, Error>,
    ) -> Result<Game, Error> {
        let mut place: Option<QueuePermit<'_, QueueKey>> = None;
        let changed = self.swap_until_done(id, &mut place, plan).await;
        // Those behind this change would each wait as long again for the same failure.
        if let (Err(Error::StoreUnavailable), Some(place)) = (&changed, place) {
            place.close_queue();
        }
        changed
    }

    async fn swap_until_done<'a>(
        self: &'a Arc<Self>,
        id: GameId,
        place: &mut Option<QueuePermit<'a, QueueKey>>,
        plan: impl Fn(&Game) -> Result<Plan, Error>,
    ) -> Result<Game, Error> {
        // The clock is judged by this, so a slow store takes none of the player's time.
        let mut arrived = clock::now();
        let mut has_lost_a_race = false;
        loop {
            let old = self.load(id).await?;
            if self.is_unsettled(&old.game, arrived) {
                if let Ok(Plan::AwaitPending) = plan(&old.game) {
                    return Box::pin(self.await_reply(id, &old.game, None)).await;
                }
                Box::pin(self.settle(id, None)).await?;
                // The system's clock may have been set back, and the deadline be ahead again.
                arrived = arrived.min(clock::now());
                continue;
            }
            let Plan::Write { seat, write } = plan(&old.game)? else { return Ok(old.game) };
            let must_queue = has_lost_a_race || matches!(write, Write::ReplaceAfterSearch(..));
            if must_queue && place.is_none() {
                let taken = place.insert(Box::pin(self.queue_up((id, seat))).await?);
                if taken.has_waited() {
                    // Otherwise a player could line up every move, and choose after the deadline.
                    arrived = clock::now();
                    continue;
                }
            }
            if let Some(changed) = self.write(id, old, write).await? {
                return Ok(changed);
            }
            has_lost_a_race = true;
            yield_now().await;
        }
    }

    async fn queue_up(&self, key: QueueKey) -> Result<QueuePermit<'_, QueueKey>, Error> {
        self.queues.wait(key).await.map_err(|_closed| {
            self.metrics.count_store_error();
            Error::StoreUnavailable
        })
    }

    /// The game to respond with, or `None` if another write came first.
    async fn write(
        self: &Arc<Self>,
        id: GameId,
        old: Loaded,
        write: Write,
    ) -> Result<Option<Game>, Error> {
        let new = match write {
            Write::Replace(new) => Some(new),
            Write::ReplaceAfterSearch(next, client) => Some(self.reply(client, next).await?),
            Write::ReplaceBeforeSearch(pending, client) => {
                return Box::pin(self.store_and_reply(id, old, pending, client)).await;
            }
            Write::Remove => None,
        };
        let is_done = self.swap(id, &old, new.as_ref()).await? == Swap::Done;
        Ok(is_done.then(|| new.unwrap_or(old.game)))
    }

    /// The game once the computer has had its turn, if it has one.
    pub(super) async fn reply(&self, client: Client, game: Game) -> Result<Game, Error> {
        let moment = self.moment();
        if !game.reply_needs_search() {
            return Ok(game.with_reply(moment));
        }
        let replied = Box::pin(self.searches.run(client, move || game.with_reply(moment))).await?;
        Ok(replied.with_time_from(self.moment()))
    }

    pub(super) async fn load(&self, id: GameId) -> Result<Loaded, Error> {
        let loaded = self.store.load(id).await.map_err(|error| self.report(&error, Some(id)))?;
        loaded.filter(|loaded| !loaded.game.is_expired(clock::now())).ok_or(Error::NotFound)
    }

    pub(super) async fn swap(
        &self,
        id: GameId,
        old: &Loaded,
        new: Option<&Game>,
    ) -> Result<Swap, Error> {
        self.store.swap(id, old, new).await.map_err(|error| match error {
            StoreError::Full => Error::NoRoomForRound,
            _ => self.report(&error, Some(id)),
        })
    }
}

fn plan_action(
    game: &Game,
    caller: &Caller,
    action: &Action,
    moment: Moment,
) -> Result<Plan, Error> {
    let seat = caller.admit_action(game, action)?;
    let next = game.after(action, seat, moment).map_err(|refusal| caller.refused(game, refusal))?;
    let Some(next) = next else { return Ok(Plan::Keep) };
    let write = if !next.reply_needs_search() {
        Write::Replace(next.with_reply(moment))
    } else if game.is_repeated_by(action) {
        return Ok(Plan::AwaitPending);
    } else if let Some(pending) = game.with_pending(action) {
        Write::ReplaceBeforeSearch(pending, caller.client)
    } else {
        Write::ReplaceAfterSearch(next, caller.client)
    };
    Ok(Plan::Write { seat, write })
}
