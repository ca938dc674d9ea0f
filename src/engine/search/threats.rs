//! What the threats on the board settle without any search.
//!
//! The names are those of five in a row, whatever the win length. A *four* is a window one mark
//! short. A *fork* is a move that makes two fours with different gaps; an open three allows one.

use smallvec::SmallVec;

use super::{
    board::Board,
    score::{DRAW, Score, win_at},
};
use crate::rules::{Cell, CellSet, Mark};

pub enum Situation {
    /// The exact score is known.
    Decided(Score),
    /// The opponent has one four, which must be blocked here.
    MustBlock(Cell),
    /// The opponent threatens a fork. Every move but these defences and the mover's own fours
    /// loses in four plies.
    MustDefend(CellSet),
    Quiet,
}

impl Board {
    /// The situation of the mover, `ply` moves from the root.
    pub fn situation(&self, ply: u8) -> Situation {
        let (us, them) = (self.mover(), !self.mover());
        if !self.winning_cells(us).is_empty() {
            return Situation::Decided(win_at(ply + 1));
        }
        let mut threats = self.winning_cells(them).iter();
        if let Some(threat) = threats.next() {
            return match threats.next() {
                Some(_) => Situation::Decided(-win_at(ply + 2)),
                None => Situation::MustBlock(threat),
            };
        }
        if self.cannot_win(us) && self.cannot_win(them) {
            return Situation::Decided(DRAW);
        }
        if self.fork_defences(us).is_some() {
            return Situation::Decided(win_at(ply + 3));
        }
        self.fork_defences(them).map_or(Situation::Quiet, Situation::MustDefend)
    }

    pub fn winning_cells(&self, mark: Mark) -> CellSet {
        self.gaps(mark, 1).fold(CellSet::EMPTY, |all, gap| all | gap)
    }

    /// The moves by which `mark` makes a four.
    pub fn four_making_cells(&self, mark: Mark) -> CellSet {
        self.gaps(mark, 2).fold(CellSet::EMPTY, |all, gaps| all | gaps)
    }

    /// If `attacker` has a fork, the cells that would spoil all of its forks at once.
    fn fork_defences(&self, attacker: Mark) -> Option<CellSet> {
        let pairs: SmallVec<[CellSet; 8]> = self.gaps(attacker, 2).collect();
        let (mut seen, mut shared) = (CellSet::EMPTY, CellSet::EMPTY);
        for &pair in &pairs {
            shared = shared | seen & pair;
            seen = seen | pair;
        }
        let defences_of = |fork: Cell| {
            let through_fork = pairs.iter().filter(|pair| pair.contains(fork));
            let cells = through_fork.fold(CellSet::EMPTY, |all, &pair| all | pair);
            match cells.len() {
                // Windows that share both gaps make one threat between them.
                2 => None,
                3 => Some(cells),
                _ => Some(CellSet::from_iter([fork])),
            }
        };
        shared.iter().filter_map(defences_of).reduce(|all, defences| all & defences)
    }
}
