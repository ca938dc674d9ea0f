//! Splits rows of text into symbols, one for each cell.

use super::{
    Premise, Symbols,
    grid::{Grid, is_layout},
};

const SPACES_ARE_GAPS: Premise = "its spaces separate cells";
const SPACES_ARE_CELLS: Premise = "its spaces are free cells";

/// Each way in which a person may have meant the rows. There is at least one. The drawing starts
/// `left_edge` characters in.
pub fn split<'a>(rows: &[&'a str], left_edge: usize) -> Vec<(Premise, Symbols<'a>)> {
    let grid = Grid::split(rows);
    let mut ways: Vec<(Premise, Symbols<'a>)> = Vec::new();
    if has_free_signs(rows) {
        let words = words(rows);
        if let Some(inside) = inside_labels(&words) {
            return vec![(SPACES_ARE_GAPS, inside)];
        }
        match &grid {
            None => ways.push((SPACES_ARE_GAPS, spaced_with_holes(rows).unwrap_or(words))),
            Some(grid) if !grid.has_blank_cell() => ways.push((SPACES_ARE_GAPS, words)),
            Some(_) => {}
        }
    } else if grid.is_none() {
        let literal = characters(&without_empty_lines(rows));
        ways.extend(every_other(&literal).map(|spaced| (SPACES_ARE_GAPS, spaced)));
        ways.push((SPACES_ARE_CELLS, literal));
    }

    for (premise, symbols) in grid.map(|grid| grid.cells(left_edge)).unwrap_or_default() {
        // A frame around rows with no separators in them, such as `|XO.|`.
        if symbols.iter().all(|row| row.len() == 1) {
            ways.extend(split(&symbols.concat(), 0));
        } else {
            ways.push((premise, symbols));
        }
    }
    ways
}

/// One character is one cell, even a space.
pub fn characters<'a>(rows: &[&'a str]) -> Symbols<'a> {
    rows.iter().map(|row| characters_of(row)).collect()
}

fn characters_of(text: &str) -> Vec<&str> {
    text.split_inclusive(|_| true).collect()
}

pub fn has_free_signs(rows: &[&str]) -> bool {
    rows.iter().any(|row| row.contains(|sign: char| matches!(sign, '.' | '-' | '_' | '0'..='9')))
}

/// The cells of a board whose free cells have a sign of their own, so that all space is layout.
/// Brackets mark the last move.
fn words<'a>(rows: &[&'a str]) -> Symbols<'a> {
    let is_gap = |sign: char| is_layout(sign) || matches!(sign, '(' | ')' | '[' | ']');
    let words_of = |row: &&'a str| row.split(is_gap).filter(|word| !word.is_empty()).collect();
    let rows: Symbols<'a> =
        rows.iter().map(words_of).filter(|row: &Vec<&str>| !row.is_empty()).collect();

    let is_flat = rows.len() == 1;
    let cells_of = |row: Vec<&'a str>| match row[..] {
        [whole_row] => characters_of(whole_row),
        // A flat board may come in groups, as in `XO. .X. ...`.
        _ if is_flat => row.into_iter().flat_map(number_or_characters).collect(),
        _ => row,
    };
    rows.into_iter().map(cells_of).collect()
}

fn number_or_characters(word: &str) -> Vec<&str> {
    if word.parse::<u8>().is_ok() { vec![word] } else { characters_of(word) }
}

/// The cells, if a line of labels heads the columns and a label starts each row. They are either the
/// letters and ranks of the cells' names, as this server draws them, or `col` and `row`.
fn inside_labels<'a>(words: &Symbols<'a>) -> Option<Symbols<'a>> {
    let (head, body) = words.split_first()?;
    if body.is_empty() || body.iter().any(|row| row.len() != head.len() + 1) {
        return None;
    }
    let ranks = || body.iter().map(|row| row[0].parse::<usize>().ok());
    let has_letters =
        head.iter().zip('a'..='z').all(|(label, own)| label.to_lowercase().chars().eq([own]));
    let has_names = has_letters && ranks().eq((1..=body.len()).rev().map(Some));
    let has_numbers = head.iter().enumerate().all(|(col, label)| label.parse() == Ok(col))
        && ranks().eq((0..body.len()).map(Some));
    (has_names || has_numbers).then(|| body.iter().map(|row| row[1..].to_vec()).collect())
}

/// The cells, if they stand in columns with one space between, and some free ones are blank
/// though others have a sign.
fn spaced_with_holes<'a>(rows: &[&'a str]) -> Option<Symbols<'a>> {
    let rows: Vec<&str> = rows.iter().copied().filter(|row| !row.trim().is_empty()).collect();
    let spaced = every_other(&characters(&rows))?;
    let blanks =
        |row: &Vec<&str>| row.iter().map(|cell| cell.trim().is_empty()).collect::<Vec<_>>();
    let top = spaced.first()?;
    let is_rectangle = spaced.iter().all(|row| row.len() == top.len());
    let has_holes = spaced.iter().any(|row| blanks(row) != blanks(top));
    (is_rectangle && has_holes).then_some(spaced)
}

/// Where a free cell is a space, an empty line between two rows may be a row that an editor has
/// trimmed. It then stays, so that the board is refused for its uneven rows.
fn without_empty_lines<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let may_be_trimmed = !rows.iter().any(|row| row.ends_with(char::is_whitespace));
    let mut rows: Vec<&str> = rows.iter().copied().skip_while(|row| row.is_empty()).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows.retain(|row| may_be_trimmed || !row.is_empty());
    rows
}

/// The cells, if a space follows each of them.
fn every_other<'a>(characters: &Symbols<'a>) -> Option<Symbols<'a>> {
    let is_spaced =
        |row: &Vec<&str>| row.iter().skip(1).step_by(2).all(|gap| gap.trim().is_empty());
    let cells = |row: &Vec<&'a str>| row.iter().copied().step_by(2).collect();
    characters.iter().all(is_spaced).then(|| characters.iter().map(cells).collect())
}
