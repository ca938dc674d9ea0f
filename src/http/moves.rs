//! Cells in a request: by number, by name, or by row and column.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    fields::Fields,
    lenient::{FieldValue, Lenient, Reading, excerpt, parse_whole, scalar, unquoted},
};
use crate::{
    game::{NumberOrName, RequestedCell},
    notation::{CellName, FaultKind, MAX_CELLS, read_moves},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RowCol {
    row: Lenient<i64>,
    col: Lenient<i64>,
}

impl FieldValue for NumberOrName {
    fn read(json: &str) -> Reading<Self> {
        let parse = |text: &str| match parse_whole(text) {
            Some(number) => Some(Self::Number(number)),
            None => CellName::parse(text).map(Self::Name),
        };
        scalar(json, parse, "a name such as h8, or a whole number")
            .map_err(|fault| fault + advice_on_pairs(json))
    }
}

/// An array of cells, or one string of their names.
impl FieldValue for Vec<RequestedCell> {
    fn read(json: &str) -> Reading<Self> {
        let text = unquoted(json)?;
        if text.is_empty() {
            return Ok(None);
        }
        match serde_json::from_str::<Vec<&RawValue>>(&text) {
            Ok(items) => from_array(&items).map(Some),
            Err(_) if json.starts_with('"') => from_text(&text).map(Some),
            Err(_) => Err(format!(
                r#"must be an array of cells, or their names as in "h8 i9 h9", not {}"#,
                excerpt(json)
            )),
        }
    }
}

fn check_count(moves: usize) -> Result<(), String> {
    if moves > MAX_CELLS {
        return Err(format!("has {moves} moves, and the largest board has {MAX_CELLS} cells"));
    }
    Ok(())
}

fn from_array(items: &[&RawValue]) -> Result<Vec<RequestedCell>, String> {
    check_count(items.len())?;
    let read_item = |(index, item): (usize, &&RawValue)| {
        let json = item.get();
        read_cell(json).ok_or_else(|| {
            let expected = r#"a number, a name such as h8, or {"row", "col"}"#;
            let found = excerpt(json);
            let advice = advice_on_pairs(json);
            unquoted(json).err().unwrap_or_else(|| {
                format!("has {found} at `moves[{index}]`, where it needs {expected}{advice}")
            })
        })
    };
    items.iter().enumerate().map(read_item).collect()
}

fn read_cell(json: &str) -> Option<RequestedCell> {
    if !json.starts_with('{') {
        return NumberOrName::read(json).ok()?.map(RequestedCell::Cell);
    }
    let fields: Fields<'_> = serde_json::from_str(json).ok()?;
    let RowCol { row, col } = fields.read("").ok()?;
    Some(RequestedCell::RowCol(row.get()?, col.get()?))
}

fn from_text(text: &str) -> Result<Vec<RequestedCell>, String> {
    let names = read_moves(text).map_err(|fault| {
        let line = fault.text.lines().next().unwrap_or_default().trim_end();
        let advice =
            if matches!(fault.cause, FaultKind::NoMove) { advice_on_pairs(line) } else { "" };
        format!("cannot be read at `{}`: {}{advice}", excerpt(line), fault.cause)
    })?;
    check_count(names.len())?;
    Ok(names.into_iter().map(|name| RequestedCell::Cell(NumberOrName::Name(name))).collect())
}

/// More to say about text that starts with a pair of numbers, such as `7,7`, and otherwise nothing.
fn advice_on_pairs(text: &str) -> &'static str {
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '.');
    let mut numbers =
        words.filter(|word| !word.is_empty()).map_while(|word| word.parse::<u8>().ok());
    if numbers.nth(1).is_none() {
        return "";
    }
    ". A pair of numbers has several meanings: row or column first, from 0 or from 1, from the top \
     or the bottom. Send a name, or `row` and `col`"
}
