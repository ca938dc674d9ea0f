//! Splits a list of moves into its names, numbers and signs.

use super::{Fault, FaultKind};
use crate::notation::names::{CellName, split_number};

/// Enough for the longest round with a number, an ellipsis and a dash for every move.
const MAX_TOKENS: usize = 1024;
const MAX_TAGS: usize = 64;

/// What may close a record, in any letter case. One that starts with another comes before it.
const ENDINGS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "½-½", "*", "resigns", "resigned", "resign"];

/// The tokens that are always spelt the same. One that starts with another comes before it.
const WORDS: [(&str, Kind); 8] = [
    ("white", Kind::ChoiceOfColour),
    ("black", Kind::ChoiceOfColour),
    ("pass", Kind::Pass),
    ("--", Kind::Pass),
    ("—", Kind::Pass),
    ("-", Kind::Dash),
    ("...", Kind::Ellipsis),
    ("…", Kind::Ellipsis),
];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// The list from this token on, for an error to quote.
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Move(CellName),
    /// A move's number: `3.`, `3)`, or `3` before a name.
    Number(u32),
    /// Under a swap rule, a player spends a turn on choosing a colour.
    ChoiceOfColour,
    Pass,
    Dash,
    Ellipsis,
    Ending,
}

/// The tokens between the record's tags and its ending.
pub fn split(text: &str) -> Result<Vec<Token<'_>>, Fault<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut text = skip_spacing(skip_tags(text)?);
    while !text.is_empty() {
        if tokens.len() == MAX_TOKENS {
            return Err(Fault { text, cause: FaultKind::TooLong });
        }
        let (kind, rest) = first_token(text).ok_or(Fault { text, cause: FaultKind::NoMove })?;
        tokens.push(Token { kind, text });
        text = skip_spacing(rest);
    }

    let is_closing = |token: &mut Token<'_>| matches!(token.kind, Kind::Ending | Kind::Ellipsis);
    while tokens.pop_if(is_closing).is_some() {}
    match tokens.iter().find(|token| token.kind == Kind::Ending) {
        Some(ending) => Err(ending.fault(FaultKind::AfterTheEnd)),
        None => Ok(tokens),
    }
}

/// Skips lines such as `[Black "Ada"]`, which head a record in the style of chess's PGN.
fn skip_tags(text: &str) -> Result<&str, Fault<'_>> {
    let mut text = text.trim_start_matches('\u{feff}').trim_start();
    for _ in 0..=MAX_TAGS {
        let Some(rest) = after_tag(text) else { return Ok(text) };
        text = rest.trim_start();
    }
    Err(Fault { text, cause: FaultKind::TooLong })
}

fn after_tag(text: &str) -> Option<&str> {
    let after_name = text.strip_prefix('[')?.trim_start_matches(char::is_alphabetic);
    Some(after_name.strip_prefix(" \"")?.split_once("\"]")?.1)
}

fn skip_spacing(mut text: &str) -> &str {
    while !text.starts_with("...")
        && let Some(rest) =
            text.strip_prefix(|sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '.'))
    {
        text = rest;
    }
    text
}

/// The kind of token that `text` starts with, and what follows it.
fn first_token(text: &str) -> Option<(Kind, &str)> {
    let after = |word: &str| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    };
    if let Some(rest) = ENDINGS.into_iter().find_map(after) {
        return Some((Kind::Ending, rest));
    }
    if let Some(found) = WORDS.into_iter().find_map(|(word, kind)| Some((kind, after(word)?))) {
        return Some(found);
    }
    if let Some((name, rest)) = CellName::split_from(text) {
        return Some((Kind::Move(name), rest));
    }
    let (number, rest) = split_number(text)?;
    // Anywhere else, a bare number may be a cell's number or half of a pair such as `7,7`.
    let is_before_a_word =
        rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with(char::is_alphabetic);
    let is_move_number = is_before_a_word || rest.starts_with(['.', '…', ')']);
    is_move_number.then(|| (Kind::Number(number), rest.strip_prefix(')').unwrap_or(rest)))
}

impl<'a> Token<'a> {
    pub fn fault(&self, cause: FaultKind) -> Fault<'a> {
        Fault { text: self.text, cause }
    }
}
