//! Which moves fail to meet a threat.
//!
//! To choose a move, a search only has to show that the others are no better. A hint should also say
//! which of them lose, so that few are left to choose from.

use std::cmp::Reverse;

use super::{Search, plan::vct_depths};
use crate::{
    engine::{
        Evaluation, Verdict,
        board::Board,
        score::{self, LIKELY_WIN, UNBOUNDED, is_win},
        table::OutOfNodes,
    },
    rules::{Mark, Position},
};

/// A move that holds out for this many nodes is probably a defence.
const MOVE_NODES: u32 = 12_000;

/// How hard to look for the moves that lose.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// A threat that takes more nodes than this to prove is too dear to prove again after every move.
    threat_nodes: u32,
    /// For all the moves together, in thirds of a search's budget.
    thirds: u32,
}

impl Sweep {
    pub const BRIEF: Self = Self { threat_nodes: 200, thirds: 1 };
    /// For a position that is probably lost.
    pub const THOROUGH: Self = Self { threat_nodes: 20_000, thirds: 5 };
}

impl Search {
    /// If the opponent threatens to win by force, marks the moves that allow it, and puts them among
    /// the losses. The first move stays as it is, since it is searched more closely than this.
    pub fn mark_losses(
        &mut self,
        position: &Position,
        mover: Mark,
        evaluations: &mut [Evaluation],
        sweep: Sweep,
    ) {
        let [Evaluation { verdict: Verdict::Unknown, .. }, others @ ..] = evaluations else {
            return;
        };
        if !self.is_threatened(position, mover, sweep) {
            return;
        }

        let board = Board::new(position, mover);
        let is_open = |each: &Evaluation| each.verdict == Verdict::Unknown;
        let budget = self.effort.at_least_experts_nodes_on(position.rules());
        let last_node = self.nodes + budget / 3 * sweep.thirds;
        let mut moves_left: u32 = others.iter().map(|each| u32::from(is_open(each))).sum();
        // The worst moves are the quickest to refute, and leave their nodes to the better ones.
        for each in others.iter_mut().rev().filter(|each| is_open(each)) {
            let mut after = board.clone();
            after.play(each.cell);
            let share = last_node.saturating_sub(self.nodes) / moves_left;
            each.verdict = self.win_by_threats(&after, share.min(MOVE_NODES)).one_ply_earlier();
            moves_left -= 1;
        }
        others.sort_by_key(|each| Reverse(each.verdict.or_unknown_if_drawn()));
    }

    /// Whether the opponent would win by force if the mover passed.
    pub fn is_threatened(&mut self, position: &Position, mover: Mark, sweep: Sweep) -> bool {
        let mut passed = Board::new(position, mover);
        passed.pass();
        self.win_by_threats(&passed, sweep.threat_nodes).is_win()
    }

    /// The mover's victory by continuous threats, if this many `nodes` prove one.
    fn win_by_threats(&mut self, board: &Board, nodes: u32) -> Verdict {
        self.attacker = Some(board.mover());
        self.node_limit = self.nodes + nodes;
        self.path = [None; _];
        let mut verdict = Verdict::Unknown;
        for depth in vct_depths() {
            match self.negamax(board, depth, &(LIKELY_WIN..LIKELY_WIN + 1)) {
                Ok(score) if is_win(score) => {
                    verdict = score::verdict(score, &UNBOUNDED, board.free_count());
                    break;
                }
                Ok(_) => {}
                Err(OutOfNodes) => break,
            }
        }
        self.attacker = None;
        verdict
    }
}
