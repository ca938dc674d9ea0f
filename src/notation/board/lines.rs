//! Which lines of a drawing are rows, and which are the rules drawn between and around them.

use super::{Premise, grid::is_layout};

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
    ways.push(("each line is a row", without_rules));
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
            || dashes_join && (line.contains("--") || line.contains("__"));
        is_drawn && !line.contains(char::is_alphanumeric)
    }
}

fn is_made_of(dash: char, line: &str) -> bool {
    line.contains(dash) && line.chars().all(|sign| sign == dash || is_layout(sign))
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
