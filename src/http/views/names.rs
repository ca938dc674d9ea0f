//! The API's enumerated values.

use serde::Serialize;
use strum::{EnumString, VariantNames};
use utoipa::ToSchema;

use crate::{
    engine,
    game::{self, Ending},
    rules,
};

/// A side's mark.
#[derive(Clone, Copy, Debug, Serialize, ToSchema, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Mark {
    X,
    O,
}

/// `computer`: a person against the computer. `local`: two people at one client. `online`: two
/// clients, with a token each.
#[derive(Clone, Copy, Debug, Serialize, ToSchema, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Mode {
    Computer,
    Local,
    Online,
}

/// From `easy`, which a child can beat, to `expert`, which is minimax and is perfect on boards of
/// up to 25 cells.
#[derive(Clone, Copy, Debug, Serialize, ToSchema, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

/// How the round stands. `waiting` is an online game with a free seat. No value will be added.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    InProgress,
    XWon,
    OWon,
    Draw,
}

/// How a round against the computer ended, as the person sees it.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoundResult {
    Win,
    Lose,
    Draw,
}

/// What ended the round. Later releases may add values.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EndedBy {
    Line,
    FullBoard,
    Resignation,
    Timeout,
    Agreement,
}

/// Converts between two enums whose variants have the same names: both ways, or with `=>` one way.
macro_rules! mirror {
    ($ours:ty, $domain:ty: $($variant:ident),+) => {
        mirror!($ours => $domain: $($variant),+);
        mirror!($domain => $ours: $($variant),+);
    };
    ($from:ty => $to:ty: $($variant:ident),+) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $(<$from>::$variant => Self::$variant),+
                }
            }
        }
    };
}

mirror!(Mark, rules::Mark: X, O);
mirror!(Mode, game::ModeKind: Computer, Local, Online);
mirror!(Difficulty, engine::Difficulty: Easy, Medium, Hard, Expert);
mirror!(game::RoundResult => RoundResult: Win, Lose, Draw);

impl From<game::Status> for Status {
    fn from(status: game::Status) -> Self {
        match status {
            game::Status::Waiting => Self::Waiting,
            game::Status::ToMove(_) => Self::InProgress,
            game::Status::Ended(ending) => match ending.winner() {
                Some(rules::Mark::X) => Self::XWon,
                Some(rules::Mark::O) => Self::OWon,
                None => Self::Draw,
            },
        }
    }
}

impl From<Ending> for EndedBy {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Line { .. } => Self::Line,
            Ending::FullBoard => Self::FullBoard,
            Ending::Resignation { .. } => Self::Resignation,
            Ending::Timeout { .. } => Self::Timeout,
            Ending::Agreement => Self::Agreement,
        }
    }
}
