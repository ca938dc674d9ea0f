//! Each move of a round beside the best one.
//!
//! On a large board every position gets a brief search, from the last to the first, and proofs pass
//! between neighbours. A mistake shows where a proved result meets an unknown one. The unknown side
//! is then checked as hard as a hint would be. If it turns out lost, the mistake moves back.

use std::cmp::Reverse;

use super::{
    Difficulty, Evaluation, Seed, Verdict, analyse, is_small,
    score::{self, DRAW, Score},
    search::{Effort, Search},
    solver,
};
use crate::rules::{Cell, Mark, Position};

/// A review's budget, counted in hints.
const BUDGET_IN_HINTS: u32 = 14;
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

/// A review under way. It goes in pieces, so that other searches can run in between.
pub struct Review {
    plies: Vec<Ply>,
    seed: Seed,
    search: Search,
    /// The budget of one hint under the round's rules.
    hint_nodes: u32,
    nodes_left: u32,
}

/// A position of the round with a side to move, and what is known of it.
struct Ply {
    position: Position,
    mover: Mark,
    /// `None` in the last position of a round that no mark has ended.
    played: Option<Cell>,
    /// Every move, in the search's order of preference.
    evaluations: Vec<Evaluation>,
    score: Score,
    stage: Stage,
}

/// How closely a position has been looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unseen,
    /// It has had a brief search.
    Glanced,
    /// It has had a hint's search.
    Searched,
    /// The position after this move, which seemed the best, has been searched too.
    Checked(Cell),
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
    let mut review = Review::new(start, moves, seed);
    while review.advance() {}
    review.finish()
}

impl Review {
    pub fn new(start: &Position, moves: &[Cell], seed: Seed) -> Self {
        let hint_nodes = Effort::EXPERT.nodes_on(start.rules());
        Self {
            plies: Ply::all(start, moves),
            seed,
            search: Search::new(Effort::EXPERT),
            hint_nodes,
            nodes_left: BUDGET_IN_HINTS * hint_nodes,
        }
    }

    /// Does the work of a hint or two, and says whether there may be more.
    pub fn advance(&mut self) -> bool {
        let mut nodes: u32 = 0;
        while nodes < self.hint_nodes / 4 {
            let Some(index) = (0..self.plies.len()).rfind(|&index| self.is_due(index)) else {
                return false;
            };
            let spent = self.examine(index) + SETUP_NODES;
            nodes += spent;
            self.nodes_left = self.nodes_left.saturating_sub(spent);
            self.pass_proofs_on();
        }
        true
    }

    /// Each move takes its verdict from the position after it, so that neighbours always agree.
    pub fn finish(mut self) -> Vec<ReviewedMove> {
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

    /// Whether a position needs a search, or a harder one than it has had.
    fn is_due(&self, index: usize) -> bool {
        let ply = &self.plies[index];
        let before = self.plies[..index].last();
        let best = ply.best();
        // The move before is proved to lose, but the way to win has yet to be found here.
        let owes_a_win = before.and_then(Ply::played_verdict).is_some_and(|verdict| {
            matches!(verdict, Verdict::Lose(_)) && best.verdict < verdict.one_ply_later()
        });
        // A round that stops here counts as lost by the side to move, which has probably resigned.
        let loses = matches!(ply.played_verdict(), Some(Verdict::Lose(_)) | None);
        let follows_a_win =
            before.is_some_and(|before| matches!(before.best().verdict, Verdict::Win(_)));
        let is_in_doubt = best.verdict == Verdict::Unknown && (loses || follows_a_win);
        match ply.stage {
            Stage::Unseen => true,
            Stage::Glanced => is_in_doubt || owes_a_win,
            stage => is_in_doubt && stage != Stage::Checked(best.cell),
        }
    }

    /// Takes a position to its next stage, and gives the nodes that it spent.
    fn examine(&mut self, index: usize) -> u32 {
        let ply = &self.plies[index];
        let is_solvable = ply.position.shape().cell_count() <= solver::MAX_FREE;
        match ply.stage {
            Stage::Searched => self.check_best_move(index),
            _ if is_solvable => self.search_ply(index, self.hint_nodes, Stage::Searched),
            Stage::Unseen => self.search_ply(index, self.glance_nodes(), Stage::Glanced),
            Stage::Glanced | Stage::Checked(_) => {
                let budget = self.hint_nodes.min(self.nodes_left / 4);
                self.search_ply(index, budget, Stage::Searched)
            }
        }
    }

    /// The budget of a brief search. Those of a whole round take at most about two hints.
    fn glance_nodes(&self) -> u32 {
        let plies = u32::try_from(self.plies.len()).unwrap_or(0);
        self.hint_nodes / (plies / 2).max(16)
    }

    /// Searches a position, which brings it to `stage`. Gives the nodes that it spent.
    fn search_ply(&mut self, index: usize, budget: u32, stage: Stage) -> u32 {
        let ply = &mut self.plies[index];
        let dice = &mut self.seed.dice(&ply.position);
        let findings = self.search.run(&ply.position, ply.mover, &ply.evaluations, budget, dice);
        ply.evaluations = findings.evaluations;
        ply.score = findings.score;
        ply.stage = stage;
        findings.nodes
    }

    /// Searches the position after the move that seems best, and gives the nodes that it spent. It
    /// tries twice as hard as a hint, so that a hint there does not refute the review's advice.
    fn check_best_move(&mut self, index: usize) -> u32 {
        let budget = (2 * self.hint_nodes).min(self.nodes_left / 3);
        let ply = &mut self.plies[index];
        let dice = &mut self.seed.dice(&ply.position);
        let cell = ply.best().cell;
        let after = ply.position.play(cell).expect("an evaluated move is legal");
        let findings = self.search.run(&after, !ply.mover, &[], budget, dice);
        // With no reply, the move has filled the board.
        let reply = findings.evaluations.iter().map(|each| each.verdict).max();
        ply.learn(cell, reply.unwrap_or(Verdict::Draw).one_ply_earlier());
        ply.stage = Stage::Checked(cell);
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

impl Ply {
    /// The positions of a round, up to its end or its first illegal move.
    fn all(start: &Position, moves: &[Cell]) -> Vec<Self> {
        let mut plies: Vec<Self> = Vec::new();
        let mut position = *start;
        while let Some(mover) = position.turn() {
            if let Some(&cell) = moves.get(plies.len())
                && let Ok(next) = position.play(cell)
            {
                plies.push(Self::unseen(position, mover, Some(cell)));
                position = next;
            } else {
                plies.push(Self::unseen(position, mover, None));
                break;
            }
        }
        plies
    }

    fn unseen(position: Position, mover: Mark, played: Option<Cell>) -> Self {
        let unknown = |cell: Cell| Evaluation { cell, verdict: Verdict::Unknown };
        let evaluations = position.legal_moves().map(unknown).collect();
        Self { position, mover, played, evaluations, score: DRAW, stage: Stage::Unseen }
    }

    /// On a small board the best move is the one that the expert would play.
    fn solve(&self, seed: Seed) -> Option<ReviewedMove> {
        let analysis = analyse(&self.position, Difficulty::Expert, seed)?;
        let find = |cell: Cell| analysis.evaluations.iter().copied().find(|each| each.cell == cell);
        let played = find(self.played?)?;
        let best = find(analysis.suggestion)?;
        let estimate = score::estimate(self.mover, played.verdict, DRAW);
        Some(ReviewedMove { mark: self.mover, played, best, estimate })
    }

    /// The move with the best verdict. Of equal ones, it is the one that the search prefers.
    fn best(&self) -> Evaluation {
        *self.evaluations.iter().min_by_key(|each| Reverse(each.verdict)).expect("the game is on")
    }

    fn played_verdict(&self) -> Option<Verdict> {
        Some(self.evaluations.iter().find(|each| Some(each.cell) == self.played)?.verdict)
    }

    fn evaluation_mut(&mut self, cell: Cell) -> Option<&mut Evaluation> {
        self.evaluations.iter_mut().find(|each| each.cell == cell)
    }

    fn learn(&mut self, cell: Cell, verdict: Verdict) {
        if let Some(known) = self.evaluation_mut(cell) {
            known.verdict.tighten(verdict);
        }
    }
}
