use std::fmt;

use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};

/// What a player is called. Its `Debug` hides it, so that it cannot reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Name(Box<str>);

impl Name {
    pub(super) const MAX_CHARACTERS: usize = 40;

    /// Refuses the characters that could break a line, or reorder the text around the name.
    pub fn parse(text: &str) -> Option<Self> {
        let is_disruptive = |symbol: char| {
            symbol.is_control()
                || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let text = text.trim();
        let fits = (1..=Self::MAX_CHARACTERS).contains(&text.chars().count());
        (fits && !text.contains(is_disruptive)).then(|| Self(text.into()))
    }

    /// Chat programs put invisible marks around a name, to keep its direction of writing apart from
    /// that of the text beside it. An override is not among them, since it changes how a name reads.
    pub fn without_outer_marks(text: &str) -> &str {
        text.trim_matches(|symbol: char| {
            let is_mark = matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}');
            let is_bracket = matches!(symbol, '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}');
            is_mark || is_bracket || symbol.is_whitespace()
        })
    }

    /// Whether nothing of `text` would show. A request's name is then taken for none. [`Self::parse`]
    /// does not refuse it, because older records may hold such a name.
    pub fn is_blank(text: &str) -> bool {
        const BLANK_BRAILLE: char = '\u{2800}';
        let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
        text.chars().all(|symbol| {
            symbol.is_whitespace() || symbol == BLANK_BRAILLE || invisible.contains(symbol)
        })
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Name(..)")
    }
}
