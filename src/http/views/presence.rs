use serde::Serialize;
use utoipa::ToSchema;

use crate::service::Attendance;

/// Whether the players of an online game are still there.
#[derive(Serialize, ToSchema)]
pub struct Presence {
    /// The game's version. If it is not yours, read the game.
    #[schema(minimum = 1, format = Int64)]
    version: u32,
    away_seconds: AwaySeconds,
}

/// The whole seconds since each seat last said that it is there. Null for a seat that has never
/// said so.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct AwaySeconds {
    #[schema(required)]
    x: Option<u64>,
    #[schema(required)]
    o: Option<u64>,
}

impl From<Attendance> for Presence {
    fn from(Attendance { version, absences }: Attendance) -> Self {
        let [x, o] = absences.map(|absence| absence.map(|time| time.as_secs()));
        Self { version, away_seconds: AwaySeconds { x, o } }
    }
}
