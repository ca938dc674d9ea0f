//! A board drawn for a terminal.

use crate::rules::{Cell, Position};

/// A grid of more columns than this is hard to take in, and soon wider than a terminal.
const WIDEST_GRID: u8 = 10;

pub fn draw(position: &Position, last_move: Option<Cell>) -> String {
    if position.shape().cols() > WIDEST_GRID {
        compact(position, last_move)
    } else {
        grid(position)
    }
}

/// The free cells show their numbers.
fn grid(position: &Position) -> String {
    let shape = position.shape();
    let width = (shape.cell_count() - 1).to_string().len();
    let rows = rows(position, "|", |cell| match position.mark_at(cell) {
        Some(mark) => format!(" {mark:^width$} "),
        None => format!(" {cell:>width$} "),
    });
    let rule = vec!["-".repeat(width + 2); shape.cols().into()].join("+");
    rows.join(&format!("{rule}\n"))
}

/// Rows and columns are numbered, and the last move is in brackets.
fn compact(position: &Position, last_move: Option<Cell>) -> String {
    let rows = rows(position, "", |cell| match position.mark_at(cell) {
        Some(mark) if last_move == Some(cell) => format!("({mark})"),
        Some(mark) => format!(" {mark} "),
        None => " . ".into(),
    });
    let columns: Vec<String> =
        (0..position.shape().cols()).map(|col| format!("{col:>2}")).collect();
    let numbered = rows.iter().enumerate().map(|(number, row)| format!("{number:>2} {row}"));
    [format!("   {}\n", columns.join(" "))].into_iter().chain(numbered).collect()
}

fn rows(position: &Position, separator: &str, draw: impl Fn(Cell) -> String) -> Vec<String> {
    let cells: Vec<String> = position.shape().cells().map(draw).collect();
    let rows = cells.chunks(position.shape().cols().into());
    rows.map(|row| format!("{}\n", row.join(separator).trim_end())).collect()
}
