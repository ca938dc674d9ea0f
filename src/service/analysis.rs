//! Hints, analyses and reviews.

use std::ops::ControlFlow::{Break, Continue};

use super::{Error, Service};
use crate::{
    client::Client,
    engine::{self, Analysis, AnalysisQuestion, Hint, Piecewise, Review, ReviewedMove, Seed},
    game::{Game, NumberedRound},
    rules::{Cell, Position},
};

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
        let (_, status) = game.position_and_status();
        if status.turn().is_none() {
            return Ok(None);
        }
        let round = game.round();
        let question =
            AnalysisQuestion::of_round(&round.start(), round.moves(), game.seed(), explain);
        if !question.needs_search() {
            return Ok(question.answer());
        }
        let turn = self.analysis_queue.wait(client);
        self.hints.get_or_search(question.clone(), turn, self.search(client, question)).await
    }

    pub async fn analyse(
        &self,
        client: Client,
        question: AnalysisQuestion,
    ) -> Result<Option<Analysis>, Error> {
        if !question.needs_search() {
            return Ok(question.answer());
        }
        let _turn = self.analysis_queue.wait(client).await?;
        self.search(client, question).await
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
        let search = async {
            let review = Review::new(&question.start, &question.moves, question.seed);
            self.in_pieces(client, review).await
        };
        self.reviews.get_or_search(question.clone(), turn, search).await
    }

    async fn search(
        &self,
        client: Client,
        question: AnalysisQuestion,
    ) -> Result<Option<Analysis>, Error> {
        if engine::is_small(question.position.shape()) {
            return self.searches.run(client, move || question.answer()).await;
        }
        let Some(hint) = Hint::new(question) else { return Ok(None) };
        self.in_pieces(client, hint).await
    }

    /// Each piece queues for a thread anew, so that a move waits for one piece and not for all.
    async fn in_pieces<Work>(&self, client: Client, mut work: Work) -> Result<Work::Answer, Error>
    where
        Work: Piecewise<Answer: Send> + Send + 'static,
    {
        loop {
            let next_piece =
                move || if work.advance() { Continue(work) } else { Break(work.finish()) };
            match self.searches.run(client, next_piece).await? {
                Continue(unfinished) => work = unfinished,
                Break(answer) => return Ok(answer),
            }
        }
    }
}

impl ReviewQuestion {
    fn answer(&self) -> Vec<ReviewedMove> {
        engine::review(&self.start, &self.moves, self.seed)
    }
}
