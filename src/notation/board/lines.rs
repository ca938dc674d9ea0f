//! Which lines of a drawing are rows, and which are the rules drawn between and around them.

use super::{Premise, cells::has_free_signs, grid::is_layout, reading::mark};

/// No cell is written with one of these.
const RULE_SIGNS: [char; 5] = ['+', '=', '─', '━', '═'];
/// These draw rules, and are also signs for a free cell.
const DASHES: [char; 2] = ['-', '_'];

/// Each way to tell the rows from the rules. There is at least one.
pub fn rows_among<'a>(lines: &[&'a str]) -> Vec<(Premise, Vec<&'a str>)> {
    let is_sure_rule = sure_rules(lines);
    let without_rules: Vec<&str> =
        lines.iter().copied().filter(|line| !is_sure_rule(line)).collect();
    let mut ways: Vec<(Premise, Vec<&str>)> = Vec::new();

    // `-|-|-` is a row if other rows have that sign for a free cell, and otherwise may be a rule.
    for dash in DASHES {
        let (dashed, others): (Vec<&str>, Vec<&str>) =
            without_rules.iter().partition(|line| is_made_of(dash, line));
        let has_other_rows = others.iter().any(|line| !line.is_empty());
        if !dashed.is_empty() && has_other_rows && !others.iter().any(|line| line.contains(dash)) {
            ways.push(("its lines of dashes are rules", others));
        }
    }
    let without_unused = without_unused_rows(&without_rules);
    match table_body(lines, &is_sure_rule) {
        Some(body) => {
            ways.push(("its first line is a row", without_rules));
            ways.push(("its first line is a table's header", body));
        }
        None => ways.push(("each line is a row", without_rules)),
    }
    ways.extend(without_unused.map(|rows| ("its lines of only separators are no rows", rows)));
    ways.extend(tall_rows(lines, is_sure_rule).map(|rows| ("only its rules end a row", rows)));
    ways
}

/// How many characters in from the left the rules start, which is where the drawing does.
pub fn indent_of_rules(lines: &[&str]) -> usize {
    let is_rule = sure_rules(lines);
    let rules = lines.iter().filter(|line| is_rule(line));
    rules
        .map(|rule| rule.chars().take_while(|sign| sign.is_whitespace()).count())
        .min()
        .unwrap_or(0)
}

/// The test for a line that cannot be a row of this board.
fn sure_rules(lines: &[&str]) -> impl Fn(&str) -> bool + use<> {
    let has_several_lines = lines.iter().filter(|line| !line.trim().is_empty()).count() > 1;
    let has_gaps = lines.iter().any(|line| line.trim_matches(is_layout).contains(is_layout));
    // Where cells stand apart, two dashes side by side are not two cells.
    let dashes_join = has_several_lines && has_gaps;
    move |line: &str| {
        let is_drawn = line.contains(RULE_SIGNS)
            || line.contains(':') && is_markdown_rule(line)
            || dashes_join && (line.contains("--") || line.contains("__"));
        is_drawn && !line.contains(char::is_alphanumeric)
    }
}

fn is_made_of(dash: char, line: &str) -> bool {
    line.contains(dash) && line.chars().all(|sign| sign == dash || is_layout(sign))
}

/// A spreadsheet saves a row that is not used as `,,`. Where free cells have a sign, such a line may
/// be no part of the board.
fn without_unused_rows<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let (unused, used): (Vec<&str>, Vec<&str>) =
        rows.iter().partition(|row| row.chars().all(is_layout) && row.contains([',', ';', '\t']));
    (!unused.is_empty() && has_free_signs(&used)).then_some(used)
}

/// The colons align a column.
fn is_markdown_rule(line: &str) -> bool {
    line.contains('|')
        && line.contains('-')
        && line.chars().all(|sign| matches!(sign, '|' | '-' | ':') || sign.is_whitespace())
}

/// The rows below the header, if this may be a Markdown table. Such a table must have a header, so
/// its writer may leave that empty, fill it with labels, or use it for the board's top row.
///
/// ```text
/// |   |   |   |      | A | B | C |
/// |---|---|---|      |:-:|:-:|:-:|
/// | X | O |   |      | X | O |   |
/// ```
fn table_body<'a>(lines: &[&'a str], is_rule: impl Fn(&str) -> bool) -> Option<Vec<&'a str>> {
    let mut lines = lines.iter().copied().filter(|line| !line.trim().is_empty());
    let header = lines.next()?;
    let rule = lines.next().filter(|rule| is_markdown_rule(rule))?;
    let body: Vec<&str> = lines.collect();
    let has_more_rules = body.iter().any(|line| is_rule(line) || line.trim() == rule.trim());
    (!has_more_rules && !body.is_empty() && may_be_header(header)).then_some(body)
}

/// Whether the line is empty, or has a label in each column and no cell.
fn may_be_header(line: &str) -> bool {
    let inside = line.trim().trim_start_matches('|').trim_end_matches('|');
    let labels = || inside.split('|').map(str::trim);
    let is_label = |text: &str| text.contains(char::is_alphanumeric) && mark(text).is_none();
    // A row of zeros for O is a mistake to be told of, and no header.
    let first = labels().next();
    let are_alike = labels().all(|label| Some(label) == first);
    labels().all(str::is_empty) || labels().all(is_label) && !are_alike
}

/// The rows of a drawing whose cells are several lines high, if this may be one.
///
/// ```text
///      |     |
///   X  |  O  |
/// _____|_____|_____
/// ```
fn tall_rows<'a>(lines: &[&'a str], is_rule: impl Fn(&str) -> bool) -> Option<Vec<&'a str>> {
    let bands: Vec<&[&str]> =
        lines.split(|line| is_rule(line)).filter(|band| !band.is_empty()).collect();
    if bands.len() < 3 || bands.iter().all(|band| band.len() == 1) {
        return None;
    }
    let row_of = |band: &[&'a str]| {
        let mut filled = band.iter().filter(|line| !line.chars().all(is_layout));
        match (filled.next(), filled.next()) {
            (None, _) => band.iter().max_by_key(|line| line.len()).copied(),
            (Some(&only), None) => Some(only),
            (Some(_), Some(_)) => None,
        }
    };
    bands.into_iter().map(row_of).collect()
}
