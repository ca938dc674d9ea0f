//! A board drawn for a terminal. Each drawing shows what a move can call a cell.

use super::CellName;
use crate::rules::{Cell, Position, Shape};

/// A grid of more columns than this is hard to take in, and soon wider than a terminal.
const WIDEST_GRID: u8 = 10;

pub fn draw(position: &Position, last_move: Option<Cell>) -> String {
    if position.shape().cols() > WIDEST_GRID {
        compact(position, last_move)
    } else {
        grid(position)
    }
}

/// What the drawing of this shape calls a cell: its number, or on a wide board its name.
pub fn cell_as_drawn(shape: Shape, cell: Cell) -> String {
    if shape.cols() > WIDEST_GRID {
        CellName::of(cell, shape).to_string()
    } else {
        cell.to_string()
    }
}

/// The free cells show their numbers.
///
/// ```text
///  X | 1 | 2
/// ---+---+---
///  3 | O | 5
/// ```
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

/// The edges spell the cells' names, and the last move is in brackets.
///
/// ```text
///     a  b  c
///  2  X  .  .
///  1  . (O) .
/// ```
fn compact(position: &Position, last_move: Option<Cell>) -> String {
    let shape = position.shape();
    let rows = rows(position, "", |cell| match position.mark_at(cell) {
        Some(mark) if last_move == Some(cell) => format!("({mark})"),
        Some(mark) => format!(" {mark} "),
        None => " . ".into(),
    });
    let letters: Vec<String> = ('a'..='z').take(shape.cols().into()).map(String::from).collect();
    let mut lines = vec![format!("    {}\n", letters.join("  "))];
    let ranks = (1..=shape.rows()).rev();
    lines.extend(ranks.zip(rows).map(|(rank, row)| format!("{rank:>2} {row}")));
    lines.concat()
}

fn rows(position: &Position, separator: &str, draw: impl Fn(Cell) -> String) -> Vec<String> {
    let cells: Vec<String> = position.shape().cells().map(draw).collect();
    let rows = cells.chunks(position.shape().cols().into());
    rows.map(|row| format!("{}\n", row.join(separator).trim_end())).collect()
}
