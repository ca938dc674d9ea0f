//! From the fields that a client sent to a struct that derives `Deserialize`.
//!
//! On its own a derived struct knows one spelling of each name, and does not say which field is at
//! fault.

use std::fmt;

use actix_web::web::Query;
use serde::de::{
    Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, Visitor, value::MapDeserializer,
};
use serde_json::value::{RawValue, to_raw_value};

use super::{code::Code, lenient::excerpt, problem::Problem};

/// A JSON object. Unlike a map it keeps a repeated field, so that the struct can refuse it.
#[derive(Default)]
pub struct Fields<'a>(Vec<(String, &'a RawValue)>);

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
        let Fields(mut fields) = self.body;
        let index_of = |sent: &str| known.iter().position(|name| is_spelling_of(name, sent));
        // Of several faults, the one that is reported does not depend on the client's order.
        fields.sort_by_key(|(sent, _)| index_of(sent).unwrap_or(usize::MAX));

        // serde's error does not name its field, which is the last one that it asked for.
        let mut asked_for: Vec<&str> = Vec::new();
        let renamed = fields.iter().map(|(sent, value)| {
            let name = index_of(sent).map_or(sent.as_str(), |index| known[index]);
            asked_for.push(name);
            (name, *value)
        });
        let body = visitor.visit_map(MapDeserializer::new(renamed));
        let body = body.map_err(|error| explain(&asked_for, known, &error))?;

        if let Some(index) = parameters(self.query).iter().find_map(|(sent, _)| index_of(sent)) {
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
    let quote = |(name, text): (String, String)| Some((name, to_raw_value(&text).ok()?));
    let values: Vec<(String, Box<RawValue>)> =
        parameters(query).into_iter().filter_map(quote).collect();
    let fields = values.iter().map(|(name, value)| (name.clone(), value.as_ref())).collect();
    Fields(fields).read("")
}

fn parameters(query: &str) -> Vec<(String, String)> {
    Query::from_query(query).map(Query::into_inner).unwrap_or_default()
}

/// Serializers write `win_length` as `winLength`, `WinLength`, `win-length` or `WIN_LENGTH`.
fn is_spelling_of(name: &str, sent: &str) -> bool {
    let letters = |text| str::bytes(text).filter(|byte| !b"_-".contains(byte));
    name == sent || letters(name).eq(letters(sent).map(|byte| byte.to_ascii_lowercase()))
}

/// What is wrong with the last field that the struct asked for.
fn explain(asked_for: &[&str], known: &[&str], error: &serde_json::Error) -> Problem {
    let (field, earlier) = asked_for.split_last().unwrap_or((&"", &[]));
    let fault = if known.is_empty() {
        "is unknown. This request has no fields".into()
    } else if !known.contains(field) {
        format!("is unknown. The fields are `{}`", known.join("`, `"))
    } else if earlier.contains(field) {
        "is given more than once".into()
    } else {
        error.to_string()
    };
    Problem::invalid(&excerpt(field), fault)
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
