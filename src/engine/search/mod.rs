//! Alpha-beta search, for every shape but 3×3.
//!
//! A score in the range of wins and losses is always proved: wherever a move is left out, the
//! result is held inside the range of estimates.

mod alpha_beta;
mod board;
mod evaluation;
mod fours;
mod geometry;
mod ordering;
mod root;
mod score;
mod table;
mod threats;

pub use board::Board;
pub use root::analyse;

use table::Table;

use crate::rules::Cell;

/// The state of one search. None of it outlives the search, so none can sway another.
struct Search {
    board: Board,
    table: Table,
    /// Moves made since the root.
    ply: u8,
    nodes: u64,
    node_limit: u64,
}

struct OutOfNodes;

impl Search {
    /// Runs `look` on the position after a move, which counts as one node.
    fn after<T>(
        &mut self,
        cell: Cell,
        look: impl FnOnce(&mut Self) -> Result<T, OutOfNodes>,
    ) -> Result<T, OutOfNodes> {
        if self.nodes >= self.node_limit {
            return Err(OutOfNodes);
        }
        self.nodes += 1;
        self.ply += 1;
        self.board.place(cell);
        let result = look(self);
        self.board.lift(cell);
        self.ply -= 1;
        result
    }
}
