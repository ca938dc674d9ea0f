//! From the fields that a client sent to a struct that derives `Deserialize`.
//!
//! On its own a derived struct knows one spelling of each name, and does not say which field is at
//! fault.

use std::{borrow::Cow, fmt};

use actix_web::web::Query;
use serde::de::{
    Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, Visitor, value::MapDeserializer,
};
use serde_json::value::{RawValue, to_raw_value};

use super::{
    code::Code,
    lenient::{decoded, excerpt},
    problem::Problem,
};

/// For an object and for a query string. It is several times what any request has a use for.
const MAX_FIELDS: usize = 64;

/// A JSON object's names and values as they were written. Unlike a map it keeps a repeated field, so
/// that the struct can refuse it.
#[derive(Default)]
pub struct Fields<'a>(Vec<(&'a RawValue, &'a RawValue)>);

struct Field<'a> {
    /// As the struct spells it, or else as it was sent.
    name: Cow<'a, str>,
    /// Its place among the struct's fields. An unknown one comes after them all.
    rank: usize,
    value: &'a RawValue,
}

/// A body, and the query string that came with it. One of the struct's fields is refused there,
/// where it would otherwise be ignored in silence.
struct Sent<'a> {
    body: Fields<'a>,
    query: &'a str,
}

impl<'a> Fields<'a> {
    pub fn read<T: Deserialize<'a>>(self, query: &'a str) -> Result<T, Problem> {
        T::deserialize(Sent { body: self, query })
    }

    /// Sorted, so that of several faults the one reported does not depend on the client's order.
    fn in_order_of(self, known: &[&'static str]) -> Result<Vec<Field<'a>>, Problem> {
        if self.0.len() > MAX_FIELDS {
            return Err(Problem::custom(format!("The body has more than {MAX_FIELDS} fields.")));
        }
        let mut fields: Vec<Field<'a>> = Vec::with_capacity(self.0.len());
        for (name, value) in self.0 {
            let sent = decoded(name.get())
                .map_err(|fault| Problem::custom(format!("A field's name {fault}.")))?;
            fields.push(match index_of(&sent, known) {
                Some(rank) => Field { name: known[rank].into(), rank, value },
                None => Field { name: sent, rank: known.len(), value },
            });
        }
        fields.sort_by_key(|field| field.rank);
        Ok(fields)
    }
}

/// A derived struct tells its deserializer the names of its fields, which is how they are known here.
impl<'a> Deserializer<'a> for Sent<'a> {
    type Error = Problem;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let fields = self.body.in_order_of(known)?;

        // serde's error does not name its field, which is the last one that it asked for.
        let mut asked_for: usize = 0;
        let entries = fields.iter().inspect(|_| asked_for += 1);
        let entries = entries.map(|field| (field.name.as_ref(), field.value));
        let body = visitor.visit_map(MapDeserializer::new(entries));
        let body = body.map_err(|error| explain(&fields[..asked_for], known, &error))?;

        let parameters = parameters(self.query)?;
        if let Some(index) = parameters.iter().find_map(|(sent, _)| index_of(sent, known)) {
            let fault = "belongs in the JSON body, not in the query string";
            return Err(Problem::invalid(known[index], fault));
        }
        Ok(body)
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_struct("", &[], visitor)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl Error for Problem {
    fn custom<T: fmt::Display>(detail: T) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }
}

/// Reads a query string as leniently as a body.
pub fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, Problem> {
    let quote = |text: &str| to_raw_value(text).expect("any text can be a JSON string");
    let quoted: Vec<(Box<RawValue>, Box<RawValue>)> =
        parameters(query)?.iter().map(|(name, value)| (quote(name), quote(value))).collect();
    Fields(quoted.iter().map(|(name, value)| (&**name, &**value)).collect()).read("")
}

fn parameters(query: &str) -> Result<Vec<(String, String)>, Problem> {
    if query.is_empty() {
        return Ok(Vec::new());
    }
    if query.split('&').nth(MAX_FIELDS).is_some() {
        let detail = format!("The query string has more than {MAX_FIELDS} parameters.");
        return Err(Problem::custom(detail));
    }
    Ok(Query::from_query(query).map(Query::into_inner).unwrap_or_default())
}

/// Serializers write `win_length` as `winLength`, `WinLength`, `win-length` or `WIN_LENGTH`.
fn index_of(sent: &str, known: &[&str]) -> Option<usize> {
    known.iter().position(|&name| name == sent).or_else(|| {
        let sent: Vec<u8> = plain(sent).collect();
        known.iter().position(|name| plain(name).eq(sent.iter().copied()))
    })
}

fn plain(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !matches!(byte, b'_' | b'-')).map(|byte| byte.to_ascii_lowercase())
}

/// What is wrong with the last field that the struct asked for.
fn explain(asked_for: &[Field<'_>], known: &[&str], error: &serde_json::Error) -> Problem {
    let Some((field, earlier)) = asked_for.split_last() else { return Problem::custom(error) };
    let fault = if known.is_empty() {
        "is unknown. This request has no fields".into()
    } else if field.rank == known.len() {
        format!("is unknown. The fields are `{}`", known.join("`, `"))
    } else if earlier.iter().any(|other| other.rank == field.rank) {
        "is given more than once".into()
    } else {
        error.to_string()
    };
    Problem::invalid(&excerpt(&field.name), fault)
}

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
            self.0.push(field);
        }
        Ok(self)
    }
}
