//! A board as clients keep it: a flat array, an array of rows, or a string.

use std::fmt::Display;

use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema, Type},
};

use super::{Fields, fields::excerpt};
use crate::{
    http::{problem::Problem, wire},
    rules::{Mark, Shape},
};

type Row = Vec<Option<Mark>>;

/// Its cells are read, but its size is not yet checked.
pub struct Board {
    field: &'static str,
    /// A flat board is one row.
    rows: Vec<Row>,
}

impl Fields<'_> {
    pub fn board(&mut self, field: &'static str) -> Result<Option<Board>, Problem> {
        let Some(json) = self.take(field)? else { return Ok(None) };
        let rows: Result<Vec<Row>, String> = match serde_json::from_str(json) {
            Ok(Value::String(text)) if text.is_empty() => return Ok(None),
            Ok(Value::String(text)) => {
                let lines = text.split(['/', '\n', '\r']).filter(|line| !line.is_empty());
                lines.map(row_of_text).collect()
            }
            Ok(Value::Array(rows)) if rows.iter().all(Value::is_array) => {
                rows.iter().filter_map(Value::as_array).map(|cells| row(cells)).collect()
            }
            Ok(Value::Array(flat)) => row(&flat).map(|cells| vec![cells]),
            _ => Err("must be an array of cells, an array of rows, or a string".into()),
        };
        let rows = rows.map_err(|fault| Problem::invalid(field, format!("`{field}` {fault}.")))?;
        Ok(Some(Board { field, rows }))
    }
}

impl Board {
    /// The cells row by row. A board of another shape is refused, never guessed at.
    pub fn fit(&self, shape: Shape) -> Result<Row, Problem> {
        let (rows, cols) = (usize::from(shape.rows()), usize::from(shape.cols()));
        let found = match &self.rows[..] {
            [flat] if flat.len() == rows * cols => return Ok(flat.clone()),
            [flat] => format!("{} cells", flat.len()),
            all if all.len() != rows => format!("{} rows", all.len()),
            all => match all.iter().find(|row| row.len() != cols) {
                Some(row) => format!("a row of {} cells", row.len()),
                None => return Ok(all.concat()),
            },
        };
        let field = self.field;
        let detail = format!(
            "`{field}` has {found}, which does not fit a {shape} board. For another shape, send `rows` and `cols`."
        );
        Err(Problem::invalid(field, detail))
    }
}

fn row(cells: &[Value]) -> Result<Row, String> {
    cells.iter().map(cell).collect()
}

fn row_of_text(text: &str) -> Result<Row, String> {
    text.chars().map(|symbol| cell(&symbol.to_string().into())).collect()
}

fn cell(value: &Value) -> Result<Option<Mark>, String> {
    match value {
        Value::Null => Ok(None),
        Value::Number(_) => Err(number(value)),
        Value::String(text) => match text.trim() {
            "" | "." | "-" | "_" => Ok(None),
            digits if digits.parse::<i64>().is_ok() => Err(number(digits)),
            name => {
                name.parse().map(|mark: wire::Mark| Some(mark.into())).map_err(|_| no_cell(value))
            }
        },
        _ => Err(no_cell(value)),
    }
}

fn number(value: impl Display) -> String {
    format!(
        r#"has the number {value} as a cell. Programs disagree on what numbers mean, so use "X", "O" and null"#
    )
}

fn no_cell(value: &Value) -> String {
    format!(r#"has {} as a cell. A cell is "X", "O" or null"#, excerpt(&value.to_string()))
}

impl ToSchema for Board {}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let null = ObjectBuilder::new().schema_type(Type::Null);
        let cell =
            OneOfBuilder::new().item(Ref::from_schema_name(wire::Mark::name())).item(null).build();
        let cells = |least: usize, most: usize| {
            ArrayBuilder::new()
                .items(RefOr::T(Schema::OneOf(cell.clone())))
                .min_items(Some(least))
                .max_items(Some(most))
        };
        OneOfBuilder::new()
            .description(Some(
                "A flat array row by row, an array of rows, or a string such as `XO..X....`, in \
                 which `/` or a line break may part the rows.",
            ))
            .item(cells(9, 225))
            .item(ArrayBuilder::new().items(cells(3, 15)).min_items(Some(3)).max_items(Some(15)))
            .item(ObjectBuilder::new().schema_type(Type::String).min_length(Some(9)))
            .into()
    }
}
