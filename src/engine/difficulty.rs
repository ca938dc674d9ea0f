use rand::{RngExt, seq::IteratorRandom};

use super::{SMALL_BOARD, dice::Dice};
use crate::rules::{Cell, CellSet, Mark, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Difficulty {
    /// Completes its own line if it can, and otherwise plays at random.
    Easy,
    /// Also blocks a line that would be completed next move.
    Medium,
    /// As `Expert`, but one move in four as `Medium`.
    Hard,
    /// Minimax.
    #[default]
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The move that this difficulty plays without minimax, or `None` when it is minimax's turn.
    pub(super) fn casual_move(
        self,
        position: &Position,
        mover: Mark,
        dice: &mut Dice,
    ) -> Option<Cell> {
        let lines_seen: &[Mark] = match self {
            Self::Easy => &[mover],
            Self::Medium => &[mover, !mover],
            Self::Hard if dice.random_ratio(1, 4) => &[mover, !mover],
            Self::Hard | Self::Expert => return None,
        };
        lines_seen
            .iter()
            .find_map(|&mark| {
                position
                    .legal_moves()
                    .filter(|&cell| position.completes_line(mark, cell))
                    .choose(dice)
            })
            .or_else(|| plausible_moves(position).iter().choose(dice))
    }
}

/// On a large board a move far from the others would look like a fault rather than a weak move.
fn plausible_moves(position: &Position) -> CellSet {
    let shape = position.shape();
    let occupied = position.occupied();
    if shape.cell_count() <= SMALL_BOARD {
        position.legal_moves().collect()
    } else if occupied.is_empty() {
        shape.around(shape.centre(), 1).collect()
    } else {
        occupied.iter().flat_map(|cell| shape.around(cell, 1)).collect::<CellSet>() - occupied
    }
}
