//! A board as someone wrote it.
//!
//! Text can have more than one meaning: a space may be a free cell or a gap, and a bar may be a frame
//! or the edge of an empty column. So every reading is kept, each with the premises that it rests
//! on. The shape then decides between them, and if two are left the board is refused.
//!
//! An error is the rest of a sentence about the board, such as "has 8 cells".

mod cells;
mod grid;
mod lines;
mod reading;

use std::borrow::Cow;

use reading::Reading;

use super::MAX_CELLS;
use crate::rules::{Mark, Shape};

/// Each reading takes several passes over the text, so its size has limits. They leave room for the
/// largest board with cells that are five characters wide and three lines high.
const MAX_CHARACTERS: usize = 4096;
const MAX_LINES: usize = 100;

/// What each cell holds, row by row.
pub type Contents = Vec<Option<Mark>>;

/// Rows of text, one piece for each cell. A flat board is one row.
type Symbols<'a> = Vec<Vec<&'a str>>;

/// What a reading takes for granted. It completes "The board is 3×3 if …".
type Premise = &'static str;

pub struct WrittenBoard {
    /// Never empty.
    readings: Vec<Reading>,
    last_resort: Option<LastResort>,
}

/// A reading that counts only if no other fits.
enum LastResort {
    /// One character for each cell, even where spaces look like gaps. It needs exactly the shape that
    /// is asked for.
    Literal(Reading),
    /// Free cells are missing at the ends of the rows, and free rows at the bottom, as a spreadsheet
    /// leaves them out. It needs both sides to be given.
    Trimmed,
}

impl WrittenBoard {
    pub fn from_text(text: &str) -> Result<Self, String> {
        check_size(text.chars().count(), MAX_CHARACTERS, "characters")?;
        let text = text.replace("\r\n", "\n").replace("/\n", "\n");
        // This server's own text goes on below its board.
        let lines: Vec<&str> =
            text.split(['/', '\n', '\r']).take_while(|line| !line.starts_with("Game:")).collect();
        check_size(lines.len(), MAX_LINES, "lines")?;
        let rows: Vec<&str> = lines.iter().copied().filter(|line| !line.is_empty()).collect();
        let literal = Reading::new(&cells::characters(&rows), Vec::new()).ok();
        Self::new(readings_of(&lines), literal.map(LastResort::Literal))
    }

    pub fn from_cells(cells: Vec<Cow<'_, str>>) -> Result<Self, String> {
        Self::new(vec![Reading::new(&[cells], Vec::new())], None)
    }

    pub fn from_rows(rows: &[Vec<Cow<'_, str>>]) -> Result<Self, String> {
        let reading = Reading::new(rows, Vec::new())?;
        let last_resort = reading.may_be_trimmed().then_some(LastResort::Trimmed);
        Ok(Self { readings: vec![reading], last_resort })
    }

    /// The items are cells, and may also be rows if each has more than one character.
    pub fn from_list(items: &[Cow<'_, str>]) -> Result<Self, String> {
        let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
        let characters = items.iter().map(|item| item.chars().count()).sum();
        check_size(characters, MAX_CHARACTERS, "characters")?;
        let mut readings: Vec<Result<Reading, String>> = Vec::new();
        if items.len() <= MAX_LINES && items.iter().all(|item| item.len() > 1) {
            readings = readings_of(&items);
        }
        readings.push(Reading::new(&[items], vec!["each item is a cell"]));
        Self::new(readings, None)
    }

    /// Fails with the first fault, if every attempt at reading has one.
    fn new(
        attempts: Vec<Result<Reading, String>>,
        last_resort: Option<LastResort>,
    ) -> Result<Self, String> {
        let mut readings: Vec<Reading> = Vec::new();
        let mut first_fault: Option<String> = None;
        for attempt in attempts {
            match attempt {
                Ok(reading) => readings.push(reading),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        match first_fault {
            Some(fault) if readings.is_empty() => Err(fault),
            _ => Ok(Self { readings, last_resort }),
        }
    }

    /// The shape and the cells. A side that is not given is the one that the board's rows show, or
    /// else the default.
    pub fn fit(&self, rows: Option<i64>, cols: Option<i64>) -> Result<(Shape, Contents), String> {
        let asked = Shape::with_defaults(rows, cols).map_err(|why| format!("cannot fit: {why}"))?;
        let mut fitting: Vec<(Shape, &Reading)> = Vec::new();
        for reading in &self.readings {
            fitting.extend(reading.shape(rows, cols).map(|shape| (shape, reading)));
        }
        // People keep to one sign for a free cell. Beside dots, a blank is layout.
        prefer(&mut fitting, |(_, reading)| !reading.mixes_free_signs);
        // One side alone asks for a square.
        if rows.is_some() || cols.is_some() {
            prefer(&mut fitting, |&(shape, _)| shape == asked);
        }

        let Some(&(shape, reading)) = fitting.first() else {
            let cells = self.as_last_resort(asked, rows.is_some() && cols.is_some())?;
            return Ok((asked, cells));
        };
        let cells = reading.cells();
        match fitting
            .iter()
            .find(|(its_shape, rival)| *its_shape != shape || rival.cells() != cells)
        {
            None => Ok((shape, cells)),
            Some(&(other_shape, rival)) => Err(format!(
                "is {shape} if {}, and {other_shape} if {}. Write a free cell as `.`, or send \
                 `rows` and `cols`",
                reading.premise_against(rival),
                rival.premise_against(reading),
            )),
        }
    }

    /// The cells of the `asked` shape, or else why the board is not of that shape.
    fn as_last_resort(&self, asked: Shape, has_both_sides: bool) -> Result<Contents, String> {
        let first = &self.readings[0];
        match &self.last_resort {
            Some(LastResort::Literal(literal)) if literal.fits(asked) => Ok(literal.cells()),
            Some(LastResort::Trimmed) if has_both_sides => {
                first.padded_to(asked).ok_or_else(|| first.misfit(asked))
            }
            Some(LastResort::Trimmed) => Err(format!(
                "{}. If its last free cells are left out, send `rows` and `cols`",
                first.misfit(asked)
            )),
            _ => Err(first.misfit(asked)),
        }
    }
}

pub fn check_cell_count(cells: usize) -> Result<(), String> {
    if cells > MAX_CELLS {
        return Err(format!("has {cells} cells, and the largest board has {MAX_CELLS}"));
    }
    Ok(())
}

fn check_size(count: usize, limit: usize, unit: &str) -> Result<(), String> {
    if count > limit {
        return Err(format!("has more than {limit} {unit}, which no board needs"));
    }
    Ok(())
}

/// Every way to find rows in the lines, with every way to find cells in those rows.
fn readings_of(lines: &[&str]) -> Vec<Result<Reading, String>> {
    let left_edge = lines::indent_of_rules(lines);
    let mut readings: Vec<Result<Reading, String>> = Vec::new();
    for (about_rows, rows) in lines::rows_among(lines) {
        for (about_cells, symbols) in cells::split(&rows, left_edge) {
            readings.push(Reading::new(&symbols, vec![about_rows, about_cells]));
        }
    }
    readings
}

/// Keeps only the preferred items, if there are any.
fn prefer<T>(items: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if items.iter().any(&is_preferred) {
        items.retain(is_preferred);
    }
}
