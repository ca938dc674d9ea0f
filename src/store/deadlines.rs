//! The deadlines that this process has set. The store is probed just before each, because an outage
//! that no request meets would otherwise pass unnoticed. At other times it can be left in peace.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use crate::game::{Game, GameId, Timestamp};

/// How long before a deadline the probes begin.
const LEAD_SECONDS: u32 = 3;

/// One entry a second, however many games there are.
#[derive(Default)]
pub struct Deadlines(Mutex<BTreeMap<Timestamp, Owner>>);

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    One(GameId),
    Several,
}

impl Deadlines {
    pub fn add(&self, id: GameId, game: &Game) {
        let Some(deadline) = game.deadline() else { return };
        let mut all = self.0.lock();
        let owner = all.entry(deadline).or_insert(Owner::One(id));
        if *owner != Owner::One(id) {
            *owner = Owner::Several;
        }
    }

    /// A deadline that several games have had stays, and costs a few probes at worst.
    pub fn remove(&self, id: GameId, game: &Game) {
        let Some(deadline) = game.deadline() else { return };
        let mut all = self.0.lock();
        if all.get(&deadline) == Some(&Owner::One(id)) {
            all.remove(&deadline);
        }
    }

    /// Also forgets those that have passed.
    pub fn has_one_near(&self, now: Timestamp) -> bool {
        let mut all = self.0.lock();
        let is_near = all.keys().next().is_some_and(|&next| next <= now.plus(LEAD_SECONDS));
        if is_near {
            *all = all.split_off(&now.plus(1));
        }
        is_near
    }
}
