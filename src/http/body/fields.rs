//! From text to named fields.
//!
//! A derived `Deserialize` would accept an array for a struct, and word its errors for programmers.

use std::fmt;

use actix_web::web::Query;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use crate::http::{code::Code, problem::Problem};

#[derive(Default)]
pub struct Fields<'a> {
    /// What was sent and not yet taken. Values stay raw, so that no number is too large to name.
    sent: Vec<(String, &'a RawValue)>,
    known: SmallVec<[&'static str; 8]>,
}

impl<'a> Fields<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Problem> {
        let text = text.trim();
        if text.starts_with('{') {
            return serde_json::from_str(text).map_err(|error| malformed(text, &error));
        }
        // PHP encodes an empty map as an empty array.
        if text.is_empty() || serde_json::from_str::<[(); 0]>(text).is_ok() {
            return Ok(Self::default());
        }
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| malformed(text, &error))?;
        let kind = if text.starts_with('[') { "an array" } else { "a single value" };
        Err(Problem::new(
            Code::InvalidRequest,
            format!("The body must be a JSON object, not {kind}."),
        ))
    }

    /// The JSON text of a field. Null counts as left out.
    pub(super) fn take(&mut self, name: &'static str) -> Result<Option<&'a str>, Problem> {
        self.known.push(name);
        let mut values = self.sent.extract_if(.., |(sent, _)| sent == name);
        match (values.next(), values.next()) {
            (_, Some(_)) => {
                Err(Problem::invalid(name, format!("`{name}` is given more than once.")))
            }
            (value, None) => Ok(value.map(|(_, raw)| raw.get()).filter(|&json| json != "null")),
        }
    }

    /// Refuses what was not asked for, so that a typo or a misplaced field is never ignored.
    pub(super) fn finish(self, query: &str) -> Result<(), Problem> {
        if let Some((name, _)) = self.sent.first() {
            let name = excerpt(name);
            let known = match self.known.join("`, `") {
                none if none.is_empty() => "This request has no fields.".into(),
                known => format!("The fields are `{known}`."),
            };
            return Err(Problem::invalid(&name, format!("Unknown field `{name}`. {known}")));
        }
        let parameters = Query::<Vec<(String, String)>>::from_query(query).map(Query::into_inner);
        for (parameter, _) in parameters.unwrap_or_default() {
            if let Some(name) = self.known.iter().find(|name| name.eq_ignore_ascii_case(&parameter))
            {
                let detail = format!("`{name}` belongs in the JSON body, not in the query string.");
                return Err(Problem::invalid(name, detail));
            }
        }
        Ok(())
    }
}

/// As much of a client's text as an error should repeat.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Names the usual ways in which JSON gets damaged on its way here.
fn malformed(text: &str, error: &serde_json::Error) -> Problem {
    let is_object = text.trim_start_matches('\'').starts_with('{');
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let detail = if is_object && values.next().is_some_and(|first| first.is_ok()) {
        format!("There is text after the JSON, at line {} column {}.", error.line(), error.column())
    } else if text.contains(['“', '”']) {
        r#"The body is not JSON: it has curly quotes where it needs straight ones (")."#.into()
    } else if is_object && (text.starts_with('\'') || text.contains(':') && !text.contains('"')) {
        r#"The body is not JSON: names and text need double quotes, which a Windows shell may have eaten. In cmd.exe write -d "{\"cell\":4}", or in any shell put the JSON in a file and write -d "@body.json"."#.into()
    } else if !is_object && text.contains('=') {
        r#"The body is form-encoded. Send JSON instead, such as {"cell":4} for cell=4."#.into()
    } else {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        format!("The body is not JSON: {error}, where it has `{}`.", excerpt(rest))
    };
    Problem::new(Code::MalformedJson, detail)
}

// A map would drop a repeated field in silence.
impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(field) = object.next_entry()? {
            self.sent.push(field);
        }
        Ok(self)
    }
}
