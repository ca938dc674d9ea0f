//! The stages of one search, and how much of the budget each may spend.

use std::cmp::Reverse;

use rand::RngExt;

use super::{
    Effort, Findings, Search, WINDOWS_PER_NODE,
    moves::{Moves, PLY},
    root::Root,
};
use crate::{
    engine::{
        Evaluation, Verdict,
        board::{Board, Situation},
        dice::Dice,
        score::{DRAW, Depth, LIKELY_WIN, Score, is_win},
        solver::{self, MAX_FREE, Solver},
        table::OutOfNodes,
    },
    rules::{Mark, Position},
};

/// Deeper than any budget reaches, unless the lines end sooner.
const MAX_DEPTH: Depth = 64 * PLY;
/// How much deeper each iteration goes than the last.
const DEPTH_STEP: usize = 24;
/// An iteration first looks for its score this near the last one's, which is quicker.
const ASPIRATION_WIDTH: Score = 60;
/// With a better score than this, a win by threats is likely enough to look hard for.
const PROMISING_SCORE: Score = 150;

impl Search {
    /// Searches with at most `budget` nodes. What is `known` of the moves is taken as proved.
    pub fn run(
        &mut self,
        position: &Position,
        mover: Mark,
        known: &[Evaluation],
        budget: u32,
        dice: &mut Dice,
    ) -> Findings {
        self.salt = dice.random();
        self.earlier_nodes = self.nodes_spent();
        self.nodes = 0;
        self.path = [None; _];
        let board = Board::new(position, mover);
        let table_move = self.table.get(board.hash()).and_then(|entry| entry.best_move);
        let mut root = Root::new(&board, known, table_move, dice);

        // Where the outcomes will be settled anyway, the search is only there to order the moves.
        let is_solvable = board.free_count() <= MAX_FREE;
        let is_drawn = solver::is_dead_draw(position);
        let search_budget = if is_solvable || is_drawn { budget / 8 } else { budget };
        let score = self.search_in_stages(&mut root, search_budget);

        let mut evaluations = root.into_evaluations();
        if is_drawn {
            for each in &mut evaluations {
                each.verdict = Verdict::Draw;
            }
        } else if is_solvable {
            // With its whole budget, the expert leaves nothing unknown on a board of this size.
            let is_unlimited = solver::solves_all_of(position.shape())
                && budget >= Effort::EXPERT.nodes_on(position.rules());
            let work =
                if is_unlimited { u32::MAX } else { (budget - search_budget) * WINDOWS_PER_NODE };
            self.solve_unknown_moves(position, mover, &mut evaluations, work);
        }
        sort_best_first(&mut evaluations, &board);
        Findings { evaluations, score, nodes: self.nodes }
    }

    /// Looks for the best move, then for a win by threats, and then for a faster win. Gives the score
    /// of the first stage.
    fn search_in_stages(&mut self, root: &mut Root, budget: u32) -> Score {
        let mut score: Score = 0;
        self.run_stage(budget / 4 * 3, |search| search.deepen(root, &mut score));

        let vct_nodes = if score > PROMISING_SCORE { budget / 2 } else { budget / 8 };
        self.attacker = Some(root.board.mover());
        self.run_stage(budget.min(self.nodes + vct_nodes), |search| search.find_vct(root));
        self.attacker = None;

        self.run_stage(budget.min(self.nodes + budget / 8), |search| search.shorten_win(root));
        score
    }

    /// Runs a stage until it is done or the search has used `node_limit` nodes in all.
    fn run_stage(
        &mut self,
        node_limit: u32,
        stage: impl FnOnce(&mut Self) -> Result<(), OutOfNodes>,
    ) {
        self.node_limit = node_limit;
        // To run out of nodes is no failure: what the stage has proved by then stands.
        _ = stage(self);
    }

    /// Iterative deepening. It goes on even with only one move left to play, since a hint must still
    /// say what that move leads to.
    fn deepen(&mut self, root: &mut Root, score: &mut Score) -> Result<(), OutOfNodes> {
        let mut iterations_led: u32 = 0;
        for depth in (0..MAX_DEPTH).step_by(DEPTH_STEP) {
            let has_spent_enough = depth > 0 && self.nodes > self.enough(*score, iterations_led);
            if root.is_decided() || has_spent_enough {
                break;
            }
            let leader = root.leader();
            self.aspiration_search(root, depth, score)?;
            iterations_led = if root.leader() == leader { iterations_led + 1 } else { 0 };
        }
        Ok(())
    }

    /// The nodes after which no new iteration starts. The longer one move has led, the fewer.
    fn enough(&self, score: Score, iterations_led: u32) -> u32 {
        if score.abs() >= LIKELY_WIN {
            // A likely result is worth the nodes that may prove it, or escape it.
            self.node_limit
        } else {
            self.node_limit * 5 / (9 + iterations_led.min(8))
        }
    }

    /// One iteration, within bounds around the last `score` that widen until they hold the new one.
    /// At their widest they ask whether there is a win or a loss, and not how long it takes.
    fn aspiration_search(
        &mut self,
        root: &mut Root,
        depth: Depth,
        score: &mut Score,
    ) -> Result<(), OutOfNodes> {
        let mut width = if depth == 0 { LIKELY_WIN } else { ASPIRATION_WIDTH };
        loop {
            let alpha = score.saturating_sub(width).max(-LIKELY_WIN - 1);
            let beta = score.saturating_add(width).min(LIKELY_WIN + 1);
            *score = root.iterate(self, root.worth_searching(), depth, alpha..beta)?;
            let is_exact = alpha < *score && *score < beta;
            if is_exact || is_win(score.abs()) {
                return Ok(());
            }
            width = width.saturating_mul(2);
        }
    }

    /// Looks for a VCT: a win in which each move of the mover's threatens to win by fours. Such
    /// lines are few, so it sees much further than the full search.
    fn find_vct(&mut self, root: &mut Root) -> Result<(), OutOfNodes> {
        let attacks = match root.board.situation() {
            Situation::Quiet => Moves::attacks(&root.board).all & root.worth_searching(),
            // The attack may go on once a threat is answered, even if the answer threatens nothing.
            _ => root.worth_searching(),
        };
        for depth in vct_depths() {
            if root.is_decided() {
                break;
            }
            root.iterate(self, attacks, depth, LIKELY_WIN..LIKELY_WIN + 1)?;
        }
        Ok(())
    }

    /// Looks for a faster win than the one that is proved, which was only the first to be found. No
    /// win in three plies or fewer is ever missed, so those cannot be bettered.
    fn shorten_win(&mut self, root: &mut Root) -> Result<(), OutOfNodes> {
        for depth in (0..MAX_DEPTH).step_by(DEPTH_STEP) {
            let Some(Verdict::Win(plies @ 4..)) = root.best_verdict() else { break };
            let score = root.board.win_in(plies);
            root.iterate(self, root.worth_searching(), depth, score..score + 1)?;
        }
        Ok(())
    }

    /// Lets the solver settle what the search has left open, until it has looked at `work` windows.
    fn solve_unknown_moves(
        &mut self,
        position: &Position,
        mover: Mark,
        evaluations: &mut [Evaluation],
        work: u32,
    ) {
        let mut solver = Solver::new(position, mover, work);
        for each in evaluations.iter_mut().filter(|each| each.verdict == Verdict::Unknown) {
            // These bounds ask who wins, and not how soon.
            each.verdict = solver.verdict(each.cell, &(DRAW - 1..DRAW + 1));
        }
        self.nodes += (work - solver.work_left) / WINDOWS_PER_NODE;
    }
}

/// The depths that a search for a VCT goes through.
pub fn vct_depths() -> impl Iterator<Item = Depth> {
    (0..MAX_DEPTH / 2).step_by(DEPTH_STEP * 3 / 2)
}

/// Sorts by verdict, and keeps the search's order among equals. Of moves that lose alike, the one that
/// blocks most comes first, since any other would look like a fault.
fn sort_best_first(evaluations: &mut [Evaluation], board: &Board) {
    evaluations.sort_by_key(|&Evaluation { cell, verdict }| {
        let loses = matches!(verdict, Verdict::Lose(_));
        let blocked_patterns = loses.then(|| board.cross(!board.mover(), cell).sorted());
        Reverse((verdict.or_unknown_if_drawn(), blocked_patterns))
    });
}
