//! One meaning of a written board: which mark each symbol is, and which shape they make.

use super::{Contents, Premise, check_cell_count};
use crate::rules::{Mark, Shape};

pub struct Reading {
    /// A flat board is one row.
    rows: Vec<Contents>,
    premises: Vec<Premise>,
    /// Whether its free cells are written in more than one way, such as `.` and a blank.
    pub mixes_free_signs: bool,
}

impl Reading {
    pub fn new(rows: &[Vec<impl AsRef<str>>], premises: Vec<Premise>) -> Result<Self, String> {
        check_cell_count(rows.iter().map(Vec::len).sum())?;
        let symbols = || rows.iter().flatten().map(|symbol| bare(symbol.as_ref()));
        let is_numbered = is_numbered(0, symbols()) || is_numbered(1, symbols());
        let read_row = |row: &Vec<_>| -> Result<Contents, String> {
            row.iter().map(|symbol| cell(bare(AsRef::<str>::as_ref(symbol)), is_numbered)).collect()
        };
        let rows = rows.iter().map(read_row).collect::<Result<Vec<Contents>, String>>()?;

        let mut free_signs = symbols().filter(|symbol| mark(symbol).is_none());
        let first_sign = free_signs.next();
        let mixes_free_signs = !is_numbered && free_signs.any(|sign| Some(sign) != first_sign);
        Ok(Self { rows, premises, mixes_free_signs })
    }

    pub fn cells(&self) -> Contents {
        self.rows.concat()
    }

    /// Its shape, if that is a board's and has the sides that are given.
    pub fn shape(&self, rows: Option<i64>, cols: Option<i64>) -> Option<Shape> {
        let shape = match &self.rows[..] {
            [] | [_] => Shape::with_defaults(rows, cols),
            [top, ..] => {
                let shown_rows = self.rows.len().try_into().ok()?;
                let shown_cols = top.len().try_into().ok()?;
                Shape::new(rows.unwrap_or(shown_rows), cols.unwrap_or(shown_cols))
            }
        };
        shape.ok().filter(|&shape| self.fits(shape))
    }

    pub fn fits(&self, shape: Shape) -> bool {
        match &self.rows[..] {
            [flat] => flat.len() == usize::from(shape.cell_count()),
            rows => {
                rows.len() == usize::from(shape.rows())
                    && rows.iter().all(|row| row.len() == usize::from(shape.cols()))
            }
        }
    }

    /// Whether no row ends in a free cell, as none does once those have been trimmed.
    pub fn may_be_trimmed(&self) -> bool {
        self.rows.iter().all(|row| row.last() != Some(&None))
    }

    /// Its cells, with free ones added at the right and the bottom. `None` if it is too large.
    pub fn padded_to(&self, shape: Shape) -> Option<Contents> {
        let cols = usize::from(shape.cols());
        if self.rows.len() > usize::from(shape.rows())
            || self.rows.iter().any(|row| row.len() > cols)
        {
            return None;
        }
        let mut cells: Contents = vec![None; shape.cell_count().into()];
        for (padded, row) in cells.chunks_mut(cols).zip(&self.rows) {
            padded[..row.len()].copy_from_slice(row);
        }
        Some(cells)
    }

    /// The first of its premises that `rival` does not share.
    pub fn premise_against(&self, rival: &Self) -> Premise {
        let mut own = self.premises.iter().filter(|premise| !rival.premises.contains(premise));
        own.next().unwrap_or(&"it is read another way")
    }

    /// Why it is not a board of the shape that is `asked` for.
    pub fn misfit(&self, asked: Shape) -> String {
        let height = self.rows.len();
        let width = self.rows.first().map_or(0, Vec::len);
        if let Some(other) = self.rows.iter().find(|row| row.len() != width) {
            return format!("has a row of {width} cells and a row of {} cells", other.len());
        }
        if height != 1 {
            return format!("has {height} rows of {width} cells, which is no {asked} board");
        }
        let sides = (3..=15).flat_map(|rows| (3..=15).map(move |cols| (rows, cols)));
        let ways: Vec<String> = sides
            .filter(|(rows, cols)| rows * cols == width)
            .map(|(rows, cols)| format!(r#""rows": {rows}, "cols": {cols}"#))
            .collect();
        let advice = if ways.is_empty() { "" } else { ". Send " };
        format!("has {width} cells, which is no {asked} board{advice}{}", ways.join(" or "))
    }
}

/// Without outer spaces, and without the quotes that some programs put around each cell of a CSV file.
fn bare(symbol: &str) -> &str {
    let symbol = symbol.trim();
    symbol.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(symbol, str::trim)
}

pub fn mark(symbol: &str) -> Option<Mark> {
    match symbol {
        "X" | "x" => Some(Mark::X),
        "O" | "o" => Some(Mark::O),
        _ => None,
    }
}

/// Whether every free cell holds its own number, counted from `start`.
fn is_numbered<'a>(start: u32, symbols: impl Iterator<Item = &'a str>) -> bool {
    let mut cells = (start..).zip(symbols);
    cells.all(|(own, symbol)| mark(symbol).is_some() || symbol.parse() == Ok(f64::from(own)))
}

fn cell(symbol: &str, is_numbered: bool) -> Result<Option<Mark>, String> {
    match symbol {
        "" | "." | "-" | "_" => Ok(None),
        _ if is_numbered || mark(symbol).is_some() => Ok(mark(symbol)),
        number if number.parse::<f64>().is_ok_and(f64::is_finite) => Err(format!(
            "has the number {number:.20} as a cell. Programs disagree on what numbers mean, so use \
             \"X\", \"O\" and null"
        )),
        other => Err(format!(r#"has "{other:.20}" as a cell. A cell is "X", "O" or null"#)),
    }
}
