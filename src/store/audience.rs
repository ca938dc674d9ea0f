//! Who hears of a write. A store tells them as part of making it, so a request that is dropped midway
//! cannot leave a change unannounced or uncounted.

use std::sync::Arc;

use super::Watchers;
use crate::game::{Game, GameId};

/// Hears of each game that this process has stored, with the one that it replaced.
pub trait Witness: Send + Sync {
    fn note_write(&self, id: GameId, old: Option<&Game>, new: &Game);
}

pub struct Audience {
    pub watchers: Arc<Watchers>,
    pub witness: Box<dyn Witness>,
}

impl Audience {
    pub(super) fn tell_watchers(&self, id: GameId, old: &Game, new: Option<&Game>) {
        if is_news(old, new) {
            self.watchers.announce(id, new);
        }
    }

    pub(super) fn tell_witness(&self, id: GameId, old: Option<&Game>, new: Option<&Game>) {
        if let Some(new) = new {
            self.witness.note_write(id, old, new);
        }
    }
}

/// Watchers have no use for a write within one version, such as a seat's presence.
pub(super) fn is_news(old: &Game, new: Option<&Game>) -> bool {
    new.is_none_or(|new| new.version() != old.version())
}
