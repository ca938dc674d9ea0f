//! From a field's JSON to its value, in every spelling that means just one thing.

use std::{borrow::Cow, str::FromStr};

use strum::VariantNames;

use super::{Fields, fields::excerpt};
use crate::http::problem::Problem;

impl Fields<'_> {
    /// `4`, `4.0` or `"4"`. A number too large for an `i64` becomes the largest, and so is out of
    /// every range.
    pub fn whole_number(&mut self, name: &'static str) -> Result<Option<i64>, Problem> {
        self.scalar(name, whole_number, || "a whole number".into())
    }

    pub fn seed(&mut self) -> Result<Option<u32>, Problem> {
        let expected = || format!("a whole number from 0 to {}", u32::MAX);
        self.scalar("seed", |text| whole_number(text)?.try_into().ok(), expected)
    }

    /// One of an enum's names, in any letter case.
    pub fn choice<T: FromStr + VariantNames>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Problem> {
        self.scalar(
            name,
            |text| text.parse().ok(),
            || format!("one of `{}`", T::VARIANTS.join("`, `")),
        )
    }

    /// Reads a string without its quotes and outer spaces, and anything else as it was written. An
    /// empty string, as an empty form field gives, counts as left out.
    fn scalar<T>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<Option<T>, Problem> {
        let Some(json) = self.take(name)? else { return Ok(None) };
        let unquoted = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok());
        let text = unquoted.flatten().map_or(Cow::Borrowed(json), Cow::Owned);
        if text.trim().is_empty() {
            return Ok(None);
        }
        parse(text.trim()).map(Some).ok_or_else(|| {
            Problem::invalid(
                name,
                format!("`{name}` must be {}, not {}.", expected(), excerpt(json)),
            )
        })
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the cast saturates, as it should")]
fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        // Rust also parses `inf` and `NaN`, and gives infinity for a whole number like 1e999.
        let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
        let value: f64 = text.parse().ok().filter(|_| has_digit)?;
        (value.is_infinite() || value.fract() == 0.0).then_some(value as i64)
    })
}
