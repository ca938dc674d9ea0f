//! What the threats on the board settle without any search.

use super::{Board, PlaceOnLine};
use crate::{
    engine::{
        pattern::{Pattern, Threat},
        score::{DRAW, Score},
    },
    rules::{Cell, CellSet, Mark},
};

/// What the side to move faces.
pub enum Situation {
    /// The exact score is known.
    Decided(Score),
    /// The opponent has one four, which must be blocked here.
    MustBlock(Cell),
    /// The opponent threatens a fork, as an open three does. Every move but the
    /// [defences](Board::defences) and the mover's own fours loses in four plies.
    MustDefend,
    Quiet,
}

impl Board {
    pub fn situation(&self) -> Situation {
        let us = self.mover;
        let them = !us;
        if self.has(us, Threat::Five) {
            return Situation::Decided(self.win_in(1));
        }
        if self.has(them, Threat::Five) {
            let mut fives = self.cells(them, Threat::Five).iter();
            return match (fives.next(), fives.next()) {
                (Some(block), None) => Situation::MustBlock(block),
                _ => Situation::Decided(-self.win_in(2)),
            };
        }
        if self.has(us, Threat::Fork) {
            Situation::Decided(self.win_in(3))
        } else if self.has(them, Threat::Fork) {
            Situation::MustDefend
        } else if self.free_count == 0 {
            Situation::Decided(DRAW)
        } else {
            Situation::Quiet
        }
    }

    /// The cells at which `mark` makes just this threat.
    pub fn cells(&self, mark: Mark, threat: Threat) -> CellSet {
        self.sides[mark.index()].threats[threat as usize]
    }

    /// The cells at which `mark` makes this threat or a greater one.
    pub fn cells_from(&self, mark: Mark, least: Threat) -> CellSet {
        let sets = &self.sides[mark.index()].threats[least as usize..];
        sets.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    /// Whether `mark` can make just this threat somewhere.
    pub fn has(&self, mark: Mark, threat: Threat) -> bool {
        !self.cells(mark, threat).is_empty()
    }

    /// The cells that spoil all of the opponent's forks at once.
    ///
    /// ```text
    /// . . * X X X * . .      O must take a star.
    /// . . * X X * X * .
    /// ```
    pub fn defences(&self) -> CellSet {
        let forks = self.cells(!self.mover, Threat::Fork).iter();
        forks.fold(self.free, |defences, fork| defences & self.spoilers(!self.mover, fork))
    }

    /// The cells on which an opposing mark spoils this fork.
    pub fn spoilers(&self, mark: Mark, fork: Cell) -> CellSet {
        // Taking one gap of two leaves a single four. Of three gaps, two would be left.
        let gaps = self.gaps_after(mark, fork);
        let mut spoilers = if gaps.len() == 2 { gaps } else { CellSet::EMPTY };
        spoilers.insert(fork);
        spoilers
    }

    /// The cells at which `mark` could complete a line once it held `cell`.
    fn gaps_after(&self, mark: Mark, cell: Cell) -> CellSet {
        let mut gaps = CellSet::EMPTY;
        for at in PlaceOnLine::all(self.shape, cell) {
            if self.cross(mark, cell).pattern(at.direction) < Pattern::Four {
                continue;
            }
            let marks = self.lines.marks(mark, at) | 1 << at.place;
            let segment = self.lines.segment(mark, at);
            let patterns = self.segments.patterns(marks, segment.clone());
            for place in segment {
                let makes_five = (patterns >> (4 * place)) & 0xf == Pattern::Five as u64;
                if makes_five && let Some(gap) = at.cell_at(place, self.shape) {
                    gaps.insert(gap);
                }
            }
        }
        gaps
    }
}
