//! Each move of a round beside the best one.
//!
//! On a large board every position gets a brief search, from the last to the first, and proofs pass
//! between neighbours. A mistake shows where a proved result meets an unknown one. The unknown
//! position then gets its [`Hint`]. If that finds it lost, the mistake moves back. If not, the hint's
//! move is the better one: it has been checked, and hints give it to whoever plays on from there.
//!
//! The rest of the round may prove that very move lost. The position is then probably lost too, and
//! gets a much longer look before the review contradicts its hint.

mod ply;

use std::mem;

use ply::{Ply, Stage};

use super::{
    AnalysisQuestion, Evaluation, Hint, Piecewise, Seed, Verdict, is_small,
    score::{self, DRAW, Score},
    search::{Effort, Search},
    solver,
};
use crate::rules::{Cell, Mark, Position};

/// A review's budget, counted in the budgets of the expert's moves.
const BUDGET_IN_SEARCHES: u32 = 24;
/// What it gets on top of that once it has proved a first hint lost.
const RESERVE_IN_SEARCHES: u32 = 36;
/// The searches of a hint that is taken again.
const SECOND_EFFORT: Effort = Effort { nodes: 3 * Effort::EXPERT.nodes, ..Effort::EXPERT };
/// What it costs to set up the search of a position, in nodes.
const SETUP_NODES: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedMove {
    pub mark: Mark,
    pub played: Evaluation,
    pub best: Evaluation,
    /// X's expected share of the point after the move.
    pub estimate: f64,
}

/// The review of a board of more than 16 cells, under way.
pub struct Review {
    plies: Vec<Ply>,
    seed: Seed,
    /// One for the whole round, so that what its table holds of later positions helps with earlier ones.
    /// It is boxed because it is large, and a review moves between threads.
    search: Box<Search>,
    /// The budget of one full search under the round's rules.
    search_nodes: u32,
    nodes_left: u32,
    reserve_nodes: u32,
}

/// What a position needs next.
#[derive(Clone, Copy)]
enum Task {
    Glance,
    /// On a board that is small enough, in place of all the other tasks.
    Solve,
    Search,
    StartHint,
    ContinueHint,
    /// A longer hint, which knows what the rest of the round has proved.
    RedoHint,
}

impl ReviewedMove {
    /// Whether the move has a worse outcome than the best one. A slower win is no mistake.
    pub fn is_mistake(self) -> bool {
        let outcome = |evaluation: Evaluation| match evaluation.verdict {
            Verdict::Win(_) => 1,
            Verdict::Unknown | Verdict::Draw => 0,
            Verdict::Lose(_) => -1,
        };
        outcome(self.played) < outcome(self.best)
    }
}

/// Reviews `moves`, played from `start`, up to the first that is not legal.
pub fn review(start: &Position, moves: &[Cell], seed: Seed) -> Vec<ReviewedMove> {
    if is_small(start.shape()) {
        return Ply::all(start, moves).iter().filter_map(|ply| ply.solve(seed)).collect();
    }
    Review::new(start, moves, seed).complete()
}

impl Piecewise for Review {
    type Answer = Vec<ReviewedMove>;

    fn advance(&mut self) -> bool {
        let mut nodes: u32 = 0;
        while nodes < self.search_nodes / 4 {
            let due = |index: usize| Some((index, self.task(index)?));
            let Some((index, task)) = (0..self.plies.len()).rev().find_map(due) else {
                return false;
            };
            let spent = self.examine(index, task) + SETUP_NODES;
            nodes += spent;
            self.nodes_left = self.nodes_left.saturating_sub(spent);
            self.pass_proofs_on();
        }
        true
    }

    /// Each move takes its verdict from the position after it, so that neighbours always agree.
    fn finish(mut self) -> Vec<ReviewedMove> {
        let mut reviewed: Vec<ReviewedMove> = Vec::new();
        // The best verdict and the score of the position after the ply in hand.
        let mut next_verdict: Option<Verdict> = None;
        let mut next_score: Score = DRAW;
        for ply in self.plies.iter_mut().rev() {
            if let Some(played) = ply.played.and_then(|cell| ply.evaluation_mut(cell)) {
                if let Some(reply) = next_verdict {
                    played.verdict = reply.one_ply_earlier();
                }
                let played = *played;
                let best = ply.best();
                reviewed.push(ReviewedMove {
                    mark: ply.mover,
                    played,
                    best: if best.verdict > played.verdict { best } else { played },
                    estimate: score::estimate(ply.mover, played.verdict, -next_score),
                });
            }
            next_verdict = Some(ply.best().verdict);
            next_score = ply.score;
        }
        reviewed.reverse();
        reviewed
    }
}

impl Review {
    pub fn new(start: &Position, moves: &[Cell], seed: Seed) -> Self {
        let search_nodes = Effort::EXPERT.nodes_on(start.rules());
        Self {
            plies: Ply::all(start, moves),
            seed: seed.for_advice(start.shape()),
            search: Box::new(Search::new(Effort::EXPERT)),
            search_nodes,
            nodes_left: BUDGET_IN_SEARCHES * search_nodes,
            reserve_nodes: RESERVE_IN_SEARCHES * search_nodes,
        }
    }

    fn task(&self, index: usize) -> Option<Task> {
        let ply = &self.plies[index];
        let before = self.plies[..index].last();
        let (best, played) = (ply.best(), ply.played_verdict());
        let is_unknown = best.verdict == Verdict::Unknown;
        // The move before is proved to lose, but the way to win has yet to be found here.
        let owes_a_win = before
            .and_then(Ply::played_verdict)
            .is_some_and(|verdict| verdict.is_loss() && best.verdict < verdict.one_ply_later());
        // The move before is about to be blamed for giving up a win, which it may well keep.
        let may_be_lost = is_unknown && before.is_some_and(|before| before.best().verdict.is_win());
        // A round that stops here counts as lost by the side to move, which has probably resigned.
        let loses = is_unknown && played.is_none_or(Verdict::is_loss);
        let misses_a_win = best.verdict.is_win() && played.is_some_and(|played| !played.is_win());
        match ply.stage {
            Stage::Unseen if solver::solves_all_of(ply.position.shape()) => Some(Task::Solve),
            Stage::Unseen => Some(Task::Glance),
            Stage::Hinting(_) => Some(Task::ContinueHint),
            Stage::Glanced if owes_a_win || may_be_lost => Some(Task::Search),
            Stage::Hinted(first) => {
                let has_nodes = self.nodes_left + self.reserve_nodes > 0;
                (has_nodes && loses && first != best.cell).then_some(Task::RedoHint)
            }
            _ if self.nodes_left == 0 || solver::solves_all_of(ply.position.shape()) => None,
            Stage::Glanced | Stage::Searched => {
                (loses || may_be_lost || misses_a_win).then_some(Task::StartHint)
            }
        }
    }

    /// Does a position's task, and gives the nodes that it spent.
    fn examine(&mut self, index: usize, task: Task) -> u32 {
        let (stage, spent) = match task {
            Task::Glance => (Stage::Glanced, self.search_ply(index, self.glance_nodes())),
            Task::Solve => (Stage::Searched, self.search_ply(index, self.search_nodes)),
            Task::Search => {
                let budget = self.search_nodes.min(self.nodes_left / 4);
                (Stage::Searched, self.search_ply(index, budget))
            }
            Task::StartHint => (Stage::Hinting(Box::new(self.hint(index, Effort::EXPERT))), 0),
            Task::ContinueHint => return self.plies[index].advance_hint(),
            Task::RedoHint => {
                self.nodes_left += mem::take(&mut self.reserve_nodes);
                let spent = self.search_ply(index, self.search_nodes);
                let hint = self.hint(index, SECOND_EFFORT).knowing(&self.plies[index].evaluations);
                (Stage::Hinting(Box::new(hint)), spent)
            }
        };
        self.plies[index].stage = stage;
        spent
    }

    /// With the expert's effort, the very hint that a game would get after the moves before this position.
    fn hint(&self, index: usize, effort: Effort) -> Hint {
        let moves: Vec<Cell> = self.plies[..index].iter().filter_map(|ply| ply.played).collect();
        let question =
            AnalysisQuestion::of_round(&self.plies[0].position, &moves, self.seed, false);
        Hint::with_effort(question, effort).expect("the game is on")
    }

    /// The budget of a brief search. Those of a whole round take at most about two full ones.
    fn glance_nodes(&self) -> u32 {
        let plies = u32::try_from(self.plies.len()).unwrap_or(0);
        self.search_nodes / (plies / 2).max(16)
    }

    /// Searches a position, and gives the nodes that it spent.
    fn search_ply(&mut self, index: usize, budget: u32) -> u32 {
        let ply = &mut self.plies[index];
        let dice = &mut self.seed.dice(&ply.position);
        let findings = self.search.run(&ply.position, ply.mover, &ply.evaluations, budget, dice);
        ply.evaluations = findings.evaluations;
        ply.score = findings.score;
        findings.nodes
    }

    /// Tells each position what its neighbours have proved.
    fn pass_proofs_on(&mut self) {
        // A position's result is that of the move that led to it.
        for index in (1..self.plies.len()).rev() {
            if let [.., before, ply] = &mut self.plies[..=index]
                && let Some(played) = before.played
            {
                before.learn(played, ply.best().verdict.one_ply_earlier());
            }
        }
        // After a winning move, every reply loses.
        for index in 1..self.plies.len() {
            if let Some(win @ Verdict::Win(_)) = self.plies[index - 1].played_verdict() {
                for reply in &mut self.plies[index].evaluations {
                    reply.verdict.tighten(win.one_ply_later());
                }
            }
        }
    }
}
