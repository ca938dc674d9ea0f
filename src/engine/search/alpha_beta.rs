//! Negamax with alpha-beta pruning, in its principal-variation form.
//!
//! A depth of at least the number of free cells reaches the end of every line and leaves no useful
//! move out. Its score is then exact, so the same code both estimates and solves.

use std::ops::Range;

use super::{
    OutOfNodes, Search,
    fours::FollowUp,
    ordering::Moves,
    score::{self, DRAW, INFINITY, MAX_ESTIMATE, Score, win_at},
    table::{Bound, Entry},
    threats::Situation,
};
use crate::rules::{Cell, CellSet};

/// How many fours in a row a leaf looks ahead.
const LEAF_FOURS: u8 = 5;

/// Alpha and beta. A score strictly between them is exact, and any other is a bound.
pub type Bounds = Range<Score>;

impl Search {
    /// The mover's score for playing `cell`, with `depth` plies to look at after it.
    pub(super) fn score_of_move(
        &mut self,
        cell: Cell,
        depth: u8,
        bounds: Bounds,
    ) -> Result<Score, OutOfNodes> {
        self.after(cell, |search| Ok(-search.negamax(depth, -bounds.end..-bounds.start)?))
    }

    /// The same for a move that is expected to be no better than alpha, which is cheaper to confirm.
    pub(super) fn score_of_later_move(
        &mut self,
        cell: Cell,
        depth: u8,
        bounds: Bounds,
    ) -> Result<Score, OutOfNodes> {
        let score = self.score_of_move(cell, depth, bounds.start..bounds.start + 1)?;
        if bounds.start < score && score < bounds.end {
            return self.score_of_move(cell, depth, bounds);
        }
        Ok(score)
    }

    fn negamax(&mut self, depth: u8, bounds: Bounds) -> Result<Score, OutOfNodes> {
        let defences = match self.board.situation(self.ply) {
            Situation::Decided(score) => return Ok(score),
            // A forced move costs no depth, so that fours cannot push a loss out of sight.
            Situation::MustBlock(block) => return self.score_of_move(block, depth, bounds),
            Situation::MustDefend(defences) => Some(defences),
            Situation::Quiet => None,
        };

        let mover = self.board.mover();
        let floor = if self.board.cannot_win(!mover) { DRAW } else { -win_at(self.ply + 4) };
        let ceiling = if self.board.cannot_win(mover) { DRAW } else { win_at(self.ply + 5) };
        if floor >= bounds.end {
            return Ok(floor);
        }
        if ceiling <= bounds.start {
            return Ok(ceiling);
        }
        let bounds = bounds.start.max(floor)..bounds.end.min(ceiling);
        let score = match depth.min(self.board.free_count()) {
            0 => self.leaf(defences, bounds)?,
            depth => self.branch(depth, defences, bounds)?,
        };
        Ok(score.clamp(floor, ceiling))
    }

    /// An estimate is trusted only where neither side has a forcing line left to play.
    fn leaf(&mut self, defences: Option<CellSet>, bounds: Bounds) -> Result<Score, OutOfNodes> {
        let estimate = self.board.estimate();
        if defences.is_none() && estimate >= bounds.end {
            return Ok(estimate);
        }
        if let Some(win) = self.win_by_fours(LEAF_FOURS, FollowUp::New, CellSet::EMPTY)? {
            return Ok(win);
        }
        let Some(defences) = defences else { return Ok(estimate) };
        let mut moves = self.useful_moves(defences, None);
        moves.complete = (self.board.four_making_cells(self.board.mover()) - defences).is_empty();
        Ok(self.best_of(&moves, 0, bounds)?.0)
    }

    fn branch(
        &mut self,
        depth: u8,
        defences: Option<CellSet>,
        bounds: Bounds,
    ) -> Result<Score, OutOfNodes> {
        let hash = self.board.hash();
        let known = self.table.get(hash);
        if let Some(score) = known.and_then(|entry| self.settled_by(entry, depth, &bounds)) {
            return Ok(score);
        }

        let hint = known.and_then(|entry| entry.best_move);
        let moves = match defences {
            Some(defences) => {
                self.useful_moves(defences | self.board.four_making_cells(self.board.mover()), hint)
            }
            None if depth == self.board.free_count() => self.useful_moves(self.board.free(), hint),
            None => self.promising_moves(hint),
        };
        let (score, best_move) = self.best_of(&moves, depth - 1, bounds.clone())?;

        let bound = match score {
            _ if score >= bounds.end => Bound::Lower,
            _ if score <= bounds.start => Bound::Upper,
            _ => Bound::Exact,
        };
        let stored = score::shift(score, self.ply.into());
        self.table.put(Entry { hash, score: stored, bound, depth, best_move: best_move.or(hint) });
        Ok(score)
    }

    /// The score, if what the table holds makes a search needless.
    fn settled_by(&self, entry: Entry, depth: u8, bounds: &Bounds) -> Option<Score> {
        let score = score::shift(entry.score, -Score::from(self.ply));
        // A proof holds at any depth.
        let trusted = |proved: bool| proved || entry.depth >= depth;
        let at_least = entry.bound != Bound::Upper && trusted(score::is_win(score));
        let at_most = entry.bound != Bound::Lower && trusted(score::is_win(-score));
        let settled = (at_least || score <= bounds.start) && (at_most || score >= bounds.end);
        settled.then_some(score)
    }

    /// The best score among `moves`, and its move if that is better than alpha.
    fn best_of(
        &mut self,
        moves: &Moves,
        depth: u8,
        mut bounds: Bounds,
    ) -> Result<(Score, Option<Cell>), OutOfNodes> {
        let (mut best, mut best_move) = (-INFINITY, None);
        for (tried, &cell) in moves.cells.iter().enumerate() {
            let score = match tried {
                0 => self.score_of_move(cell, depth, bounds.clone())?,
                _ => self.score_of_later_move(cell, depth, bounds.clone())?,
            };
            best = best.max(score);
            if score > bounds.start {
                (bounds.start, best_move) = (score, Some(cell));
            }
            if bounds.is_empty() {
                break;
            }
        }
        // A move that was left out might have saved the game.
        let at_least = if moves.complete { -win_at(self.ply + 4) } else { -MAX_ESTIMATE };
        Ok((best.max(at_least), best_move))
    }
}
