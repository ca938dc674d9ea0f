//! A first-come, first-served queue for each key, such as a game or a client.

use std::{hash::Hash, sync::Arc};

use dashmap::DashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A queue exists only while someone is in it.
pub struct Queues<K> {
    queues: DashMap<K, Arc<Semaphore>>,
    permits_per_key: usize,
}

/// The next in the queue goes on when this is dropped.
pub struct QueuePermit<'a, K: Eq + Hash> {
    queues: &'a Queues<K>,
    key: K,
    permit: Option<OwnedSemaphorePermit>,
    has_waited: bool,
}

/// Someone ahead has closed the queue.
#[derive(Debug)]
pub struct QueueClosed;

impl<K: Copy + Eq + Hash> Queues<K> {
    pub fn new(permits_per_key: usize) -> Self {
        Self { queues: DashMap::new(), permits_per_key }
    }

    pub async fn wait(&self, key: K) -> Result<QueuePermit<'_, K>, QueueClosed> {
        // Made first, so that a caller who leaves while waiting removes an empty queue too.
        let mut waiting = QueuePermit { queues: self, key, permit: None, has_waited: false };
        let new_queue = || Arc::new(Semaphore::new(self.permits_per_key));
        let queue = Arc::clone(&self.queues.entry(key).or_insert_with(new_queue));
        waiting.has_waited = queue.available_permits() == 0;
        waiting.permit = Some(queue.acquire_owned().await.or(Err(QueueClosed))?);
        Ok(waiting)
    }
}

impl<K: Eq + Hash> QueuePermit<'_, K> {
    /// Whether anyone was ahead.
    pub fn has_waited(&self) -> bool {
        self.has_waited
    }

    /// Ends the wait of everyone who is in the queue now.
    pub fn close_queue(self) {
        if let Some((_, queue)) = self.queues.queues.remove(&self.key) {
            queue.close();
        }
    }
}

impl<K: Eq + Hash> Drop for QueuePermit<'_, K> {
    fn drop(&mut self) {
        self.permit = None;
        self.queues.queues.remove_if(&self.key, |_, queue| Arc::strong_count(queue) == 1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_queue_admits_one_at_a_time_and_goes_with_its_last_caller() {
        let queues = Queues::new(1);
        let first = queues.wait(7).now_or_never().unwrap();
        let mut second = Box::pin(queues.wait(7));
        assert!(second.as_mut().now_or_never().is_none());
        drop(first);
        assert_eq!(queues.queues.len(), 1);
        drop(second);
        assert!(queues.queues.is_empty());
    }

    #[test]
    fn closing_a_queue_refuses_those_in_it_and_no_later_caller() {
        let queues = Queues::new(1);
        let first = queues.wait(7).now_or_never().unwrap().unwrap();
        let mut second = Box::pin(queues.wait(7));
        assert!(second.as_mut().now_or_never().is_none());
        first.close_queue();
        assert!(queues.wait(7).now_or_never().unwrap().is_ok());
        assert!(second.now_or_never().unwrap().is_err());
    }
}
