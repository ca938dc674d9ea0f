//! Keeps searches off the threads that answer requests.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::{Error, places::Places};
use crate::{client::Client, engine, rules::Shape};

/// A search takes up to a quarter of a second, so the last in a full queue waits about three.
const PLACES_PER_THREAD: usize = 12;

pub struct SearchPool {
    /// For searches that are running or waiting.
    places: Arc<Places>,
    threads: Arc<Semaphore>,
}

impl SearchPool {
    /// Searches get half as many threads as requests do, and one client a quarter of the places.
    pub fn new(workers: usize) -> Self {
        let threads = workers.div_ceil(2);
        let places = threads * PLACES_PER_THREAD;
        Self { places: Places::new(places, places / 4), threads: Arc::new(Semaphore::new(threads)) }
    }

    /// Runs the engine's `work` on a board of this shape: at once if it is only a look-up. A caller
    /// that leaves while waiting costs nothing.
    pub async fn run<T: Send + 'static>(
        &self,
        client: Client,
        shape: Shape,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        if engine::needs_search(shape) {
            // Boxed, so that a 3×3 request does not carry the room for this wait.
            Box::pin(self.run_on_a_thread(client, work)).await
        } else {
            Ok(work())
        }
    }

    async fn run_on_a_thread<T: Send + 'static>(
        &self,
        client: Client,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let place = self.places.take(client).map_err(|_| Error::EngineBusy)?;
        let thread =
            Arc::clone(&self.threads).acquire_owned().await.map_err(|_| Error::Internal)?;
        let search = tokio::task::spawn_blocking(move || {
            // Held until the work ends, even if the caller has left by then.
            let _held = (place, thread);
            work()
        });
        search.await.map_err(|error| {
            tracing::error!(%error, "a search failed");
            Error::Internal
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{net::IpAddr, sync::mpsc};

    use futures_util::FutureExt;

    use super::*;

    fn client(number: u8) -> Client {
        Client::from(IpAddr::from([127, 0, 0, number]))
    }

    #[tokio::test]
    async fn a_full_pool_refuses_searches_and_does_none_for_callers_that_left() {
        let (pool, large) = (SearchPool::new(1), Shape::new(9, 9, 5).unwrap());
        let (release, released) = mpsc::channel();
        let mut running = Box::pin(pool.run(client(0), large, move || released.recv().unwrap()));
        assert!(running.as_mut().now_or_never().is_none());

        let (ran, runs) = mpsc::channel();
        let mut waiting = Vec::new();
        let admitted = [1, 2, 3, 4, 5].map(|number| {
            let before = waiting.len();
            for ran in vec![ran.clone(); 5] {
                let mut search = Box::pin(pool.run(client(number), large, move || ran.send(())));
                match search.as_mut().now_or_never() {
                    None => waiting.push(search),
                    Some(answer) => assert!(matches!(answer, Err(Error::EngineBusy))),
                }
            }
            waiting.len() - before
        });
        assert_eq!(admitted, [3, 3, 3, 2, 0]);
        assert!(pool.run(client(5), Shape::CLASSIC, || ()).await.is_ok());

        drop(waiting);
        release.send(()).unwrap();
        running.await.unwrap();
        assert!(pool.run(client(5), large, || ()).await.is_ok());
        assert_eq!((runs.try_iter().count(), pool.places.taken()), (0, 0));
    }
}
