//! A field's value, in every spelling that means just one thing.

use std::{
    borrow::Cow,
    fmt::{self, Display},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::value::RawValue;
use strum::VariantNames;

use super::views::{Difficulty, Mark, Mode};
use crate::game::{GameId, Name};

/// An optional field of a request. Null and a blank string, as an empty form field gives, count as
/// left out.
#[derive(Clone, Copy)]
pub struct Lenient<T>(Option<T>);

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy)]
pub struct Within<const LEAST: u32, const MOST: u32 = { u32::MAX }>(u32);

/// A value, `None` for one that is left out, or the rest of a sentence that starts with the name
/// of the field at fault.
pub type Reading<T> = Result<Option<T>, String>;

pub trait FieldValue: Sized {
    /// `json` is the value as the client wrote it, with its quotes or brackets.
    fn read(json: &str) -> Reading<Self>;
}

impl<T> Lenient<T> {
    /// The value, as the type that the caller needs.
    pub fn get<U: From<T>>(self) -> Option<U> {
        self.0.map(U::from)
    }
}

impl<'de, T: FieldValue> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        match Option::<&RawValue>::deserialize(field)? {
            Some(json) => T::read(json.get()).map(Self).map_err(Error::custom),
            None => Ok(Self(None)),
        }
    }
}

/// `4`, `4.0` or `"4"`.
impl FieldValue for i64 {
    fn read(json: &str) -> Reading<Self> {
        scalar(json, parse_whole, "a whole number")
    }
}

impl FieldValue for bool {
    fn read(json: &str) -> Reading<Self> {
        let parse = |text: &str| match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        };
        scalar(json, parse, "true or false")
    }
}

impl<const LEAST: u32, const MOST: u32> FieldValue for Within<LEAST, MOST> {
    fn read(json: &str) -> Reading<Self> {
        let parse = |text: &str| {
            let number: u32 = parse_whole(text)?.try_into().ok()?;
            (LEAST..=MOST).contains(&number).then_some(Self(number))
        };
        scalar(json, parse, format_args!("a whole number from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: u32, const MOST: u32> From<Within<LEAST, MOST>> for u32 {
    fn from(number: Within<LEAST, MOST>) -> Self {
        number.0
    }
}

/// An enum that is sent as one of its names, in any letter case.
trait Keyword: FromStr + VariantNames {}

impl Keyword for Difficulty {}
impl Keyword for Mark {}
impl Keyword for Mode {}

impl<T: Keyword> FieldValue for T {
    fn read(json: &str) -> Reading<Self> {
        let expected = fmt::from_fn(|out| write!(out, "one of `{}`", T::VARIANTS.join("`, `")));
        scalar(json, |text| text.parse().ok(), expected)
    }
}

impl FieldValue for Name {
    fn read(json: &str) -> Reading<Self> {
        if Self::is_blank(&unquoted(json)?) {
            return Ok(None);
        }
        let expected =
            "text of 1 to 40 characters, with no control character or direction override";
        let is_string = json.starts_with('"');
        let parse = |text: &str| Self::parse(Self::without_outer_marks(text));
        scalar(json, |text| parse(text).filter(|_| is_string), expected)
    }
}

/// All zeros is what a UUID that was never set looks like, so any number of clients would share it.
impl FieldValue for GameId {
    fn read(json: &str) -> Reading<Self> {
        let parse = |text: &str| Self::parse(text).filter(|id| !id.expose().is_nil());
        scalar(json, parse, "a UUID that is not all zeros")
    }
}

/// Reads a value that may come with or without quotes. An error says what was `expected`.
pub fn scalar<T>(
    json: &str,
    parse: impl FnOnce(&str) -> Option<T>,
    expected: impl Display,
) -> Reading<T> {
    let text = unquoted(json)?;
    if text.is_empty() {
        return Ok(None);
    }
    match parse(&text) {
        Some(value) => Ok(Some(value)),
        None => Err(format!("must be {expected}, not {}", excerpt(json))),
    }
}

/// A string without its quotes and outer spaces, and anything else as it was written.
pub fn unquoted(json: &str) -> Result<Cow<'_, str>, String> {
    Ok(match decoded(json)? {
        Cow::Borrowed(text) => text.trim().into(),
        Cow::Owned(text) => text.trim().to_owned().into(),
    })
}

/// The text of a string, and anything else as it was written. `json` must be well formed, so all
/// that can fail is an escape that stands for half of a UTF-16 pair.
pub fn decoded(json: &str) -> Result<Cow<'_, str>, String> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        None => Ok(json.into()),
        Some(text) if !text.contains('\\') => Ok(text.into()),
        Some(_) => serde_json::from_str(json).map(Cow::Owned).map_err(|_| {
            let cause = "as when text is cut in the middle of an emoji";
            format!("has half of a character in {}, {cause}", excerpt(json))
        }),
    }
}

/// A number too large for an `i64` becomes the largest, and so is out of every range.
#[expect(clippy::cast_possible_truncation, reason = "the cast saturates, as it should")]
pub fn parse_whole(text: &str) -> Option<i64> {
    let number: f64 = text.parse().ok()?;
    // `1e999` is whole, though too large for a float. `inf` is a word.
    let has_overflowed =
        number.is_infinite() && text.contains(|symbol: char| symbol.is_ascii_digit());
    (number.fract() == 0.0 || has_overflowed).then_some(number as i64)
}

/// As much of a client's text as an error should repeat.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
