//! At most one task for each key, whose result all who ask meanwhile share.

use std::{hash::Hash, sync::Arc};

use dashmap::{DashMap, Entry};
use tokio::sync::watch;

type Running<K, T> = Arc<DashMap<K, watch::Receiver<Option<T>>>>;

pub struct SharedTasks<K, T>(Running<K, T>);

/// Frees the key when its task ends, even by a panic.
struct Claim<K: Eq + Hash, T> {
    running: Running<K, T>,
    key: K,
}

impl<K, T> SharedTasks<K, T>
where
    K: Copy + Eq + Hash + Send + Sync + 'static,
    T: Clone + Send + Sync + 'static,
{
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// Spawns `task` unless one runs for this key. The task goes on whether or not its result is
    /// awaited. That is `None` if it did not finish.
    pub fn join_or_spawn<Task>(
        &self,
        key: K,
        task: Task,
    ) -> impl Future<Output = Option<T>> + use<K, T, Task>
    where
        Task: Future<Output = T> + Send + 'static,
    {
        let (mut result, sender) = match self.0.entry(key) {
            Entry::Occupied(running) => (running.get().clone(), None),
            Entry::Vacant(free) => {
                let (sender, receiver) = watch::channel(None);
                (free.insert(receiver).clone(), Some(sender))
            }
        };
        if let Some(sender) = sender {
            let claim = Claim { running: Arc::clone(&self.0), key };
            tokio::spawn(async move {
                let done = task.await;
                // First, so that whoever has this result and asks again gets a new task.
                drop(claim);
                sender.send_replace(Some(done));
            });
        }
        async move { result.wait_for(Option::is_some).await.ok()?.clone() }
    }
}

impl<K: Eq + Hash, T> Drop for Claim<K, T> {
    fn drop(&mut self) {
        self.running.remove(&self.key);
    }
}
