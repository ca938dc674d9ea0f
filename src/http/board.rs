//! A board in a request: a flat array, an array of rows, or a string.

use std::borrow::Cow;

use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{
    lenient::{FieldValue, Lenient, Reading, decoded},
    problem::Problem,
};
use crate::{
    game::{RequestedCell, Setup},
    notation::{Contents, WrittenBoard, check_cell_count},
    rules::{Rules, Shape},
};

// It has no type in the spec, because the Java and Go generators cannot compile a `oneOf` of these.
/// A flat array row by row, or an array of rows, of `"X"`, `"O"` and null. Or a string such as
/// `XO./.X./...`, in which `/` separates the rows.
#[derive(ToSchema)]
#[schema(value_type = Value)]
pub struct Board(WrittenBoard);

impl FieldValue for Board {
    fn read(json: &str) -> Reading<Self> {
        // A model that calls the API as a tool may put the array inside a string, and may send an
        // empty array or object for a field that it leaves out.
        let text = decoded(json)?;
        let written = match items_of(&text) {
            Some(items) if items.is_empty() => return Ok(None),
            Some(items) => from_array(&items)?,
            None if text.is_empty() || text == "{}" => return Ok(None),
            None if json.starts_with('"') => WrittenBoard::from_text(&text)?,
            None => return Err("must be an array of cells, an array of rows, or a string".into()),
        };
        Ok(Some(Self(written)))
    }
}

/// `None` unless `json` is an array.
fn items_of(json: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(json).ok()
}

fn from_array(items: &[&RawValue]) -> Result<WrittenBoard, String> {
    check_cell_count(items.len())?;
    let rows: Option<Vec<Vec<&RawValue>>> = items.iter().map(|row| items_of(row.get())).collect();
    match rows {
        Some(rows) => {
            check_cell_count(rows.iter().map(Vec::len).sum())?;
            let rows: Result<Vec<_>, String> = rows.iter().map(|row| symbols(row)).collect();
            WrittenBoard::from_rows(&rows?)
        }
        None if items.iter().all(|item| item.get().starts_with('"')) => {
            WrittenBoard::from_list(&symbols(items)?)
        }
        None => WrittenBoard::from_cells(symbols(items)?),
    }
}

fn symbols<'a>(cells: &[&'a RawValue]) -> Result<Vec<Cow<'a, str>>, String> {
    let symbol = |cell: &&'a RawValue| match cell.get() {
        "null" => Ok("".into()),
        json => decoded(json),
    };
    cells.iter().map(symbol).collect()
}

/// The position that a request's fields describe.
pub fn read_setup(
    [rows, cols, win_length]: [Lenient<i64>; 3],
    exact: Lenient<bool>,
    board: Option<&Board>,
    moves: Option<Vec<RequestedCell>>,
) -> Result<Setup, Problem> {
    let rows: Option<i64> = rows.get();
    let cols: Option<i64> = cols.get();
    let win_length: Option<i64> = win_length.get();
    let asked_rules = || Rules::on(Shape::with_defaults(rows, cols)?, win_length);

    let (rules, board) = match board.map(|board| board.0.fit(rows, cols)) {
        None => (asked_rules()?, None),
        Some(Ok((shape, cells))) => (Rules::on(shape, win_length)?, Some(cells)),
        Some(Err(misfit)) => {
            let misfit = Problem::invalid("board", misfit);
            // A size that is out of range is the first thing to mend, so that field is named.
            return Err(match asked_rules() {
                Err(error) => Problem::from(error).with_advice(Some(misfit)),
                Ok(_) => misfit,
            });
        }
    };
    let rules = rules.with_exact(exact.get() == Some(true))?;
    Ok(Setup { rules, board, moves: moves.unwrap_or_default() })
}

impl Board {
    /// Its cells on a shape that is already known. An error names `field`.
    pub fn cells(&self, field: &str, shape: Shape) -> Result<Contents, Problem> {
        match self.0.fit(Some(shape.rows().into()), Some(shape.cols().into())) {
            Ok((_, cells)) => Ok(cells),
            Err(misfit) => Err(Problem::invalid(field, misfit)),
        }
    }
}
