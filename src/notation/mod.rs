//! Boards as people write them: reading one in any usual form, and drawing one.

mod drawing;
mod reading;
mod symbols;

pub use drawing::draw;
pub use reading::{Cells, WrittenBoard};
