//! A limited number of places, of which one client may hold only a share.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::client::Client;

pub struct Places {
    total: usize,
    /// Zero lets one client hold them all.
    per_client: usize,
    taken: Mutex<Taken>,
}

/// It lists only clients that hold a place, so it is no larger than the total.
#[derive(Default)]
struct Taken {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// Given back when it is dropped.
pub struct Place {
    places: Arc<Places>,
    client: Client,
}

#[derive(Debug, PartialEq, Eq)]
pub enum NoPlace {
    AllTaken,
    ShareTaken,
}

impl Places {
    pub fn new(total: usize, per_client: usize) -> Arc<Self> {
        Arc::new(Self { total, per_client, taken: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, client: Client) -> Result<Place, NoPlace> {
        let mut taken = self.taken.lock();
        if taken.by_client.get(&client) == Some(&self.per_client) {
            return Err(NoPlace::ShareTaken);
        }
        if taken.total == self.total {
            return Err(NoPlace::AllTaken);
        }
        taken.total += 1;
        *taken.by_client.entry(client).or_default() += 1;
        Ok(Place { places: Arc::clone(self), client })
    }

    pub fn taken(&self) -> usize {
        self.taken.lock().total
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.places.taken.lock();
        taken.total -= 1;
        if let Some(held @ 2..) = taken.by_client.remove(&self.client) {
            taken.by_client.insert(self.client, held - 1);
        }
    }
}
