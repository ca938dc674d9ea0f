//! One watcher's view of a game: how it stands, then each change, until it is gone.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, timeout_at};

use super::{
    Error, Service,
    places::{NoPlace, Place},
};
use crate::{
    client::Client,
    clock,
    game::{Game, GameId, Timestamp},
    store::{Notice, Watch},
};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(15);
/// The least time between two looks at a game that should have expired.
const RECHECK_INTERVAL: Duration = Duration::from_millis(250);

pub enum Event {
    Game(Game),
    Heartbeat,
    /// Deleted or expired. It is the last event.
    Gone,
}

pub struct Events {
    service: Arc<Service>,
    id: GameId,
    /// `None` once the game is gone.
    watch: Option<Watch>,
    first: Option<Game>,
    version: u32,
    expires_at: Timestamp,
    next_heartbeat: Instant,
    _place: Place,
}

impl Service {
    pub async fn watch(self: &Arc<Self>, client: Client, id: GameId) -> Result<Events, Error> {
        let place = self.streams.take(client).map_err(|reason| match reason {
            NoPlace::AllTaken => Error::TooManyStreams,
            NoPlace::ShareTaken => Error::StreamLimit,
        })?;
        let watch = self.watchers.watch(id);
        let game = self.read(id).await?;
        Ok(Events {
            service: Arc::clone(self),
            id,
            watch: Some(watch),
            version: game.version(),
            expires_at: game.expires_at(),
            first: Some(game),
            next_heartbeat: Instant::now() + HEARTBEAT_INTERVAL,
            _place: place,
        })
    }
}

impl Events {
    /// `None` ends the stream. Without a [`Event::Gone`] before it, the client should reconnect.
    pub async fn next(&mut self) -> Option<Event> {
        if let Some(game) = self.first.take() {
            return Some(Event::Game(game));
        }
        loop {
            let expiry = Instant::now() + clock::until(self.expires_at).max(RECHECK_INTERVAL);
            let wake = expiry.min(self.next_heartbeat);
            let notice = match timeout_at(wake, self.watch.as_mut()?.next()).await {
                Ok(notice) => notice?,
                Err(_) if wake == expiry => self.look_again().await,
                Err(_) => {
                    self.next_heartbeat = Instant::now() + HEARTBEAT_INTERVAL;
                    return Some(Event::Heartbeat);
                }
            };
            match notice {
                Notice::Changed(game) if game.version() > self.version => {
                    (self.version, self.expires_at) = (game.version(), game.expires_at());
                    return Some(Event::Game(game));
                }
                Notice::Gone => {
                    self.watch = None;
                    return Some(Event::Gone);
                }
                Notice::Changed(_) | Notice::NothingYet => {}
            }
        }
    }

    /// No store announces an expiry. Only "not found" means gone: an error proves nothing.
    async fn look_again(&self) -> Notice {
        match self.service.read(self.id).await {
            Ok(game) => Notice::Changed(game),
            Err(Error::NotFound) => Notice::Gone,
            Err(_) => Notice::NothingYet,
        }
    }
}
