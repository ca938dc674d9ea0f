//! A list of moves as one string: `h8 i9 h9`, `h8i9h9`, or a record such as `1. h8 i9 2. h9 1-0`.
//!
//! The moves are played in turn, so one that is missing or out of place would give every later one
//! to the wrong player. Where there are numbers, they must account for every move.

mod numbering;
mod tokens;

use tokens::{Kind, Token};

use super::CellName;

/// Why a list cannot be read.
pub struct Fault<'a> {
    /// The list from the fault on.
    pub text: &'a str,
    pub cause: FaultKind,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum FaultKind {
    #[error(r#"a move is a cell's name, as in "h8 i9 h9""#)]
    NoMove,
    #[error("a player cannot pass")]
    Pass,
    #[error("moves are left out there")]
    Omission,
    #[error("more follows the end of the game")]
    AfterTheEnd,
    #[error("a colour is chosen only once")]
    SecondChoiceOfColour,
    #[error("that move has no number, and later ones do")]
    Unnumbered,
    #[error("move {0} is missing")]
    MissingNumber(u32),
    #[error("there are two moves with the number {0}")]
    RepeatedNumber(u32),
    #[error("each number needs one move, or each needs two")]
    UnevenNumbering,
    #[error("a number needs a space before it")]
    GluedNumber,
    #[error("the record is longer than that of any game")]
    TooLong,
}

pub fn read_moves(text: &str) -> Result<Vec<CellName>, Fault<'_>> {
    let mut turns = tokens::split(text)?;
    if turns.iter().any(|token| matches!(token.kind, Kind::Number(_))) {
        turns = numbering::in_order(&turns)?;
    } else {
        turns.retain(|token| token.kind != Kind::Dash);
    }
    moves_among(&turns)
}

/// A choice of colour takes a turn and places no mark. If the chooser is then to move, the record
/// has `--` for the other player's turn, which is no pass.
fn moves_among<'a>(turns: &[Token<'a>]) -> Result<Vec<CellName>, Fault<'a>> {
    let mut moves: Vec<CellName> = Vec::new();
    let mut chosen_at: Option<usize> = None;
    for (index, turn) in turns.iter().enumerate() {
        match turn.kind {
            Kind::Move(name) => moves.push(name),
            Kind::ChoiceOfColour if chosen_at.is_none() => chosen_at = Some(index),
            Kind::ChoiceOfColour => return Err(turn.fault(FaultKind::SecondChoiceOfColour)),
            Kind::Pass if chosen_at.is_some_and(|choice| index == choice + 1) => {}
            Kind::Pass | Kind::Dash => return Err(turn.fault(FaultKind::Pass)),
            Kind::Ellipsis | Kind::Number(_) | Kind::Ending => {
                return Err(turn.fault(FaultKind::Omission));
            }
        }
    }
    Ok(moves)
}
