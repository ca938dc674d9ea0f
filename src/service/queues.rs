//! Lets the changes to one game take turns within this process.

use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::game::GameId;

/// A queue exists only while a change is in it.
#[derive(Default)]
pub struct Queues(DashMap<GameId, Arc<Mutex<()>>>);

/// The next change may start when this is dropped.
pub struct Turn<'a> {
    queues: &'a Queues,
    id: GameId,
    guard: Option<OwnedMutexGuard<()>>,
}

impl Queues {
    pub async fn wait(&self, id: GameId) -> Turn<'_> {
        // Made first, so that a caller who leaves while waiting tidies up too.
        let mut turn = Turn { queues: self, id, guard: None };
        let queue = Arc::clone(&self.0.entry(id).or_default());
        turn.guard = Some(queue.lock_owned().await);
        turn
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.guard = None;
        self.queues.0.remove_if(&self.id, |_, queue| Arc::strong_count(queue) == 1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_queue_admits_one_at_a_time_and_goes_with_its_last_caller() {
        let (queues, id) = (Queues::default(), GameId::from_random_bytes([1; 16]));
        let first = queues.wait(id).now_or_never().unwrap();
        let mut second = Box::pin(queues.wait(id));
        assert!(second.as_mut().now_or_never().is_none());
        drop(first);
        assert_eq!(queues.0.len(), 1);
        drop(second);
        assert!(queues.0.is_empty());
    }
}
