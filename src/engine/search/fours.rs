//! The search for a win by continuous fours. Every reply is forced, so it sees far for few nodes.

use super::{
    OutOfNodes, Search,
    score::{DRAW, Score, is_win},
    table::{Bound, Entry},
    threats::Situation,
};
use crate::rules::{Cell, CellSet};

/// Keeps this search's failures apart from alpha-beta's entries for the same positions.
const SALT: u64 = 0x9e37_79b9_7f4a_7c15;

/// Which fours the attacker may follow a four with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FollowUp {
    Any,
    /// Only those that the last one made possible. It misses a few wins, and is far cheaper.
    New,
}

impl Search {
    /// The score of a win that starts with the four at `cell` and takes at most `fours` of them,
    /// not counting the fork and the line that end it.
    pub(super) fn win_from_four(
        &mut self,
        cell: Cell,
        fours: u8,
        follow_up: FollowUp,
    ) -> Result<Option<Score>, OutOfNodes> {
        let stale = match follow_up {
            FollowUp::Any => CellSet::EMPTY,
            FollowUp::New => self.board.four_making_cells(self.board.mover()),
        };
        self.after(cell, |search| match search.board.situation(search.ply) {
            Situation::Decided(score) => Ok(is_win(-score).then_some(-score)),
            Situation::MustBlock(block) => {
                search.after(block, |search| search.win_by_fours(fours - 1, follow_up, stale))
            }
            Situation::MustDefend(_) | Situation::Quiet => Ok(None),
        })
    }

    /// The score of a win by at most `fours` fours for the mover, the first not among `stale`.
    pub(super) fn win_by_fours(
        &mut self,
        fours: u8,
        follow_up: FollowUp,
        stale: CellSet,
    ) -> Result<Option<Score>, OutOfNodes> {
        let own_fours = self.board.four_making_cells(self.board.mover());
        let attacks = match self.board.situation(self.ply) {
            Situation::Decided(score) => return Ok(is_win(score).then_some(score)),
            Situation::MustBlock(block) => own_fours & CellSet::from_iter([block]),
            Situation::MustDefend(_) | Situation::Quiet => own_fours - stale,
        };
        // Unrelated fours can be played in any order, so the full search remembers its failures.
        let hash = self.board.hash() ^ SALT;
        let remembers = follow_up == FollowUp::Any;
        if fours == 0 || remembers && self.table.get(hash).is_some_and(|seen| seen.depth >= fours) {
            return Ok(None);
        }
        for cell in attacks {
            if let Some(score) = self.win_from_four(cell, fours, follow_up)? {
                return Ok(Some(score));
            }
        }
        if remembers {
            let (score, bound) = (DRAW, Bound::Upper);
            self.table.put(Entry { hash, score, bound, depth: fours, best_move: None });
        }
        Ok(None)
    }
}
