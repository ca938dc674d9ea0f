//! One watcher's view of a game: how it stands, then each change, until it is gone.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, timeout_at};

use super::{
    Error, Service,
    permits::{NoPermit, Permit},
};
use crate::{
    client::Client,
    clock,
    game::{Game, GameId},
    request_notes,
    store::{Notice, Watch},
};

const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(15);
/// The least time between two looks at a game that should have changed by itself.
const RECHECK_INTERVAL: Duration = Duration::from_millis(250);
/// The time between two looks while the store sends no notices.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub enum Event {
    Game(Game),
    /// Nothing has happened, but a proxy must not take the stream for dead.
    KeepAlive,
    /// Deleted or expired. It is the last event.
    Gone,
}

/// The events of one game. Another game that takes its id is never mistaken for it.
pub struct Events {
    service: Arc<Service>,
    id: GameId,
    /// `None` once the game is gone.
    watch: Option<Watch>,
    /// The latest that is known.
    game: Game,
    has_sent_first: bool,
    next_keep_alive: Instant,
    _permit: Permit,
}

impl Service {
    pub async fn watch(self: &Arc<Self>, client: Client, id: GameId) -> Result<Events, Error> {
        let permit = self.streams.take(client, 0).map_err(|reason| match reason {
            NoPermit::AllTaken => Error::TooManyStreams,
            NoPermit::ShareTaken => Error::StreamLimit,
        })?;
        let (watch, game) = self.watch_and_read(id).await?;
        Ok(Events {
            service: Arc::clone(self),
            id,
            watch: Some(watch),
            game,
            has_sent_first: false,
            next_keep_alive: Instant::now() + KEEP_ALIVE_INTERVAL,
            _permit: permit,
        })
    }

    /// It starts again if the id passes to another game between the two steps, since the watch
    /// would then tell of the earlier one.
    async fn watch_and_read(&self, id: GameId) -> Result<(Watch, Game), Error> {
        loop {
            let watch = self.watchers.watch(id);
            let game = self.read(id).await?;
            if !watch.has_heard_of_other_than(&game) {
                return Ok((watch, game));
            }
        }
    }

    /// The game as soon as its version is not `seen`, or as it is after `wait`.
    pub async fn wait_for_change(
        self: &Arc<Self>,
        client: Client,
        id: GameId,
        seen: u32,
        wait: Duration,
    ) -> Result<Game, Error> {
        let until = Instant::now() + wait;
        let game = self.read(id).await?;
        if game.version() != seen || wait.is_zero() {
            return Ok(game);
        }
        let mut events = self.watch(client, id).await?;
        let _stopwatch = request_notes::time_the_long_poll();
        while let Ok(Some(event)) = timeout_at(until, events.next()).await {
            match event {
                Event::Gone => return Err(Error::NotFound),
                Event::Game(latest) if !latest.is_same_game(&game) => return Err(Error::NotFound),
                Event::Game(latest) if latest.version() != seen => return Ok(latest),
                Event::Game(_) | Event::KeepAlive => {}
            }
        }
        Ok(game)
    }
}

impl Events {
    /// `None` ends the stream. Without a [`Event::Gone`] before it, the client should reconnect.
    pub async fn next(&mut self) -> Option<Event> {
        if !self.has_sent_first {
            self.has_sent_first = true;
            return Some(Event::Game(self.game.clone()));
        }
        loop {
            let next_look = self.next_look();
            let wake = next_look.min(self.next_keep_alive);
            let notice = match timeout_at(wake, self.watch.as_mut()?.next()).await {
                Ok(notice) => notice?,
                Err(_) if wake == next_look => self.look_again().await?,
                Err(_) => {
                    self.next_keep_alive = Instant::now() + KEEP_ALIVE_INTERVAL;
                    return Some(Event::KeepAlive);
                }
            };
            if let Some(event) = self.take_in(notice) {
                return Some(event);
            }
        }
    }

    /// When to read the game unasked. No store announces an expiry, and it takes a read to store a
    /// timeout.
    fn next_look(&self) -> Instant {
        let pause = if self.service.watchers.must_poll() {
            POLL_INTERVAL
        } else {
            let expiry = self.game.expires_at();
            clock::until(self.game.timeout_at().map_or(expiry, |timeout| timeout.min(expiry)))
        };
        Instant::now() + pause.max(RECHECK_INTERVAL)
    }

    /// The event that a notice makes, if it is news to the client.
    fn take_in(&mut self, notice: Notice) -> Option<Event> {
        match notice {
            Notice::NothingYet => None,
            Notice::Changed(game) if game.is_same_game(&self.game) => {
                let is_newer = game.version() > self.game.version();
                // At the same version its clock may have been held, which moves the next look.
                if game.version() >= self.game.version() {
                    self.game = game;
                }
                is_newer.then(|| Event::Game(self.game.clone()))
            }
            Notice::Changed(_) | Notice::Gone => {
                self.watch = None;
                Some(Event::Gone)
            }
        }
    }

    /// Reads the game. After a deadline its watchers queue, so that the first one stores the
    /// timeout and the others only hear of it.
    async fn look_again(&mut self) -> Option<Notice> {
        let Self { service, id, watch, game, .. } = self;
        let read = if game.is_overdue(clock::now()) {
            tokio::select! {
                biased;
                notice = watch.as_mut()?.next() => return notice,
                permit = service.queues.wait(*id) => service.read_in_queue(*id, permit).await,
            }
        } else {
            service.read(*id).await
        };
        Some(match read {
            Ok(game) => Notice::Changed(game),
            Err(Error::NotFound) => Notice::Gone,
            // A failure of the store proves nothing.
            Err(_) => Notice::NothingYet,
        })
    }
}
