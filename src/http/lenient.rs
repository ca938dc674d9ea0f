//! A field's value, in every spelling that means just one thing. These go in `deserialize_with`.
//!
//! Null and a blank string, as an empty form field gives, count as left out. An error is the rest
//! of a sentence that starts with the field's name.

use std::{borrow::Cow, str::FromStr};

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::value::RawValue;
use strum::VariantNames;

use crate::game::Name;

/// `4`, `4.0` or `"4"`.
pub fn whole<'de, D: Deserializer<'de>>(field: D) -> Result<Option<i64>, D::Error> {
    scalar(field, parse_whole, || "a whole number".into())
}

/// The same, from `LEAST` to `MOST`.
pub fn within<'de, const LEAST: u32, const MOST: u32, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<u32>, D::Error> {
    let parse = |text: &str| {
        parse_whole(text)?.try_into().ok().filter(|number| (LEAST..=MOST).contains(number))
    };
    scalar(field, parse, || format!("a whole number from {LEAST} to {MOST}"))
}

pub fn unsigned<'de, D: Deserializer<'de>>(field: D) -> Result<Option<u32>, D::Error> {
    within::<0, { u32::MAX }, D>(field)
}

/// One of an enum's names, in any letter case.
pub fn choice<'de, D: Deserializer<'de>, T: FromStr + VariantNames>(
    field: D,
) -> Result<Option<T>, D::Error> {
    scalar(field, |text| text.parse().ok(), || format!("one of `{}`", T::VARIANTS.join("`, `")))
}

pub fn name<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Name>, D::Error> {
    let json = <&RawValue>::deserialize(field)?;
    let expected =
        || "text of 1 to 40 characters, with no control character or direction override".into();
    // Anything but a string arrives as its own JSON.
    let parse = |text: &str| Name::parse(text).filter(|_| text != json.get());
    scalar(json, parse, expected).map_err(Error::custom)
}

/// An array of whole numbers.
pub fn wholes<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Vec<i64>>, D::Error> {
    let parse = |text: &str| {
        let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
        items.into_iter().map(|item| whole(item).ok()?).collect()
    };
    scalar(field, parse, || "an array of cell numbers".into())
}

/// Reads a string without its quotes and outer spaces, and anything else as it was written.
fn scalar<'de, D: Deserializer<'de>, T>(
    field: D,
    parse: impl FnOnce(&str) -> Option<T>,
    expected: impl FnOnce() -> String,
) -> Result<Option<T>, D::Error> {
    let json = <&RawValue>::deserialize(field)?.get();
    let unquoted = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok());
    let text = unquoted.flatten().map_or(Cow::Borrowed(json), Cow::Owned);
    if json == "null" || text.trim().is_empty() {
        return Ok(None);
    }
    let wrong = || Error::custom(format!("must be {}, not {}", expected(), excerpt(json)));
    parse(text.trim()).map(Some).ok_or_else(wrong)
}

/// A number too large for an `i64` becomes the largest, and so is out of every range.
#[expect(clippy::cast_possible_truncation, reason = "the cast saturates, as it should")]
pub fn parse_whole(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        // The digits decide, because a float would round away a small enough fraction.
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let digits: Vec<u8> = digits.bytes().filter(u8::is_ascii_digit).collect();
        let shift = exponent.parse::<f64>().ok()?;
        let fraction =
            i64::try_from(decimals).ok()?.saturating_sub(shift as i64).try_into().unwrap_or(0);
        let is_whole = digits.iter().rev().take(fraction).all(|&digit| digit == b'0');
        (is_whole && !digits.is_empty()).then_some(text.parse::<f64>().ok()? as i64)
    })
}

/// As much of a client's text as an error should repeat.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
