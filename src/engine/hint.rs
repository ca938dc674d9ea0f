//! The analysis of a board of more than 16 cells.
//!
//! A move takes one search. Advice must also hold up at the next turn, so a hint takes more steps:
//!
//! 1. **Search** the position, as the expert would. If the player is in trouble, search on for longer,
//!    since that is where the move that looks best is most often lost.
//! 2. **Recall** a win. A long proof can take a search's last nodes, and the next search may then miss
//!    it. So the player's earlier turn is searched again, and if its move was proved to win, that
//!    search goes on to this position.
//! 3. **Check** the best move, with the very search that the opponent's hint will begin with. If that
//!    wins, the move is lost and the next one is checked. If it only finds the opponent far ahead, its
//!    line is [played on](Search::play_on) in search of a longer win.
//! 4. **Sweep** the other moves, once two have been refuted. The position is then probably lost, and
//!    hundreds of moves are too many to check one by one.
//!
//! Each step starts a new search with dice that depend on its position alone. So it finds just what
//! the hint of that position found, or will find, and nothing has to be remembered.

use std::cmp::min;

use super::{
    Analysis, AnalysisQuestion, Evaluation, Piecewise, Verdict,
    score::{DRAW, Score},
    search::{Effort, Findings, Search, Sweep},
    solver,
};
use crate::rules::{Cell, Mark, Position};

/// No step begins once a hint has spent the budget of this many searches. With fewer, a lost position
/// is often left half proved, and a poor move that has not been checked leads it.
const BUDGET_IN_SEARCHES: u32 = 10;
/// No line is played on once it has spent this many, which leaves the rest to check the next moves.
const SEARCHES_TO_PLAY_ON: u32 = 5;
/// How many of the player's earlier turns a win is recalled from.
const RECALLED_TURNS: usize = 4;
/// With no better score than this, only the last turn is worth recalling.
const WINNING_SCORE: Score = 450;
/// With a worse score than this, the position gets this many more searches' budget.
const TROUBLED_SCORE: Score = -200;
const SEARCHES_IN_TROUBLE: u32 = 2;
const REFUTATIONS_BEFORE_A_SWEEP: u32 = 2;
/// The search for the next best move gets half as much after each refutation, up to this many times.
const MAX_HALVINGS: u32 = 6;

/// A position in which the side to move has moved before, and the move that it made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EarlierTurn {
    position: Position,
    played: Cell,
}

/// An analysis under way. It holds no search's table between its pieces.
pub struct Hint {
    question: AnalysisQuestion,
    mover: Mark,
    effort: Effort,
    next_step: Option<Step>,
    /// What is known so far, and the nodes of all the steps together.
    findings: Findings,
    /// How many moves have been the best until a check refuted them.
    refutations: u32,
    line: Vec<Cell>,
}

#[derive(Clone, Copy)]
enum Step {
    Search,
    /// Of the earlier turn with this index.
    Recall(usize),
    Check,
    Sweep,
}

/// The last turns of the side that is to move after these legal `moves`, the latest first. Where
/// every position is solved, none is needed.
pub fn earlier_turns(start: &Position, moves: &[Cell]) -> Vec<EarlierTurn> {
    if solver::solves_all_of(start.shape()) {
        return Vec::new();
    }
    let turn = |index: usize| {
        Some(EarlierTurn { position: start.play_all(&moves[..index]).ok()?, played: moves[index] })
    };
    (0..moves.len()).rev().skip(1).step_by(2).take(RECALLED_TURNS).filter_map(turn).collect()
}

impl Hint {
    /// There is none once the game is over.
    pub fn new(question: AnalysisQuestion) -> Option<Self> {
        Self::with_effort(question, Effort::EXPERT)
    }

    /// With a weaker or stronger search than the expert's.
    pub fn with_effort(question: AnalysisQuestion, effort: Effort) -> Option<Self> {
        Some(Self {
            mover: question.position.turn()?,
            question,
            effort,
            next_step: Some(Step::Search),
            findings: Findings { evaluations: Vec::new(), score: DRAW, nodes: 0 },
            refutations: 0,
            line: Vec::new(),
        })
    }

    /// A new hint that takes these verdicts as proved.
    pub(super) fn knowing(mut self, known: &[Evaluation]) -> Self {
        self.findings.evaluations = known.to_vec();
        self
    }

    pub(super) fn findings(&self) -> &Findings {
        &self.findings
    }

    fn budget(&self) -> u32 {
        self.effort.nodes_on(self.question.position.rules())
    }

    fn search(&mut self, search: &mut Search) -> Step {
        self.search_position(search, self.budget());
        let Findings { evaluations, score, .. } = &self.findings;
        if evaluations[0].verdict == Verdict::Unknown && *score < TROUBLED_SCORE {
            self.search_position(search, SEARCHES_IN_TROUBLE * self.budget());
        }
        self.mark_losses(search, Sweep::BRIEF);
        self.recall_or_check(search, 0)
    }

    /// Whether the earlier turn with this index is worth a search. A proof refutes every reply, which
    /// it can only do in time if the move threatened a quick win.
    fn recall_or_check(&self, search: &mut Search, index: usize) -> Step {
        let least_score = if index == 0 { DRAW } else { WINNING_SCORE };
        let is_worthwhile = self.question.earlier_turns.get(index).is_some_and(|turn| {
            let after = turn.position.play(turn.played).expect("it was played");
            self.findings.score > least_score
                && search.is_threatened(&after, !self.mover, Sweep::BRIEF)
        });
        if is_worthwhile { Step::Recall(index) } else { Step::Check }
    }

    fn recall(&mut self, search: &mut Search, index: usize) -> Step {
        let EarlierTurn { position, played } = self.question.earlier_turns[index];
        let was_a_win = |each: &Evaluation| each.cell == played && each.verdict.is_win();
        if self.first_search(search, &position, self.mover).evaluations.iter().any(was_a_win) {
            self.search_position(search, self.budget());
            Step::Check
        } else {
            self.recall_or_check(search, index + 1)
        }
    }

    /// There is no next step once the best move has stood up.
    fn check(&mut self, search: &mut Search) -> Option<Step> {
        let cell = self.findings.evaluations[0].cell;
        let after = self.question.position.play(cell).expect("an evaluated move is legal");
        let opponent = after.turn()?;
        let replies = self.first_search(search, &after, opponent);
        let score = -replies.score;
        let node_limit = (SEARCHES_TO_PLAY_ON * self.budget()).saturating_sub(self.findings.nodes);
        let reply = search.play_on(&after, opponent, replies, self.question.seed, node_limit);
        // Only a loss is taken from it. A win that the position's own search misses could not be
        // seen by the check of the move before, nor be recalled.
        if !reply.is_win() {
            if self.refutations > 0 {
                // It has searched deeper than the search that chose this move.
                self.findings.score = score;
            }
            return None;
        }
        self.findings.evaluations[0].verdict = reply.one_ply_earlier();
        self.refutations += 1;
        // The table now holds the refutation, which often serves against other moves too.
        self.search_position(search, self.budget() >> min(self.refutations, MAX_HALVINGS));
        Some(if self.refutations == REFUTATIONS_BEFORE_A_SWEEP { Step::Sweep } else { Step::Check })
    }

    fn sweep(&mut self, search: &mut Search) -> Step {
        self.mark_losses(search, Sweep::THOROUGH);
        Step::Check
    }

    /// The search with which the hint of that `position` begins.
    fn first_search(&self, search: &mut Search, position: &Position, mover: Mark) -> Findings {
        search.analyse(position, mover, &mut self.question.seed.dice(position))
    }

    /// Searches the position that is asked about, and keeps what has been proved of it before.
    fn search_position(&mut self, search: &mut Search, budget: u32) {
        let position = &self.question.position;
        let dice = &mut self.question.seed.dice(position);
        let found = search.run(position, self.mover, &self.findings.evaluations, budget, dice);
        self.findings.evaluations = found.evaluations;
        self.findings.score = found.score;
    }

    fn mark_losses(&mut self, search: &mut Search, sweep: Sweep) {
        let position = &self.question.position;
        search.mark_losses(position, self.mover, &mut self.findings.evaluations, sweep);
    }
}

impl Piecewise for Hint {
    type Answer = Option<Analysis>;

    fn advance(&mut self) -> bool {
        let Some(step) = self.next_step else { return false };
        let search = &mut Search::new(self.effort);
        let next_step = match step {
            Step::Search => Some(self.search(search)),
            Step::Recall(index) => Some(self.recall(search, index)),
            Step::Check => self.check(search),
            Step::Sweep => Some(self.sweep(search)),
        };
        self.findings.nodes += search.nodes_spent();

        let position = &self.question.position;
        let best = self.findings.evaluations[0];
        let node_limit =
            BUDGET_IN_SEARCHES * self.effort.at_least_experts_nodes_on(position.rules());
        let is_open = best.verdict == Verdict::Unknown && self.findings.nodes < node_limit;
        self.next_step = next_step.filter(|_| is_open);
        if self.next_step.is_none() && self.question.with_line {
            self.line = search.best_line(position, best, self.question.seed);
        }
        self.next_step.is_some()
    }

    fn finish(self) -> Option<Analysis> {
        let AnalysisQuestion { position, difficulty, seed, .. } = &self.question;
        let Findings { evaluations, score, .. } = self.findings;
        let weaker_move = difficulty.weaker_move(position, self.mover, &mut seed.dice(position));
        let suggestion = weaker_move.unwrap_or(evaluations.first()?.cell);
        self.question.conclude(suggestion, evaluations, score, self.line)
    }
}
