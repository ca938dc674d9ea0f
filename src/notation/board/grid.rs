//! Rows that are split at bars, commas or tabs.
//!
//! Where a free cell is blank, the doubt is at the edges. A bar there may be a frame, or may have an
//! empty column beyond it:
//!
//! ```text
//! |X| |O|       |X| |O|
//! | |X| |       | |X| |
//! |O| | |       |O| | |
//!   3×3         3×5, or 3×3 and indented
//! ```

use super::{Premise, Symbols};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
const SEPARATORS: [char; 6] = ['|', '│', '┃', '║', ',', ';'];

/// Whether the character can stand between cells.
pub fn is_layout(sign: char) -> bool {
    sign.is_whitespace() || SEPARATORS.contains(&sign)
}

pub struct Grid<'a> {
    /// What stands before, between and after each row's separators. No row is without a field.
    fields: Symbols<'a>,
    has_bars: bool,
}

impl<'a> Grid<'a> {
    /// `None` if the rows have no separators. Beside any other separator, a tab is only a space.
    pub fn split(rows: &[&'a str]) -> Option<Self> {
        let has_any = |signs: &[char]| rows.iter().any(|row| row.contains(signs));
        let separators = [&SEPARATORS[..], &['\t']].into_iter().find(|signs| has_any(signs))?;
        let rows = rows.iter().filter(|row| row.contains(separators) || !is_blank(row));
        let fields = rows.map(|row| row.split(separators).collect()).collect();
        Some(Self { fields, has_bars: has_any(&BARS) })
    }

    /// Each way to tell the cells from the margins. The drawing starts `left_edge` characters in.
    pub fn cells(&self, left_edge: usize) -> Vec<(Premise, Symbols<'a>)> {
        let left = blank_widths(self.fields.iter().map(|row| row[0]));
        let right = blank_widths(self.fields.iter().map(|row| row[row.len() - 1]));
        let cell_width = self.narrowest_inner_field();
        // An outer cell may lack the padding on its outer side, as in `X | O | X`.
        let narrowest_outer = if cell_width > 1 { cell_width - 1 } else { cell_width };
        let framed =
            |has_right: bool| ("its outer bars are a frame", self.without(true, has_right));

        let mut ways: Vec<(Premise, Symbols<'a>)> = Vec::new();
        if let Some(left) = left.filter(|_| self.has_bars) {
            // Where a free cell is empty, as in `X||O`, a column needs no room.
            let free_cells_take_room = cell_width > 0;
            if free_cells_take_room && left.iter().all(|&width| width <= left_edge) {
                return vec![framed(right.is_some())];
            }
            let margins_are_cells = free_cells_take_room
                && right.as_ref() == Some(&left)
                && left.iter().all(|width| (narrowest_outer..=cell_width).contains(width));
            if right.is_some() && !margins_are_cells {
                ways.push(framed(true));
            }
        }
        if right.is_some_and(|right| right.iter().all(|&width| width < narrowest_outer)) {
            ways.push(("a separator follows each cell", self.without(false, true)));
        }
        ways.push(("each blank at its edge is a cell", self.fields.clone()));
        ways
    }

    /// Whether a blank stands where only a cell can, and not in a margin.
    pub fn has_blank_cell(&self) -> bool {
        let filled_span = |row: &Vec<&str>| {
            let first = row.iter().position(|field| !is_blank(field))?;
            Some(first..=row.iter().rposition(|field| !is_blank(field))?)
        };
        let spans: Vec<_> = self.fields.iter().map(filled_span).collect();
        let has_hole = self.fields.iter().zip(&spans).any(|(row, span)| {
            span.clone().is_some_and(|span| row[span].iter().any(|field| is_blank(field)))
        });
        let is_rectangle = self.fields.iter().all(|row| row.len() == self.fields[0].len());
        let has_columns = spans.iter().flatten().any(|span| span.start() < span.end());
        let has_uneven_margins = spans.iter().any(|span| *span != spans[0]);
        has_hole || is_rectangle && has_columns && has_uneven_margins
    }

    fn narrowest_inner_field(&self) -> usize {
        let inner = self.without(true, true);
        inner.iter().flatten().map(|field| field.chars().count()).min().unwrap_or(0)
    }

    fn without(&self, first_column: bool, last_column: bool) -> Symbols<'a> {
        let cut = |row: &Vec<&'a str>| {
            let kept = usize::from(first_column)..row.len() - usize::from(last_column);
            row.get(kept).unwrap_or_default().to_vec()
        };
        self.fields.iter().map(cut).collect()
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// The width of each field, if all are blank.
fn blank_widths<'a>(column: impl Iterator<Item = &'a str>) -> Option<Vec<usize>> {
    column.map(|field| is_blank(field).then(|| field.chars().count())).collect()
}
