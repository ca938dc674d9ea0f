//! From bytes to text, whichever way an editor or a shell saved them.

use std::borrow::Cow;

use crate::http::{code::Code, problem::Problem};

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let text: Option<Cow<'_, str>> = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(Cow::Borrowed),
    };
    // UTF-16 without its mark is often valid UTF-8, with a NUL beside every letter.
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        Problem::new(
            Code::MalformedJson,
            "The body is not UTF-8 text, nor UTF-16 with a byte-order mark.",
        )
    })?;
    Ok(if text.contains(is_foreign_space) {
        text.replace(is_foreign_space, " ").into()
    } else {
        text
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

/// White space that JSON does not know, such as the no-break spaces of text copied from a page.
fn is_foreign_space(symbol: char) -> bool {
    symbol.is_whitespace() && !matches!(symbol, ' ' | '\t' | '\n' | '\r')
}
