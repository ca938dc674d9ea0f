//! The fields of a record. They mirror the game's types on purpose: renaming something there must
//! not change what is stored.
//!
//! Each format only added fields that a game may be without, so this one layout reads them all.

use std::num::NonZero;

use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{engine::Difficulty, rules::Mark};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub format: u32,
    pub version: u32,
    pub expires_at: u32,
    pub mode: ModeRecord,
    /// Rows, columns and win length.
    pub shape: [u8; 3],
    pub first: StoredMark,
    pub moves: Vec<u8>,
    pub resigned: Option<StoredMark>,
    pub round: NonZero<u32>,
    /// X, O and draws, before this round.
    pub earlier_score: [u32; 3],
    /// One of `X`, `O` and `.` for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<[Option<String>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<StoredMark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incarnation: Option<NonZero<u32>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub given_moves: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undos: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reopened: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub agreed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw: Option<OfferRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takeback: Option<OfferRecord>,
    /// X's and O's, in milliseconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heard_at: [Option<NonZero<u64>>; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_rounds: Vec<RoundRecord>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OfferRecord {
    pub by: Option<StoredMark>,
    /// Whether X, and whether O, has made it since the last move.
    pub spent: [bool; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClockRecord {
    pub move_seconds: NonZero<u32>,
    pub deadline: Option<u32>,
    pub timed_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_move_seconds: Option<NonZero<u32>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extensions: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<PendingRecord>,
    /// In format 4, a few seconds in which a move could be sent again. The start of a server that
    /// reads it is an outage, which gives that time anyway.
    #[serde(default, skip_serializing, rename = "hold")]
    pub _hold: IgnoredAny,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum PendingRecord {
    Move(u8),
    Restart { first: Option<StoredMark>, difficulty: Option<StoredDifficulty> },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundRecord {
    pub round: u32,
    pub first: StoredMark,
    /// Two hex digits a cell. Every move reads and writes all earlier rounds, and a list of numbers
    /// would take several times as long.
    #[serde(with = "hex")]
    pub moves: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<StoredMark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timed_out: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub agreed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<StoredDifficulty>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub given_moves: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undos: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ModeRecord {
    Computer { player: StoredMark, difficulty: StoredDifficulty, seed: u32 },
    Local,
    Online { token_hashes: [Option<StoredHash>; 2], restart_requested_by: Option<StoredMark> },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StoredHash(#[serde(with = "hex")] pub [u8; 16]);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StoredMark(#[serde(with = "MarkRecord")] pub Mark);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StoredDifficulty(#[serde(with = "DifficultyRecord")] pub Difficulty);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mark")]
enum MarkRecord {
    X,
    O,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Difficulty", rename_all = "snake_case")]
enum DifficultyRecord {
    Easy,
    Medium,
    Hard,
    Expert,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
