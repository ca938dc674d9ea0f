//! Puts a numbered record in order, however it is laid out, and checks that nothing is missing.

use super::{
    Fault, FaultKind,
    tokens::{Kind, Token},
};

/// A number, with the turns that follow it.
struct Entry<'a> {
    number: u32,
    /// The record from the number on, for an error to quote.
    text: &'a str,
    turns: Vec<Token<'a>>,
}

/// The turns by their numbers, so that a record in columns is not read line by line.
pub fn in_order<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Fault<'a>> {
    let mut entries = entries(tokens)?;
    entries.sort_by_key(|entry| entry.number);
    let entries = joined(entries)?;
    check_even(&entries)?;
    Ok(entries.into_iter().flat_map(|entry| entry.turns).collect())
}

fn entries<'a>(tokens: &[Token<'a>]) -> Result<Vec<Entry<'a>>, Fault<'a>> {
    let is_move =
        |token: Option<&Token<'_>>| token.is_some_and(|it| matches!(it.kind, Kind::Move(_)));
    let mut entries: Vec<Entry<'a>> = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        if let Kind::Number(number) = token.kind {
            entries.push(Entry { number, text: token.text, turns: Vec::new() });
            continue;
        }
        let entry = entries.last_mut().ok_or(token.fault(FaultKind::Unnumbered))?;
        if is_move(Some(&token)) && may_hide_a_number(token.text) {
            return Err(token.fault(FaultKind::GluedNumber));
        }
        // Between two moves a dash only separates them. Anywhere else it stands for a turn.
        let is_separator = token.kind == Kind::Dash
            && is_move(entry.turns.last())
            && is_move(tokens.get(index + 1));
        if !is_separator {
            entry.turns.push(token);
        }
    }
    Ok(entries)
}

/// In `1.h12.i9`, the first move may be h1 and the `2.` the second one's number.
fn may_hide_a_number(from_name: &str) -> bool {
    let after_name = from_name[1..].trim_start_matches(|sign: char| sign.is_ascii_digit());
    let after_dot = after_name.strip_prefix('.').unwrap_or_default();
    after_dot.trim_start().starts_with(char::is_alphabetic)
}

/// One entry for each number from the first on. `3... i9` gives the second turn of an earlier `3.`.
fn joined(sorted: Vec<Entry<'_>>) -> Result<Vec<Entry<'_>>, Fault<'_>> {
    let mut joined: Vec<Entry<'_>> = Vec::new();
    for entry in sorted {
        let Some(last) = joined.last_mut() else {
            if entry.number > 1 {
                return Err(entry.fault(FaultKind::MissingNumber(1)));
            }
            joined.push(entry);
            continue;
        };
        let has_ellipsis = entry.turns.first().is_some_and(|turn| turn.kind == Kind::Ellipsis);
        match entry.number - last.number {
            0 if has_ellipsis && last.turns.len() == 1 => last.turns.extend(&entry.turns[1..]),
            0 => return Err(entry.fault(FaultKind::RepeatedNumber(entry.number))),
            1 => joined.push(entry),
            _ => return Err(entry.fault(FaultKind::MissingNumber(last.number + 1))),
        }
    }
    Ok(joined)
}

/// A record numbers either each turn or each pair of turns. Only its last entry may be short, and
/// numbers with nothing after them may follow that, as on a score sheet.
fn check_even<'a>(entries: &[Entry<'a>]) -> Result<(), Fault<'a>> {
    let last = entries.iter().rposition(|entry| !entry.turns.is_empty());
    let Some(last) = last else { return Err(entries[0].fault(FaultKind::NoMove)) };
    let turns_each = entries[0].turns.len().clamp(1, 2);
    let uneven = entries[..last].iter().find(|entry| entry.turns.len() != turns_each);
    match uneven {
        Some(entry) => Err(entry.fault(FaultKind::UnevenNumbering)),
        None if last > 0 && entries[last].turns.len() > turns_each => {
            Err(entries[last].fault(FaultKind::UnevenNumbering))
        }
        None => Ok(()),
    }
}

impl<'a> Entry<'a> {
    fn fault(&self, cause: FaultKind) -> Fault<'a> {
        Fault { text: self.text, cause }
    }
}
