//! A board in a request: a flat array, an array of rows, or a string.

use serde_json::Value;
use utoipa::ToSchema;

use super::{
    lenient::{FieldValue, Lenient, Reading},
    problem::Problem,
};
use crate::{
    game::{RequestedCell, Setup},
    notation::{Contents, WrittenBoard},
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
        let written = match serde_json::from_str(json) {
            Ok(Value::String(text)) if text.is_empty() => return Ok(None),
            Ok(Value::String(text)) => WrittenBoard::from_text(&text)?,
            Ok(Value::Array(items)) => from_array(&items)?,
            _ => return Err("must be an array of cells, an array of rows, or a string".into()),
        };
        Ok(Some(Self(written)))
    }
}

fn from_array(items: &[Value]) -> Result<WrittenBoard, String> {
    let rows: Option<Vec<Vec<String>>> =
        items.iter().map(|item| item.as_array().map(|row| symbols(row))).collect();
    match rows {
        Some(rows) => WrittenBoard::from_rows(&rows),
        None if items.iter().all(Value::is_string) => WrittenBoard::from_list(&symbols(items)),
        None => WrittenBoard::from_rows(&[symbols(items)]),
    }
}

fn symbols(cells: &[Value]) -> Vec<String> {
    let symbol = |cell: &Value| match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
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
