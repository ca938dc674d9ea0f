//! Which moves fail to meet a threat.
//!
//! To choose a move, a search only has to show that the others are no better. A hint should also say
//! which of them lose, so that the few that are left stand out as the defences.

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

/// A threat that takes more nodes than this to prove is too dear to prove again after every move.
const THREAT_NODES: u32 = 200;

impl Search {
    /// If the opponent threatens to win by force, marks the moves that allow it, and puts them among
    /// the losses. The first move has had the full search, and stays as it is.
    pub fn mark_losses(
        &mut self,
        position: &Position,
        mover: Mark,
        evaluations: &mut [Evaluation],
    ) {
        let [Evaluation { verdict: Verdict::Unknown, .. }, others @ ..] = evaluations else {
            return;
        };
        let board = Board::new(position, mover);
        let mut passed = board.clone();
        passed.pass();
        if self.win_by_threats(&passed, THREAT_NODES) == Verdict::Unknown {
            return;
        }

        let is_open = |each: &Evaluation| each.verdict == Verdict::Unknown;
        let last_node = self.nodes + self.effort.nodes_on(position.rules()) / 3;
        let mut moves_left: u32 = others.iter().map(|each| u32::from(is_open(each))).sum();
        // The worst moves are the quickest to refute, and leave their nodes to the better ones.
        for each in others.iter_mut().rev().filter(|each| is_open(each)) {
            let mut after = board.clone();
            after.play(each.cell);
            let share = last_node.saturating_sub(self.nodes) / moves_left;
            each.verdict = self.win_by_threats(&after, share).one_ply_earlier();
            moves_left -= 1;
        }
        others.sort_by_key(|each| Reverse(each.verdict.or_unknown_if_drawn()));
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
