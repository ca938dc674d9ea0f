//! Hints, analyses and reviews.

use super::{Error, Service};
use crate::{
    client::Client,
    engine::{self, Analysis, Difficulty, Review, ReviewedMove, Seed, Verdict},
    game::{Game, NumberedRound, Round},
    rules::{Cell, Position},
};

/// All that an analysis depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnalysisQuestion {
    pub position: Position,
    pub difficulty: Difficulty,
    pub seed: Seed,
    pub explain: bool,
}

/// All that a review depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ReviewQuestion {
    start: Position,
    moves: Vec<Cell>,
    seed: Seed,
}

impl Service {
    /// The expert's view for the side to move, if there is one. Both players and every watcher may
    /// ask for the same hints, so those that take a search are cached.
    pub async fn hints(
        &self,
        client: Client,
        game: &Game,
        explain: bool,
    ) -> Result<Option<Analysis>, Error> {
        let (position, status) = game.position_and_status();
        if status.turn().is_none() {
            return Ok(None);
        }
        let question = AnalysisQuestion {
            position,
            difficulty: Difficulty::Expert,
            seed: game.seed(),
            explain,
        };
        if !question.needs_search() {
            return Ok(question.answer());
        }
        let is_won = self.follows_a_winning_hint(game.round(), question);
        let search = move || {
            if is_won {
                engine::analyse_won(&position, question.seed, explain)
            } else {
                question.answer()
            }
        };
        let thread = self.searches.wait_for_thread(client);
        self.hints.get_or_search(question, thread, async |thread| thread.run(search).await).await
    }

    /// Whether the mover's last move was a win in hints that are still cached.
    fn follows_a_winning_hint(&self, round: &Round, question: AnalysisQuestion) -> bool {
        let [earlier @ .., own_move, _reply] = round.moves() else { return false };
        let position = round.start().play_all(earlier).expect("a round holds only legal moves");
        let Some(Some(hints)) = self.hints.get(&AnalysisQuestion { position, ..question }) else {
            return false;
        };
        hints
            .evaluations
            .iter()
            .any(|each| each.cell == *own_move && matches!(each.verdict, Verdict::Win(_)))
    }

    pub async fn analyse(
        &self,
        client: Client,
        question: AnalysisQuestion,
    ) -> Result<Option<Analysis>, Error> {
        if question.needs_search() {
            self.searches.run(client, move || question.answer()).await
        } else {
            Ok(question.answer())
        }
    }

    pub async fn review(
        &self,
        client: Client,
        numbered: &NumberedRound,
    ) -> Result<Vec<ReviewedMove>, Error> {
        let shape = numbered.round.shape();
        let question = ReviewQuestion {
            start: numbered.round.start(),
            moves: numbered.round.moves().to_vec(),
            seed: numbered.seed(),
        };
        if !engine::needs_search(shape) {
            return Ok(question.answer());
        }
        if engine::is_small(shape) {
            return self.searches.run(client, move || question.answer()).await;
        }
        let turn = self.review_queue.wait(client);
        self.reviews
            .get_or_search(question.clone(), turn, async |_| {
                self.review_in_pieces(client, &question).await
            })
            .await
    }

    /// Each piece queues for a thread anew, so that a move waits for one piece and not for all.
    async fn review_in_pieces(
        &self,
        client: Client,
        question: &ReviewQuestion,
    ) -> Result<Vec<ReviewedMove>, Error> {
        let mut review = Review::new(&question.start, &question.moves, question.seed);
        loop {
            let next_piece = move || {
                let has_more = review.advance();
                (review, has_more)
            };
            match self.searches.run(client, next_piece).await? {
                (unfinished, true) => review = unfinished,
                (finished, false) => return Ok(finished.finish()),
            }
        }
    }
}

impl AnalysisQuestion {
    fn needs_search(&self) -> bool {
        self.position.turn().is_some() && engine::needs_search(self.position.shape())
    }

    fn answer(&self) -> Option<Analysis> {
        if self.explain {
            engine::explain(&self.position, self.difficulty, self.seed)
        } else {
            engine::analyse(&self.position, self.difficulty, self.seed)
        }
    }
}

impl ReviewQuestion {
    fn answer(&self) -> Vec<ReviewedMove> {
        engine::review(&self.start, &self.moves, self.seed)
    }
}
