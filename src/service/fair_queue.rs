//! A bounded queue for a few slots, in which clients take turns.
//!
//! With a plain queue, one client's flood would make everyone else wait for all of it. With no
//! bound, the waits would grow without end, where a quick refusal lets a client try again.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{
    Error,
    permits::{Permit, Permits},
    queues::{QueuePermit, Queues},
};
use crate::{client::Client, request_notes};

/// How many places one client may hold. A school class behind one address fits.
const PLACES_PER_CLIENT: usize = 48;
/// As many again are kept for clients that have nothing waiting, whom no flood can then shut out.
const PLACES_PER_SLOT: usize = 96;

pub struct FairQueue {
    places: Arc<Permits>,
    reserved_places: usize,
    /// A client waits behind itself first, and only as many as there are slots go on. So one client
    /// can use every slot, but clients that wait take turns.
    clients: Queues<Client>,
    slots: Arc<Semaphore>,
}

/// A client's turn at a slot.
pub struct Turn<'a> {
    _head_of_own_queue: QueuePermit<'a, Client>,
    pub slot: Arc<Slot>,
}

/// It is free again once the turn, and any work that was given a share in it, have ended.
pub struct Slot {
    _place: Option<Permit>,
    _slot: OwnedSemaphorePermit,
}

impl FairQueue {
    pub fn new(slots: usize) -> Self {
        let reserved_places = slots * PLACES_PER_SLOT;
        Self {
            places: Permits::new(2 * reserved_places, PLACES_PER_CLIENT),
            reserved_places,
            clients: Queues::new(slots),
            slots: Arc::new(Semaphore::new(slots)),
        }
    }

    /// A caller that leaves while it waits gives its place up.
    pub async fn wait(&self, client: Client) -> Result<Turn<'_>, Error> {
        let place = self.places.take(client, self.reserved_places).or(Err(Error::EngineBusy))?;
        Ok(self.wait_with(Some(place), client).await)
    }

    /// Without a `place`, the caller has to bound how many wait.
    pub async fn wait_with(&self, place: Option<Permit>, client: Client) -> Turn<'_> {
        let _stopwatch = request_notes::time_the_search_queue();
        let head_of_own_queue = self.clients.wait(client).await.expect("it is never closed");
        let slot = Arc::clone(&self.slots).acquire_owned().await.expect("it is never closed");
        let slot = Arc::new(Slot { _place: place, _slot: slot });
        Turn { _head_of_own_queue: head_of_own_queue, slot }
    }

    #[cfg(test)]
    pub fn places_taken(&self) -> usize {
        self.places.taken()
    }
}
