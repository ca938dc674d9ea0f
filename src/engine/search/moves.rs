//! Which moves a node has to consider.

use super::vcf::Vcf;
use crate::{
    engine::{
        board::Board,
        pattern::Threat,
        score::{Depth, INFINITY, LIKELY_WIN, Score},
    },
    rules::CellSet,
};

/// The depth that the likeliest move uses up.
pub const PLY: Depth = 32;
/// What it uses up in a line of threats and answers, which branches less.
const FORCING_PLY: Depth = 16;

/// The moves of one node.
pub struct Moves {
    /// The moves that are worth trying.
    pub likely: CellSet,
    /// Those and the others that must be refuted before a loss is proved.
    pub all: CellSet,
    /// No move outside `all` scores more than this.
    pub floor: Score,
    /// The depth that the likeliest of them uses up.
    pub cost: Depth,
}

impl Moves {
    /// With no threat to answer, any move may be the best.
    pub fn quiet(board: &Board) -> Self {
        Self { likely: promising_cells(board), all: board.free(), floor: -INFINITY, cost: PLY }
    }

    /// The defences, and the fours that the mover can play first. With no depth left, those fours
    /// would only put off the defence, and are not worth trying.
    pub fn against_fork(board: &Board, depth: Depth) -> Self {
        let defences = board.defences();
        let all = defences | board.cells_from(board.mover(), Threat::Four);
        let likely = if depth > 0 { all } else { defences };
        Self { likely, all, floor: -board.win_in(4), cost: FORCING_PLY }
    }

    /// A move that does not spoil the opponent's win by fours only fills one more cell before it.
    pub fn against_vcf(vcf: &Vcf) -> Self {
        Self { likely: vcf.spoilers, all: vcf.spoilers, floor: 1 - vcf.score, cost: PLY }
    }

    /// The moves that might threaten something. The floor says that one of the others might win
    /// too, so that a failed attack is never taken for a proved loss.
    pub fn attacks(board: &Board) -> Self {
        let all = board.cells_from(board.mover(), Threat::Minor);
        Self { likely: all, all, floor: LIKELY_WIN, cost: FORCING_PLY }
    }
}

/// The cells at which either side would make something, or all if those are only a few.
pub fn promising_cells(board: &Board) -> CellSet {
    let us = board.mover();
    let cells = board.cells_from(us, Threat::Minor) | board.cells_from(!us, Threat::Minor);
    if cells.len() < 8 { board.free() } else { cells }
}
