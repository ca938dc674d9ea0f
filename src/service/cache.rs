//! The latest answers of a search, so that the same question is not searched twice.

use std::hash::Hash;

use hashlink::LruCache;
use parking_lot::Mutex;

use super::Error;

/// An answer takes about a kilobyte.
const ANSWERS: usize = 256;

pub struct Cache<Question, Answer>(Mutex<LruCache<Question, Answer>>);

impl<Question: Eq + Hash, Answer: Clone> Cache<Question, Answer> {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(ANSWERS)))
    }

    /// The known answer, or else the one that `search` finds once it has its `turn`.
    pub async fn get_or_search<Turn>(
        &self,
        question: Question,
        turn: impl Future<Output = Result<Turn, Error>>,
        search: impl Future<Output = Result<Answer, Error>>,
    ) -> Result<Answer, Error> {
        if let Some(known) = self.get(&question) {
            return Ok(known);
        }
        let _turn = turn.await?;
        // Someone ahead in the queue may have asked the same.
        if let Some(known) = self.get(&question) {
            return Ok(known);
        }
        let answer = search.await?;
        self.0.lock().insert(question, answer.clone());
        Ok(answer)
    }

    fn get(&self, question: &Question) -> Option<Answer> {
        self.0.lock().get(question).cloned()
    }
}
