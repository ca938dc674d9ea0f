use rand::RngExt;

use super::{
    casual,
    dice::Dice,
    is_small,
    search::{self, Effort},
};
use crate::rules::{Cell, Mark, Position};

/// Up to 16 cells a weaker level slips more often. Above that it sees less far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    #[default]
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// This level's own move, or `None` when it plays the expert's.
    pub(super) fn weaker_move(
        self,
        position: &Position,
        mover: Mark,
        dice: &mut Dice,
    ) -> Option<Cell> {
        if is_small(position.shape()) {
            match self {
                Self::Easy => casual::line_or_any(position, &[mover], dice),
                Self::Medium => casual::line_or_any(position, &[mover, !mover], dice),
                Self::Hard if dice.random_ratio(1, 4) => {
                    Self::Medium.weaker_move(position, mover, dice)
                }
                Self::Hard | Self::Expert => None,
            }
        } else {
            match self {
                Self::Easy => casual::easy(position, mover, dice),
                Self::Medium => casual::medium(position, mover, dice),
                Self::Hard => Some(search::choose_move(position, mover, Effort::HARD, dice)),
                Self::Expert => None,
            }
        }
    }
}
