//! One channel for each watched game, made at its first watch and dropped with its last.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use dashmap::DashMap;
use tokio::sync::watch;

use crate::game::{Game, GameId};

/// The latest news of an id. A channel holds only this, so a slow reader costs no memory. It may be
/// of an earlier or a later game with that id than the one that is watched.
#[derive(Clone, Debug)]
pub enum Notice {
    NothingYet,
    Changed(Game),
    Gone,
}

#[derive(Default)]
pub struct Watchers {
    channels: DashMap<GameId, watch::Sender<Notice>>,
    closed: AtomicBool,
    polling: AtomicBool,
}

pub struct Watch {
    receiver: watch::Receiver<Notice>,
    // Fields are dropped in order, so this one no longer counts the receiver above.
    _registration: Registration,
}

/// Removes the game's channel when it is dropped, unless that has another receiver.
struct Registration {
    watchers: Arc<Watchers>,
    id: GameId,
}

impl Watchers {
    /// Watch first and load second, so that no change falls between the two.
    pub fn watch(self: &Arc<Self>, id: GameId) -> Watch {
        let new_channel = || watch::Sender::new(Notice::NothingYet);
        let receiver = self.channels.entry(id).or_insert_with(new_channel).subscribe();
        if self.closed.load(SeqCst) {
            self.channels.remove(&id);
        }
        Watch { receiver, _registration: Registration { watchers: Arc::clone(self), id } }
    }

    /// Ends every watch without a notice, because notices may have been lost.
    pub fn interrupt(&self) {
        self.channels.clear();
    }

    /// Ends every watch, and any that is started later.
    pub fn close(&self) {
        self.closed.store(true, SeqCst);
        self.interrupt();
    }

    /// Whether the store can send no notices just now, so that a watcher has to poll.
    pub fn must_poll(&self) -> bool {
        self.polling.load(SeqCst)
    }

    pub(super) fn set_polling(&self, polling: bool) {
        self.polling.store(polling, SeqCst);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.channels.is_empty()
    }

    pub(super) fn is_watched(&self, id: GameId) -> bool {
        self.channels.contains_key(&id)
    }

    /// Tells of a new version, or with `None` that the game is gone.
    pub(super) fn announce(&self, id: GameId, game: Option<&Game>) {
        if let Some(channel) = self.channels.get(&id) {
            channel.send_replace(game.cloned().map_or(Notice::Gone, Notice::Changed));
        }
    }

    /// Repeats each latest notice, so that every watcher looks at its game's clock again.
    pub(super) fn wake(&self) {
        for channel in &self.channels {
            channel.send_modify(|_| {});
        }
    }
}

impl Watch {
    /// The next notice, or `None` once the watch has been ended.
    pub async fn next(&mut self) -> Option<Notice> {
        self.receiver.changed().await.ok()?;
        Some(self.receiver.borrow_and_update().clone())
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.watchers.channels.remove_if(&self.id, |_, channel| channel.receiver_count() == 0);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn setup() -> (Arc<Watchers>, GameId) {
        (Arc::default(), GameId::from_random_bytes([7; 16]))
    }

    #[test]
    fn a_channel_goes_with_its_last_watch() {
        let (watchers, id) = setup();
        let (first, second) = (watchers.watch(id), watchers.watch(id));
        drop(first);
        assert!(watchers.is_watched(id));
        drop(second);
        assert!(!watchers.is_watched(id));
    }

    #[test]
    fn a_watch_that_starts_after_the_close_ends_at_once() {
        let (watchers, id) = setup();
        watchers.close();
        assert!(matches!(watchers.watch(id).next().now_or_never(), Some(None)));
    }
}
