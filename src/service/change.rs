//! The one path of every change: load, check, apply, let the computer reply, swap.
//!
//! The rare steps are boxed, to keep the future of an ordinary move small.

use super::{
    Caller, Error, Service,
    queues::{QueueClosed, QueuePermit},
};
use crate::{
    client::Client,
    clock,
    game::{Action, Game, GameId, Timestamp},
    store::{Loaded, Swap},
};

/// The head of a game's queue. The queue is closed if the store failed a change that was ahead.
pub(super) type GamePermit<'a> = Result<QueuePermit<'a, GameId>, QueueClosed>;

/// What a request makes of the game that the store holds.
enum Plan {
    Keep,
    /// With `next` and the computer's reply to it. A search for that waits in the `client`'s turn.
    Replace {
        next: Game,
        client: Client,
    },
    Remove,
}

/// The result of a search, which need not be repeated if the swap after it has to be.
struct FoundReply {
    /// The game that the change was applied to, apart from any hold on its clock.
    basis: Game,
    replied: Game,
}

impl Service {
    /// Applies an action and the computer's reply as one version, and returns the game after it.
    pub async fn act(&self, caller: &Caller, action: &Action) -> Result<Game, Error> {
        let arrived = clock::now();
        let plan = |game: &Game| {
            let seat = caller.admit_action(game, action)?;
            let next = game
                .check_against_hold(action, arrived)
                .and_then(|()| game.after(action, seat, self.moment()))
                .map_err(|refusal| caller.refused(game, refusal))?;
            Ok(next.map_or(Plan::Keep, |next| Plan::Replace { next, client: caller.client }))
        };
        let permit = self.queues.wait(caller.id).await;
        self.change(caller.id, permit, arrived, plan).await
    }

    pub async fn delete(&self, caller: &Caller) -> Result<(), Error> {
        let arrived = clock::now();
        let plan = |game: &Game| {
            caller.admit_to(game)?;
            game.check_deletable().map_err(|refusal| caller.refused(game, refusal))?;
            Ok(Plan::Remove)
        };
        let permit = self.queues.wait(caller.id).await;
        self.change(caller.id, permit, arrived, plan).await?;
        Ok(())
    }

    /// A timeout that is due is stored first, so nobody sees one that a racing move could still
    /// undo. That takes the game's queue, where a move that came in time may be ahead.
    pub async fn read(&self, id: GameId) -> Result<Game, Error> {
        let game = self.load(id).await?.game;
        if !game.is_overdue(clock::now()) {
            return Ok(game);
        }
        let permit = self.queues.wait(id).await;
        Box::pin(self.read_in_queue(id, permit)).await
    }

    /// A change that changes nothing, apart from storing a timeout that is due.
    pub(super) async fn read_in_queue(
        &self,
        id: GameId,
        permit: GamePermit<'_>,
    ) -> Result<Game, Error> {
        self.change(id, permit, clock::now(), |_| Ok(Plan::Keep)).await
    }

    /// The swap is what makes a change atomic. The game's queue keeps changes in the order in which
    /// they came, and saves racers from repeating their searches for every race that they lose.
    async fn change(
        &self,
        id: GameId,
        permit: GamePermit<'_>,
        arrived: Timestamp,
        plan: impl Fn(&Game) -> Result<Plan, Error>,
    ) -> Result<Game, Error> {
        let Ok(permit) = permit else {
            self.metrics.count_store_error();
            return Err(Error::StoreUnavailable);
        };
        let changed = self.swap_until_done(id, arrived, plan).await;
        // Those behind this change would each wait as long again for the same failure.
        if let Err(Error::StoreUnavailable) = changed {
            permit.close_queue();
        }
        changed
    }

    /// The clock is judged by when the request `arrived`, however long it has waited since.
    async fn swap_until_done(
        &self,
        id: GameId,
        arrived: Timestamp,
        plan: impl Fn(&Game) -> Result<Plan, Error>,
    ) -> Result<Game, Error> {
        let mut found: Option<FoundReply> = None;
        loop {
            let old = self.load(id).await?;
            if let Some(timed_out) = old.game.timed_out(arrived) {
                Box::pin(self.store_timeout(id, &old, &timed_out)).await?;
                continue;
            }
            let new = match plan(&old.game)? {
                Plan::Keep => return Ok(old.game),
                Plan::Replace { next, client } if next.reply_needs_search() => {
                    Some(Box::pin(self.search_once(&mut found, id, &old.game, next, client)).await?)
                }
                Plan::Replace { next, .. } => Some(next.with_reply(|| self.moment())),
                Plan::Remove => None,
            };
            if self.swap(id, &old, new.as_ref()).await? == Swap::Done {
                return Ok(new.unwrap_or(old.game));
            }
        }
    }

    /// `next` with the computer's reply. A request that holds the clock while it searches makes its
    /// own swap fail, since the hold is a write. If it searched again it would hold the clock again,
    /// and so on without end, so the reply is kept in `found`.
    async fn search_once(
        &self,
        found: &mut Option<FoundReply>,
        id: GameId,
        old: &Game,
        next: Game,
        client: Client,
    ) -> Result<Game, Error> {
        let basis = old.with_hold(None);
        if let Some(earlier) = found
            && earlier.basis == basis
        {
            return Ok(earlier.replied.clone());
        }
        let replied = self.reply_while_holding_clock(id, old, next, client).await?;
        *found = Some(FoundReply { basis, replied: replied.clone() });
        Ok(replied)
    }

    /// The game once the computer has had its turn, if it has one.
    pub(super) async fn reply(&self, client: Client, game: Game) -> Result<Game, Error> {
        if !game.reply_needs_search() {
            return Ok(game.with_reply(|| self.moment()));
        }
        let ttl_seconds = self.ttl_seconds;
        let search = move || game.with_reply(|| clock::moment(ttl_seconds));
        Box::pin(self.searches.run(client, search)).await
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
        let counter = new.and_then(|new| self.counter_of_ending(Some(&old.game), new));
        self.store.swap(id, old, new, counter).await.map_err(|error| self.report(&error, Some(id)))
    }
}
