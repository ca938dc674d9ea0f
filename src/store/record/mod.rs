//! A game as the durable stores keep it. `docs/storage.md` describes the format.

mod layout;
mod reading;
mod writing;

use layout::Record;
use serde::Deserialize;

use crate::{
    game::{Game, Inconsistency},
    rules::{IllegalMove, RulesError},
};

/// The one that is written. Each one before it is read too.
const FORMAT: u32 = 5;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("it is not text")]
    NotText,
    // The parser's own message may quote the record, so only its place is given.
    #[error("it is not a well-formed record, at column {}", .0.column())]
    Syntax(#[from] serde_json::Error),
    #[error("it has format {0}, and this release reads only formats 1 to {FORMAT}")]
    OtherFormat(u32),
    #[error("its shape is invalid: {0}")]
    Rules(#[from] RulesError),
    #[error("it holds an illegal move: {0}")]
    Move(#[from] IllegalMove),
    #[error("its {0} is invalid")]
    Invalid(&'static str),
    #[error(transparent)]
    Inconsistent(#[from] Inconsistency),
}

/// The one field that every format has, whatever a later one does with the rest.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

pub fn encode(game: &Game) -> String {
    serde_json::to_string(&Record::from(game)).expect("a record is plain data")
}

pub fn decode(text: &str) -> Result<Game, RecordError> {
    let record = serde_json::from_str::<Record>(text);
    let format = match &record {
        Ok(record) => record.format,
        Err(_) => serde_json::from_str::<Header>(text)?.format,
    };
    if !(1..=FORMAT).contains(&format) {
        return Err(RecordError::OtherFormat(format));
    }
    record?.to_game()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    const SAMPLES: [&str; FORMAT as usize] = [
        include_str!("../../../tests/samples/format-1.jsonl"),
        include_str!("../../../tests/samples/format-2.jsonl"),
        include_str!("../../../tests/samples/format-3.jsonl"),
        include_str!("../../../tests/samples/format-4.jsonl"),
        include_str!("../../../tests/samples/format-5.jsonl"),
    ];

    #[test]
    fn a_sample_of_the_current_format_is_written_back_as_it_was_read() {
        for sample in SAMPLES[4].lines() {
            assert_eq!(encode(&decode(sample).unwrap()), sample);
        }
    }

    #[test]
    fn a_sample_of_any_format_keeps_every_field_when_it_is_written_again() {
        for samples in SAMPLES {
            assert_eq!(samples.lines().count(), 4);
            for sample in samples.lines() {
                let written: Value = encode(&decode(sample).unwrap()).parse().unwrap();
                let mut expected: Value = sample.parse().unwrap();
                expected["format"] = FORMAT.into();
                if let Some(Value::Object(clock)) = expected.get_mut("clock") {
                    clock.remove("hold");
                }
                for (name, value) in expected.as_object().unwrap() {
                    assert_eq!(&written[name], value, "{name} of {sample}");
                }
            }
        }
    }

    #[test]
    fn a_record_that_makes_no_sense_says_why() {
        let sample = SAMPLES[0].lines().next().unwrap();
        for (from, to, reason) in [
            (r#""format":1"#, r#""format":6,"new":0"#, "it has format 6"),
            (r#""format":1"#, r#""format":6"#, "it has format 6"),
            ("[0,4]", "[0,0]", "already holds X"),
            ("[0,4]", "[0,9]", "not on this board"),
            ("[0,4]", "[0]", "reply is missing"),
            (
                "0]}",
                r#"0],"clock":{"move_seconds":1,"deadline":1,"timed_out":false,"pending":{"move":4}}}"#,
                "its pending change",
            ),
            ("[3,3,3]", "[3,3,4]", "shape is invalid"),
            ("expert", "secret", "not a well-formed record"),
            ("0]}", r#"0],"start_board":"XXX......"}"#, "starting board is invalid"),
            ("0]}", r#"0],"names":["secret\n!",null]}"#, "name is invalid"),
            ("0]}", r#"0],"names":["secret",null]}"#, "mode is invalid"),
            (
                "0]}",
                r#"0],"earlier_rounds":[{"round":1,"first":"X","moves":"09"}]}"#,
                "not on this",
            ),
        ] {
            let error = decode(&sample.replace(from, to)).unwrap_err().to_string();
            assert!(error.contains(reason) && !error.contains("secret"), "{error}");
        }
    }
}
