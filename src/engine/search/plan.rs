//! The stages of one search, and how much of the budget each may spend.

use std::cmp::Reverse;

use rand::RngExt;

use super::{
    Effort, Findings, Search,
    moves::{Moves, PLY},
    root::Root,
};
use crate::{
    engine::{
        Evaluation, Verdict,
        board::{Board, Situation},
        dice::Dice,
        score::{DRAW, Depth, LIKELY_WIN, Score, is_win, win_in},
        solver::{self, MAX_FREE, Solver},
        table::OutOfNodes,
    },
    rules::{Cell, Mark, Position},
};

/// Deeper than any budget reaches, unless the lines end sooner.
const MAX_DEPTH: Depth = 64 * PLY;
/// How much deeper each iteration goes than the last.
const STEP: usize = 24;
/// An iteration first looks for its score this near the last one's, which is quicker.
const ASPIRATION: Score = 60;
/// With a better score than this, a win by threats is likely enough to look hard for.
const PROMISING: Score = 150;
/// Looking at this many windows takes the solver about as long as a node takes the search.
const WINDOWS_PER_NODE: u32 = 50;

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
        (self.salt, self.nodes, self.line) = (dice.random(), 0, [None; _]);
        let board = Board::new(position, mover);
        let hint = self.table.get(board.hash()).and_then(|entry| entry.best_move);
        let mut root = Root::new(&board, known, hint, dice);
        let solvable = root.board.free_count() <= MAX_FREE;
        let drawn = solver::is_dead_draw(position);
        let share = if solvable || drawn { budget / 8 } else { budget };

        let mut score: Score = 0;
        self.run_stage(share / 4 * 3, |search| search.deepen(&mut root, &mut score));
        let for_vct = if score > PROMISING { share / 2 } else { share / 8 };
        self.attacker = Some(mover);
        self.run_stage(share.min(self.nodes + for_vct), |search| search.find_vct(&mut root));
        self.attacker = None;
        self.run_stage(share.min(self.nodes + share / 8), |search| search.shorten_win(&mut root));

        let mut evaluations = root.into_evaluations();
        if drawn {
            for each in &mut evaluations {
                each.verdict = Verdict::Draw;
            }
        } else if solvable {
            // With its whole budget, the expert leaves nothing unknown on a board of this size.
            let to_the_end = position.shape().cell_count() <= MAX_FREE
                && budget >= Effort::EXPERT.nodes_on(position.rules());
            let work = if to_the_end { u32::MAX } else { (budget - share) * WINDOWS_PER_NODE };
            let mut solver = Solver::new(position, mover, work);
            // These bounds ask who wins, and not how soon.
            for each in evaluations.iter_mut().filter(|each| each.verdict == Verdict::Unknown) {
                each.verdict = solver.verdict(each.cell, &(DRAW - 1..DRAW + 1));
            }
            self.nodes += (work - solver.work_left) / WINDOWS_PER_NODE;
        }
        // Of moves that lose alike, one that blocks a threat looks least like a fault.
        evaluations.sort_by_key(|&Evaluation { cell, verdict }| {
            let blocked =
                matches!(verdict, Verdict::Lose(_)).then(|| board.cross(!mover, cell).sorted());
            Reverse((verdict.or_unknown_if_drawn(), blocked))
        });
        Findings { evaluations, score, nodes: self.nodes }
    }

    /// The next move of a line that an earlier run has searched, which keeps the result that is
    /// `expected` of it. The table makes a brief search enough, unless it has lost part of a proof.
    pub fn follow_up(
        &mut self,
        position: &Position,
        mover: Mark,
        expected: Verdict,
        dice: &mut Dice,
    ) -> Cell {
        let budget = self.effort.nodes_on(position.rules());
        let evaluations = self.run(position, mover, &[], budget / 64, dice).evaluations;
        let (first, free) = (evaluations[0], u8::try_from(evaluations.len()).unwrap_or(u8::MAX));
        let is_enough = |verdict: Verdict| verdict != Verdict::Unknown && verdict >= expected;
        let least = match expected {
            Verdict::Win(plies) if !is_enough(first.verdict) => win_in(plies, free),
            Verdict::Draw if !is_enough(first.verdict) && free <= MAX_FREE => DRAW,
            _ => return first.cell,
        };
        if free <= MAX_FREE {
            let mut solver = Solver::new(position, mover, 2 * budget * WINDOWS_PER_NODE);
            let keeps = |it: &Evaluation| is_enough(solver.verdict(it.cell, &(least - 1..least)));
            return evaluations.into_iter().find(keeps).unwrap_or(first).cell;
        }
        // Start afresh, since a table that holds a slower win can hide the faster one.
        *self = Self::new(self.effort);
        self.analyse(position, mover, dice).evaluations[0].cell
    }

    /// Runs a stage until it is done or the search has used `node_limit` nodes in all. What the
    /// stage has proved by then stands.
    fn run_stage(
        &mut self,
        node_limit: u32,
        stage: impl FnOnce(&mut Self) -> Result<(), OutOfNodes>,
    ) {
        self.node_limit = node_limit;
        let (Ok(()) | Err(OutOfNodes)) = stage(self);
    }

    /// Iterative deepening. The longer one move has led, the sooner it stops.
    fn deepen(&mut self, root: &mut Root, score: &mut Score) -> Result<(), OutOfNodes> {
        let mut iterations_led: u32 = 0;
        for depth in (0..MAX_DEPTH).step_by(STEP) {
            let enough = if score.abs() >= LIKELY_WIN {
                // A likely result is worth the nodes that may prove it, or escape it.
                self.node_limit
            } else {
                self.node_limit * 5 / (9 + iterations_led.min(8))
            };
            if root.best_verdict() != Some(Verdict::Unknown) || depth > 0 && self.nodes > enough {
                break;
            }
            let leader = root.leader();
            self.aspiration_search(root, depth, score)?;
            iterations_led = if root.leader() == leader { iterations_led + 1 } else { 0 };
        }
        Ok(())
    }

    /// One iteration, within bounds around the last `score` that widen until they hold the new one.
    /// At their widest they ask whether there is a win or a loss, and not how long it takes.
    fn aspiration_search(
        &mut self,
        root: &mut Root,
        depth: Depth,
        score: &mut Score,
    ) -> Result<(), OutOfNodes> {
        let mut width = if depth == 0 { LIKELY_WIN } else { ASPIRATION };
        loop {
            let alpha = score.saturating_sub(width).max(-LIKELY_WIN - 1);
            let beta = score.saturating_add(width).min(LIKELY_WIN + 1);
            *score = root.iterate(self, root.worth_searching(), depth, alpha..beta)?;
            if is_win(score.abs()) || alpha < *score && *score < beta {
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
            if root.best_verdict() != Some(Verdict::Unknown) {
                break;
            }
            root.iterate(self, attacks, depth, LIKELY_WIN..LIKELY_WIN + 1)?;
        }
        Ok(())
    }

    /// The first win that is proved need not be the fastest.
    fn shorten_win(&mut self, root: &mut Root) -> Result<(), OutOfNodes> {
        for depth in (0..MAX_DEPTH).step_by(STEP) {
            let Some(Verdict::Win(plies @ 4..)) = root.best_verdict() else { break };
            let score = root.board.win_in(plies);
            root.iterate(self, root.worth_searching(), depth, score..score + 1)?;
        }
        Ok(())
    }
}

/// The depths that a search for a VCT goes through.
pub fn vct_depths() -> impl Iterator<Item = Depth> {
    (0..MAX_DEPTH / 2).step_by(STEP * 3 / 2)
}
