//! Hints, analyses and reviews.

use std::sync::Arc;

use hashlink::LruCache;
use parking_lot::Mutex;

use super::{Error, Service};
use crate::{
    client::Client,
    engine::{self, Analysis, Difficulty, ReviewedMove, Seed},
    game::Game,
    rules::Position,
};

/// The latest hints that took a search, of about a kilobyte each.
pub(super) struct HintCache(Mutex<LruCache<(Position, Seed), Analysis>>);

impl Default for HintCache {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(256)))
    }
}

impl HintCache {
    fn get(&self, key: &(Position, Seed)) -> Option<Analysis> {
        self.0.lock().get(key).cloned()
    }
}

impl Service {
    /// The expert's view for the side to move, if there is one.
    pub async fn hints(&self, client: Client, game: &Game) -> Result<Option<Analysis>, Error> {
        let standing = game.standing();
        if standing.turn.is_none() || !engine::needs_search(standing.position.shape()) {
            return Ok(game.hints());
        }
        let key = (standing.position, game.seed());
        if let Some(known) = self.hints.get(&key) {
            return Ok(Some(known));
        }
        let (cache, game) = (Arc::clone(&self.hints), game.clone());
        // The same hint may have been searched while this one waited.
        let search = move || {
            let analysis = cache.get(&key).or_else(|| game.hints())?;
            cache.0.lock().insert(key, analysis.clone());
            Some(analysis)
        };
        self.searches.run(client, true, search).await
    }

    pub async fn analyse(
        &self,
        client: Client,
        position: Position,
        difficulty: Difficulty,
        seed: Seed,
    ) -> Result<Option<Analysis>, Error> {
        let is_search = position.turn().is_some() && engine::needs_search(position.shape());
        let analyse = move || engine::analyse(&position, difficulty, seed);
        self.searches.run(client, is_search, analyse).await
    }

    pub async fn review(&self, client: Client, game: &Game) -> Result<Vec<ReviewedMove>, Error> {
        let is_search = engine::needs_search(game.round().shape());
        let game = game.clone();
        self.searches.run(client, is_search, move || game.review()).await
    }
}
