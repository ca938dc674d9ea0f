//! The one path of every change: load, check, apply, let the computer reply, swap.

use std::time::{Duration, Instant};

use super::{Error, Service};
use crate::{
    client::Client,
    clock, engine,
    game::{Action, Game, GameId, Refusal, Token, TokenError},
    rules::Mark,
    store::Swap,
};

/// How long a change goes on losing races before the store is taken to be at fault.
const RETRY_DEADLINE: Duration = Duration::from_secs(10);

/// Who asks for a change to which game, and on what condition.
pub struct Caller {
    pub id: GameId,
    pub client: Client,
    pub token: Result<Token, TokenError>,
    /// The versions that the change may be applied to. `None` allows any.
    pub versions: Option<Vec<u32>>,
}

enum Plan {
    Keep,
    Replace(Game),
    Remove,
}

impl Service {
    /// Applies an action and the computer's reply as one write, and answers the game after it.
    pub async fn act(&self, caller: &Caller, action: &Action) -> Result<Game, Error> {
        let id = caller.id;
        self.change(id, caller.client, |game| {
            let seat = match action {
                // A repeated join has already succeeded, whatever version it first saw.
                Action::Join(token) if matches!(game.seat_of(Ok(token)), Ok(Some(_))) => None,
                Action::Join(_) => caller.check_version(game).map(|()| None)?,
                _ => caller.admit_to(game)?,
            };
            let next = game.after(action, seat, self.new_expiry()).map_err(refused(id, game))?;
            Ok(next.map_or(Plan::Keep, Plan::Replace))
        })
        .await
    }

    pub async fn delete(&self, caller: &Caller) -> Result<(), Error> {
        let id = caller.id;
        let plan = |game: &Game| {
            caller.admit_to(game)?;
            game.check_deletable().map_err(refused(id, game))?;
            Ok(Plan::Remove)
        };
        self.change(id, caller.client, plan).await.map(drop)
    }

    /// The swap is what makes a change atomic. The queue only saves work: where a change has to
    /// wait, its rivals would each repeat that wait for every race that they lose.
    async fn change(
        &self,
        id: GameId,
        client: Client,
        plan: impl Fn(&Game) -> Result<Plan, Error>,
    ) -> Result<Game, Error> {
        let wait_for_turn = || Box::pin(self.queues.wait(id));
        let mut turn = if self.store.is_durable() { Some(wait_for_turn().await) } else { None };
        let mut first_conflict: Option<Instant> = None;
        loop {
            let old = self.load(id).await?;
            if turn.is_none() && engine::needs_search(old.game.round().shape()) {
                turn = Some(wait_for_turn().await);
                continue;
            }
            let new = match plan(&old.game)? {
                Plan::Keep => return Ok(old.game),
                Plan::Replace(game) => Some(self.with_reply(client, game).await?),
                Plan::Remove => None,
            };
            let swap = self.store.swap(id, &old, new.as_ref(), clock::now()).await;
            if swap.map_err(|error| self.report(&error, id))? == Swap::Done {
                let Some(new) = new else { return Ok(old.game) };
                self.count_if_finished(&old.game, &new);
                return Ok(new);
            }
            if first_conflict.get_or_insert_with(Instant::now).elapsed() > RETRY_DEADLINE {
                return Err(Error::StoreUnavailable);
            }
        }
    }

    fn count_if_finished(&self, old: &Game, new: &Game) {
        if let Some(ending) = new.round().ending()
            && old.round().ending().is_none()
        {
            let result = match (new.mode().computer(), ending.winner()) {
                (Some(computer), _) => computer.result(ending).into(),
                (None, Some(Mark::X)) => "x_won",
                (None, Some(Mark::O)) => "o_won",
                (None, None) => "draw",
            };
            self.metrics.count_finished_round(new.mode().kind().into(), result);
        }
    }
}

impl Caller {
    /// Checks the token and then the version, and answers the caller's seat.
    fn admit_to(&self, game: &Game) -> Result<Option<Mark>, Error> {
        let seat = game.seat_of(self.token.as_ref().map_err(|&error| error))?;
        self.check_version(game)?;
        Ok(seat)
    }

    fn check_version(&self, game: &Game) -> Result<(), Error> {
        match &self.versions {
            Some(versions) if !versions.contains(&game.version()) => {
                Err(Error::Stale { id: self.id, game: Box::new(game.clone()) })
            }
            _ => Ok(()),
        }
    }
}

fn refused(id: GameId, game: &Game) -> impl FnOnce(Refusal) -> Error {
    move |refusal| Error::Refused { refusal, id, game: Box::new(game.clone()) }
}
