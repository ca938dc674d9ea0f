//! Boards and moves as people write them.
//!
//! What is written is read as its writer meant it, or refused with the cause. Nothing is guessed.

mod board;
mod drawing;
mod move_list;
mod names;

pub use board::{Cells, WrittenBoard};
pub use drawing::{cell_as_drawn, draw};
pub use move_list::{Cause, read_moves};
pub use names::CellName;
