//! A game as the durable stores keep it. `docs/storage.md` describes the format.
//!
//! The types here mirror the game's on purpose: renaming something there must not change a record.

use serde::{Deserialize, Serialize};

use crate::{
    engine::Difficulty,
    game::{Computer, Game, Inconsistency, Mode, Parts, Round, Score, Seats, Timestamp, TokenHash},
    rules::{Cell, IllegalMove, Mark, Shape, ShapeError},
};

const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("it is not text")]
    NotText,
    // The parser's own message may quote the record, so only its place is given.
    #[error("it is not a record of format {FORMAT}, at column {}", .0.column())]
    Syntax(#[from] serde_json::Error),
    #[error("it has format {0}, and this release reads only format {FORMAT}")]
    OtherFormat(u32),
    #[error("its shape is invalid: {0}")]
    Shape(#[from] ShapeError),
    #[error("it holds an illegal move: {0}")]
    Move(#[from] IllegalMove),
    #[error(transparent)]
    Inconsistent(#[from] Inconsistency),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: u32,
    version: u32,
    expires_at: u32,
    mode: ModeRecord,
    /// Rows, columns and win length.
    shape: [u8; 3],
    first: StoredMark,
    moves: Vec<u8>,
    resigned: Option<StoredMark>,
    round: u32,
    /// X, O and draws, before this round.
    earlier_score: [u32; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ModeRecord {
    Computer {
        player: StoredMark,
        #[serde(with = "DifficultyRecord")]
        difficulty: Difficulty,
        seed: u32,
    },
    Local,
    Online {
        token_hashes: [Option<StoredHash>; 2],
        restart_requested_by: Option<StoredMark>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredHash(#[serde(with = "hex")] [u8; 16]);

#[derive(Serialize, Deserialize)]
struct StoredMark(#[serde(with = "MarkRecord")] Mark);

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

pub fn encode(game: &Game) -> String {
    let (round, shape, score) = (game.round(), game.round().shape(), game.earlier_score());
    let record = Record {
        format: FORMAT,
        version: game.version(),
        expires_at: game.expires_at().0,
        mode: game.mode().into(),
        shape: [shape.rows(), shape.cols(), shape.win_length()],
        first: StoredMark(round.first()),
        moves: round.moves().iter().map(|cell| cell.number()).collect(),
        resigned: round.resigned().map(StoredMark),
        round: game.round_number(),
        earlier_score: [score.x, score.o, score.draws],
    };
    serde_json::to_string(&record).expect("a record is plain data")
}

/// Replays the moves, so that no damaged record becomes a game.
pub fn decode(text: &str) -> Result<Game, RecordError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let Header { format } = serde_json::from_str(text)?;
    if format != FORMAT {
        return Err(RecordError::OtherFormat(format));
    }

    let record: Record = serde_json::from_str(text)?;
    let [rows, cols, win_length] = record.shape.map(i64::from);
    let shape = Shape::new(rows, cols, win_length)?;
    let cells: Option<Vec<Cell>> =
        record.moves.iter().map(|&cell| shape.cell(cell.into())).collect();
    let mut round = Round::replay(shape, record.first.0, &cells.ok_or(IllegalMove::OffBoard)?)?;
    if let Some(StoredMark(loser)) = record.resigned {
        round.resign(loser)?;
    }
    let [x, o, draws] = record.earlier_score;
    Ok(Game::restore(Parts {
        version: record.version,
        expires_at: Timestamp(record.expires_at),
        mode: record.mode.into(),
        round,
        round_number: record.round,
        earlier_score: Score { x, o, draws },
    })?)
}

impl From<&Mode> for ModeRecord {
    fn from(mode: &Mode) -> Self {
        match *mode {
            Mode::Computer(Computer { player, difficulty, seed }) => {
                Self::Computer { player: StoredMark(player), difficulty, seed }
            }
            Mode::Local => Self::Local,
            Mode::Online(ref seats) => Self::Online {
                token_hashes: seats.holders.map(|holder| holder.map(|hash| StoredHash(hash.0))),
                restart_requested_by: seats.restart_requested_by.map(StoredMark),
            },
        }
    }
}

impl From<ModeRecord> for Mode {
    fn from(record: ModeRecord) -> Self {
        match record {
            ModeRecord::Computer { player: StoredMark(player), difficulty, seed } => {
                Self::Computer(Computer { player, difficulty, seed })
            }
            ModeRecord::Local => Self::Local,
            ModeRecord::Online { token_hashes, restart_requested_by } => {
                Self::Online(Box::new(Seats {
                    holders: token_hashes.map(|holder| holder.map(|hash| TokenHash(hash.0))),
                    restart_requested_by: restart_requested_by.map(|mark| mark.0),
                }))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: &str = include_str!("../../tests/samples/format-1.jsonl");

    #[test]
    fn each_sample_is_written_back_as_it_was_read() {
        assert_eq!(SAMPLES.lines().count(), 4);
        for sample in SAMPLES.lines() {
            assert_eq!(encode(&decode(sample).unwrap()), sample);
        }
    }

    #[test]
    fn a_record_that_makes_no_sense_says_why() {
        let sample = SAMPLES.lines().next().unwrap();
        for (from, to, reason) in [
            (r#""format":1"#, r#""format":2,"new":0"#, "it has format 2"),
            ("[0,4]", "[0,0]", "already holds X"),
            ("[0,4]", "[0,9]", "not on this board"),
            ("[0,4]", "[0]", "reply is missing"),
            ("[3,3,3]", "[3,3,4]", "shape is invalid"),
            ("expert", "secret", "not a record of format 1"),
        ] {
            let error = decode(&sample.replace(from, to)).unwrap_err().to_string();
            assert!(error.contains(reason) && !error.contains("secret"), "{error}");
        }
    }
}
