//! Boards and moves as people write them.
//!
//! What is written is read as its writer meant it, or refused with the cause. Where two readings
//! are both plausible, neither is chosen.

mod board;
mod drawing;
mod move_list;
mod names;

pub use board::{Contents, WrittenBoard, check_cell_count};
pub use drawing::{cell_as_drawn, draw};
pub use move_list::{FaultKind, read_moves};
pub use names::CellName;

/// The cells of the largest board, and so the moves of the longest round.
pub const MAX_CELLS: usize = 15 * 15;
