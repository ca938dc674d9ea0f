//! A limited number of permits, of which one client may hold only a share.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::client::Client;

pub struct Permits {
    total: usize,
    /// Zero lets one client hold them all.
    per_client: usize,
    taken: Mutex<Taken>,
}

/// It lists only clients that hold a permit, so it is no larger than the total.
#[derive(Default)]
struct Taken {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// Given back when it is dropped.
pub struct Permit {
    permits: Arc<Permits>,
    client: Client,
}

#[derive(Debug, PartialEq, Eq)]
pub enum NoPermit {
    AllTaken,
    ShareTaken,
}

impl Permits {
    pub fn new(total: usize, per_client: usize) -> Arc<Self> {
        Arc::new(Self { total, per_client, taken: Mutex::default() })
    }

    /// The last `reserve` permits go only to clients that hold none.
    pub fn take(self: &Arc<Self>, client: Client, reserve: usize) -> Result<Permit, NoPermit> {
        let mut taken = self.taken.lock();
        let held = taken.by_client.get(&client).copied();
        if held == Some(self.per_client) {
            return Err(NoPermit::ShareTaken);
        }
        let available =
            if held.is_some() { self.total.saturating_sub(reserve) } else { self.total };
        if taken.total >= available {
            return Err(NoPermit::AllTaken);
        }
        taken.total += 1;
        *taken.by_client.entry(client).or_default() += 1;
        Ok(Permit { permits: Arc::clone(self), client })
    }

    pub fn taken(&self) -> usize {
        self.taken.lock().total
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut taken = self.permits.taken.lock();
        taken.total -= 1;
        match taken.by_client.get_mut(&self.client) {
            Some(held) if *held > 1 => *held -= 1,
            _ => _ = taken.by_client.remove(&self.client),
        }
    }
}
