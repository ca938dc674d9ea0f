//! Keeps searches off the threads that serve requests, and shares them out between clients.

use std::sync::Arc;

use super::{
    Error,
    fair_queue::{FairQueue, Turn},
    permits::{Permit, Permits},
};
use crate::client::Client;

/// Replies to timed moves have places of their own, so that no flood of other searches can have a
/// move refused while its clock runs. Half are kept for clients that have none.
const PROMISED_PLACES: usize = 8192;
const PROMISED_PLACES_PER_CLIENT: usize = 256;

pub struct SearchPool {
    queue: FairQueue,
    promised: Arc<Permits>,
}

/// The right to run one search at a time.
pub struct SearchThread<'a>(Turn<'a>);

impl SearchPool {
    pub fn new(threads: usize) -> Self {
        let promised = Permits::new(PROMISED_PLACES, PROMISED_PLACES_PER_CLIENT);
        Self { queue: FairQueue::new(threads), promised }
    }

    pub async fn wait_for_thread(&self, client: Client) -> Result<SearchThread<'_>, Error> {
        self.queue.wait(client).await.map(SearchThread)
    }

    /// A caller that leaves while it waits costs no search.
    pub async fn run<T: Send + 'static>(
        &self,
        client: Client,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.wait_for_thread(client).await?.run(search).await
    }

    /// To be held from before a timed move is stored until its reply is.
    pub fn promise_place(&self, client: Client) -> Result<Permit, Error> {
        self.promised.take(client, PROMISED_PLACES / 2).or(Err(Error::EngineBusy))
    }

    /// For the reply to a stored move, which some server has promised. It is never refused.
    pub async fn run_promised<T: Send + 'static>(
        &self,
        client: Client,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        SearchThread(self.queue.wait_with(None, client).await).run(search).await
    }
}

impl SearchThread<'_> {
    pub async fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let slot = Arc::clone(&self.0.slot);
        let running = tokio::task::spawn_blocking(move || {
            // A search cannot be stopped, so it keeps its slot even if the caller leaves.
            let _slot = slot;
            search()
        });
        running.await.map_err(|error| {
            tracing::error!(%error, "a search failed");
            Error::Internal
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{net::IpAddr, sync::mpsc};

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    fn client(number: u8) -> Client {
        Client::from(IpAddr::from([127, 0, 0, number]))
    }

    #[tokio::test]
    async fn a_full_pool_refuses_searches_and_does_none_for_callers_that_left() {
        let pool = SearchPool::new(1);
        let (release, released) = mpsc::channel();
        let mut running = Box::pin(pool.run(client(0), move || released.recv().unwrap()));
        assert!(running.as_mut().now_or_never().is_none());

        let (ran, runs) = mpsc::channel();
        let mut waiting = Vec::new();
        let admitted = [1, 2, 3].map(|number| {
            let before = waiting.len();
            for ran in vec![ran.clone(); 60] {
                let mut search = Box::pin(pool.run(client(number), move || ran.send(())));
                match search.as_mut().now_or_never() {
                    None => waiting.push(search),
                    Some(refusal) => assert!(matches!(refusal, Err(Error::EngineBusy))),
                }
            }
            waiting.len() - before
        });
        assert_eq!(admitted, [48, 47, 1]);

        drop(waiting);
        release.send(()).unwrap();
        running.await.unwrap();
        assert!(pool.run(client(3), || ()).await.is_ok());
        assert_eq!((runs.try_iter().count(), pool.queue.places_taken()), (0, 0));
    }

    #[tokio::test]
    async fn a_flood_holds_another_client_up_by_one_search() {
        let pool = SearchPool::new(1);
        let (ran, runs) = mpsc::channel();
        let searches = [1, 1, 1, 1, 2, 2].map(|number| {
            let ran = ran.clone();
            pool.run(client(number), move || {
                // Long enough for every search to be queued before the first one ends.
                std::thread::sleep(std::time::Duration::from_millis(50));
                ran.send(number).unwrap();
            })
        });
        join_all(searches).await;
        assert_eq!(runs.try_iter().collect::<Vec<_>>(), [1, 2, 1, 2, 1, 1]);
    }
}
