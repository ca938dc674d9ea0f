//! One watcher's view of a game: how it stands, then each change, until it is gone.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, timeout, timeout_at};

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
    /// Whether a notice has told of the end of a game with this id, or of another such game. That one
    /// may be earlier or later than the watched one, and only a read tells which.
    is_in_doubt: bool,
    next_keep_alive: Instant,
    _permit: Permit,
}

impl Service {
    pub async fn watch(self: &Arc<Self>, client: Client, id: GameId) -> Result<Events, Error> {
        let permit = self.streams.take(client, 0).map_err(|reason| match reason {
            NoPermit::AllTaken => Error::TooManyStreams,
            NoPermit::ShareTaken => Error::StreamLimit,
        })?;
        let watch = self.watchers.watch(id);
        let game = self.read(id).await?;
        Ok(Events {
            service: Arc::clone(self),
            id,
            watch: Some(watch),
            game,
            has_sent_first: false,
            is_in_doubt: false,
            next_keep_alive: Instant::now() + KEEP_ALIVE_INTERVAL,
            _permit: permit,
        })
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
            let Ok(news) = timeout_at(self.next_keep_alive, self.next_news()).await else {
                self.next_keep_alive = Instant::now() + KEEP_ALIVE_INTERVAL;
                return Some(Event::KeepAlive);
            };
            match news? {
                Notice::Changed(game) if game.is_same_game(&self.game) => {
                    if game.version() > self.game.version() {
                        self.game = game.clone();
                        return Some(Event::Game(game));
                    }
                }
                Notice::Changed(_) | Notice::Gone => {
                    self.watch = None;
                    return Some(Event::Gone);
                }
                Notice::NothingYet => {}
            }
        }
    }

    /// Waits for a notice of the watched game, or else for the time to read it.
    async fn next_news(&mut self) -> Option<Notice> {
        let pause = self.time_to_next_look();
        match timeout(pause, self.watch.as_mut()?.next()).await {
            Ok(notice) => match notice? {
                Notice::Changed(game) if !game.is_same_game(&self.game) => self.is_in_doubt = true,
                Notice::Gone => self.is_in_doubt = true,
                of_this_game => return Some(of_this_game),
            },
            Err(_time_to_look) => {}
        }
        Some(Box::pin(self.look_again()).await)
    }

    /// No store announces an expiry, and a clock does nothing unless someone looks.
    fn time_to_next_look(&self) -> Duration {
        let pause = if self.service.watchers.must_poll() {
            POLL_INTERVAL
        } else if self.is_in_doubt || self.service.is_unsettled(&self.game, clock::now()) {
            Duration::ZERO
        } else {
            clock::until(self.game.deadline().unwrap_or(self.game.expires_at()))
        };
        pause.max(RECHECK_INTERVAL)
    }

    /// All of a game's watchers wake at its deadline, and then share one task's calls to the store.
    async fn look_again(&mut self) -> Notice {
        let read = if self.service.is_unsettled(&self.game, clock::now()) && !self.is_in_doubt {
            self.service.settle(self.id, None).await
        } else {
            self.service.read(self.id).await
        };
        match read {
            Ok(game) => {
                self.is_in_doubt = false;
                Notice::Changed(game)
            }
            Err(Error::NotFound) => Notice::Gone,
            // A failure of the store proves nothing.
            Err(_) => Notice::NothingYet,
        }
    }
}
