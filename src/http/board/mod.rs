//! A board as clients keep it: a flat array, an array of rows, or text.
//!
//! Each form becomes one or more readings, and the shape that is asked for decides between them.

mod drawing;

use drawing::Symbols;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Value, value::RawValue};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, schema::SchemaType},
};

use super::{lenient::excerpt, problem::Problem, views};
use crate::rules::{Mark, Shape};

pub type Cells = Vec<Option<Mark>>;

/// A flat board is one row.
type Reading = Vec<Cells>;

pub struct Board {
    /// One item or character for each cell. It wins wherever it fits without changing the shape.
    literal: Option<Reading>,
    /// Never empty.
    meant: Vec<Reading>,
}

/// Reads a field, as the functions in `lenient` do.
pub fn board<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Board>, D::Error> {
    let (literal, meant) = match serde_json::from_str(<&RawValue>::deserialize(field)?.get()) {
        Ok(Value::Null) => return Ok(None),
        Ok(Value::String(text)) if text.is_empty() => return Ok(None),
        Ok(Value::String(text)) => {
            // This server's own text goes on below its board.
            let lines = text.split(['/', '\n', '\r']).take_while(|line| !line.starts_with("Game:"));
            let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
            (drawing::literally(&lines), drawing::as_meant(&lines))
        }
        Ok(Value::Array(items)) => {
            let rows: Option<Vec<&Vec<Value>>> = items.iter().map(Value::as_array).collect();
            let literal: Symbols =
                rows.unwrap_or(vec![&items]).into_iter().map(|row| symbols(row)).collect();
            // Strings that are all long enough may be rows.
            let is_row = |text: &&str| text.len() >= 3;
            let lines: Option<Vec<&str>> =
                items.iter().map(|item| item.as_str().filter(is_row)).collect();
            (literal.clone(), lines.map_or(vec![literal], |lines| drawing::as_meant(&lines)))
        }
        _ => return Err(Error::custom("must be an array of cells, an array of rows, or a string")),
    };
    let literal = read(&literal).ok();
    match meant.iter().map(read).collect() {
        Ok(meant) => Ok(Some(Board { literal, meant })),
        Err(fault) => match literal {
            Some(only) => Ok(Some(Board { literal: None, meant: vec![only] })),
            None => Err(Error::custom(fault)),
        },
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

/// A number is a free cell only where every free cell holds its own, counted from 0 or from 1.
fn read(rows: &Symbols) -> Result<Reading, String> {
    let mark = |symbol: &str| symbol.parse::<views::Mark>().ok().map(Mark::from);
    let is_numbered = (0..=1).any(|start: u8| {
        let mut cells = (u32::from(start)..).zip(rows.iter().flatten().map(|symbol| symbol.trim()));
        cells.all(|(own, symbol)| mark(symbol).is_some() || symbol.parse() == Ok(f64::from(own)))
    });
    let cell = |symbol: &String| match symbol.trim() {
        "" | "." | "-" | "_" => Ok(None),
        symbol if is_numbered || mark(symbol).is_some() => Ok(mark(symbol)),
        number if number.parse::<f64>().is_ok_and(f64::is_finite) => Err(format!(
            r#"has the number {} as a cell. Programs disagree on what numbers mean, so use "X", "O" and null"#,
            excerpt(number)
        )),
        other => Err(format!(r#"has {:?} as a cell. A cell is "X", "O" or null"#, excerpt(other))),
    };
    rows.iter().map(|row| row.iter().map(cell).collect()).collect()
}

impl Board {
    /// The shape that a request asks for, and the cells of its `board` if it has one.
    pub fn with_shape(
        board: Option<&Self>,
        rows: Option<i64>,
        cols: Option<i64>,
        win_length: Option<i64>,
    ) -> Result<(Shape, Option<Cells>), Problem> {
        let asked = Shape::with_defaults(rows, cols, win_length);
        let Some(board) = board else { return Ok((asked?, None)) };
        if rows.is_some() && cols.is_some() {
            asked?;
        }
        let (size, cells) = board.fit("board", rows, cols)?;
        let (rows, cols) = (Some(size.rows().into()), Some(size.cols().into()));
        Ok((Shape::with_defaults(rows, cols, win_length)?, Some(cells)))
    }

    /// The shape, whose win length is still to be set, and the cells row by row. A side that is not given is the one that
    /// the board's rows show, or else the default.
    pub fn fit(
        &self,
        field: &str,
        rows: Option<i64>,
        cols: Option<i64>,
    ) -> Result<(Shape, Cells), Problem> {
        let asked = Shape::with_defaults(rows, cols, None)?;
        if let Some(literal) = self.literal.as_ref().filter(|literal| fits(literal, asked)) {
            return Ok((asked, literal.concat()));
        }
        let fit = |reading: &Reading| {
            let side = |given: Option<i64>, shown: usize| given.or(shown.try_into().ok());
            let shape = match &reading[..] {
                [] | [_] => asked,
                [top, ..] => {
                    Shape::new(side(rows, reading.len())?, side(cols, top.len())?, 3).ok()?
                }
            };
            fits(reading, shape).then(|| (shape, reading.concat()))
        };
        let mut fitting = self.meant.iter().filter_map(fit);
        let fault = match (fitting.next(), fitting.next()) {
            (Some(only), None) => return Ok(only),
            (Some((spaced, _)), Some((literal, _))) => format!(
                "is {spaced} if its spaces separate cells, and {literal} if they are free cells. \
                 Write a free cell as `.`, or send `cols`"
            ),
            (None, _) => misfit(&self.meant[0], asked),
        };
        Err(Problem::invalid(field, fault))
    }
}

fn fits(reading: &Reading, shape: Shape) -> bool {
    match &reading[..] {
        [flat] => flat.len() == usize::from(shape.cell_count()),
        rows => {
            rows.len() == usize::from(shape.rows())
                && rows.iter().all(|row| row.len() == usize::from(shape.cols()))
        }
    }
}

fn misfit(reading: &Reading, asked: Shape) -> String {
    let width = reading.first().map_or(0, Vec::len);
    if let Some(other) = reading.iter().find(|row| row.len() != width) {
        return format!("has a row of {width} cells and a row of {} cells", other.len());
    }
    if reading.len() != 1 {
        return format!("has {} rows of {width} cells, which is no {asked} board", reading.len());
    }
    let sides = (3..=15).flat_map(|rows| (3..=15).map(move |cols| (rows, cols)));
    let ways: Vec<String> = sides
        .filter(|(rows, cols)| rows * cols == width)
        .map(|(rows, cols)| format!(r#""rows": {rows}, "cols": {cols}"#))
        .collect();
    let advice = if ways.is_empty() { "" } else { ". Send " };
    format!("has {width} cells, which is no {asked} board{advice}{}", ways.join(" or "))
}

impl ToSchema for Board {}

impl PartialSchema for Board {
    /// It has no type, because the Java and Go generators cannot compile a `oneOf` of these forms.
    fn schema() -> RefOr<Schema> {
        let description = "A flat array row by row, or an array of rows, of `\"X\"`, `\"O\"` and \
                           null. Or a string such as `XO./.X./...`, in which `/` separates the rows.";
        ObjectBuilder::new()
            .schema_type(SchemaType::AnyValue)
            .description(Some(description))
            .examples(["XO./.X./..."])
            .into()
    }
}
