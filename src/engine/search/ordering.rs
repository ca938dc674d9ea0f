//! In what order a node tries its moves, and its *late-move reductions*: how much less deeply it
//! searches the later ones.

use smallvec::SmallVec;

use super::Search;
use crate::{
    engine::{board::Board, score::Depth},
    rules::{Cell, CellSet, Mark},
};

/// Rating this many cells takes about as long as a move, and counts against the budget as one.
const CELLS_RATED_PER_NODE: usize = 24;
/// The most that a cell's history adds to its rating, or takes away.
const MAX_HISTORY: i32 = 800;
/// What a move gains if it refuted the opponent's last move elsewhere in the search.
const COUNTERMOVE_BONUS: i32 = 550;
/// A move is searched one unit less deeply for each shortfall of this much in its rating.
const RATING_PER_DEPTH: i32 = 43;
/// It is searched this much less deeply each time that its place in the order doubles.
const DEPTH_PER_DOUBLING: i32 = 22;

/// The history and countermove tables: what a search has learnt of each side's moves, whatever the
/// position.
pub struct History {
    /// Rises when a cell refutes a line, and falls when it fails to.
    scores: [[i32; 225]; 2],
    /// The move that last refuted each of the opponent's.
    countermoves: [[Option<Cell>; 225]; 2],
}

/// Rated moves. Most nodes take only the first few, so they are not sorted.
#[derive(Default)]
pub struct Ranking {
    moves: SmallVec<[(i32, Cell); 96]>,
    /// The rating of the first move that was taken.
    top: Option<i32>,
}

impl History {
    pub fn new() -> Self {
        Self { scores: [[0; _]; _], countermoves: [[None; _]; _] }
    }

    /// Notes whether a move `refuted` the opponent's `last` one. Its score goes a part of the way to
    /// the top or the bottom, so that old results fade.
    pub fn record(&mut self, mark: Mark, cell: Cell, last: Option<Cell>, refuted: bool) {
        let score = &mut self.scores[mark.index()][cell.index()];
        *score += if refuted { (MAX_HISTORY - *score) / 16 } else { (-MAX_HISTORY - *score) / 64 };
        if refuted && let Some(last) = last {
            self.countermoves[mark.index()][last.index()] = Some(cell);
        }
    }
}

impl Ranking {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The best move left, and how far its rating falls short of the first one's.
    pub fn pop(&mut self) -> Option<(Cell, i32)> {
        let (place, _) = self.moves.iter().enumerate().max_by_key(|&(_, &(rating, _))| rating)?;
        let (rating, cell) = self.moves.swap_remove(place);
        let top = *self.top.get_or_insert(rating);
        Some((cell, top - rating))
    }
}

impl Search {
    /// Adds `cells` to the ranking, rated by the model and by the history.
    pub(super) fn rate(&mut self, board: &Board, cells: CellSet, ranking: &mut Ranking) {
        let us = board.mover().index();
        let last_moves @ [_, their_last] = self.last_moves(board);
        let policy = board.policy(last_moves);
        let countermove = their_last.and_then(|last| self.history.countermoves[us][last.index()]);
        for cell in cells.iter() {
            let bonus = if countermove == Some(cell) { COUNTERMOVE_BONUS } else { 0 };
            let rating = policy(cell) + self.history.scores[us][cell.index()] + bonus;
            ranking.moves.push((rating, cell));
        }
        self.nodes += u32::try_from(ranking.moves.len() / CELLS_RATED_PER_NODE).unwrap_or(0);
    }
}

/// The depth that is taken off a move whose rating is `shortfall` below the best one's, and which
/// comes after this many `rivals` that did not lose.
pub fn late_move_reduction(shortfall: i32, rivals: u8) -> Depth {
    // The logarithm of the fourth power counts quarters of a doubling, with no floating point.
    let quarter_doublings = (u64::from(rivals) + 1).pow(4).ilog2().cast_signed();
    shortfall.clamp(0, 6_000) / RATING_PER_DEPTH + quarter_doublings * DEPTH_PER_DOUBLING / 4
}
