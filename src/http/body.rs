//! A JSON request body, however an editor or a shell saved it.

use std::{borrow::Cow, time::Duration};

use actix_web::{
    FromRequest, HttpRequest,
    body::{SizedStream, to_bytes_limited},
    dev::Payload,
    http::header::{CONTENT_ENCODING, CONTENT_LENGTH},
    rt::time::timeout,
    web::Bytes,
};
use futures_util::future::LocalBoxFuture;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{code::Code, fields::Fields, lenient::excerpt, problem::Problem};

pub const MAX_BYTES: usize = 16 * 1024;
const DEADLINE: Duration = Duration::from_secs(10);

const COMPRESSIONS: [&str; 6] = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

const PERCENT_ENCODED: &str = "The body is percent-encoded. Send the JSON as it is. In Unity, \
    give `UnityWebRequest.Post` the content type \"application/json\".";
const CURLY_QUOTES: &str =
    r#"The body is not JSON: it has curly quotes where it needs straight ones (")."#;
const LOST_QUOTES: &str = concat!(
    "The body is not JSON: names and text need double quotes, which a Windows shell may have ",
    r#"eaten. In cmd.exe write -d "{\"cell\":4}", or in any shell put the JSON in a file and "#,
    r#"write -d "@body.json"."#,
);
const FORM_ENCODED: &str =
    r#"The body is form-encoded. Send JSON instead, such as {"cell":4} for cell=4."#;

/// Like `web::Json`, but it ignores `Content-Type`, which `curl -d` and a bare `fetch` both get
/// wrong, and takes an empty body for `{}`.
pub struct Body<T>(pub T);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

impl<T: DeserializeOwned> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let request = request.clone();
        let payload = payload.take();
        Box::pin(async move {
            let Ok(bytes) = timeout(DEADLINE, collect(&request, payload)).await else {
                let detail = "The body was not complete after 10 seconds.";
                return Err(Problem::new(Code::RequestTimeout, detail));
            };
            let bytes = bytes?;
            let or_compressed = |fault: Problem| compressed(&request, &bytes).unwrap_or(fault);
            let text = decode(&bytes).map_err(or_compressed)?;
            let fields = parse(&text).map_err(or_compressed)?;
            fields.read(request.query_string()).map(Self)
        })
    }
}

async fn collect(request: &HttpRequest, payload: Payload) -> Result<Bytes, Problem> {
    // With the length, the buffer gets the right size, and a body that is too large is refused
    // before it has been sent.
    let header = request.headers().get(CONTENT_LENGTH);
    let length: Option<u64> = header.and_then(|length| length.to_str().ok()?.parse().ok());
    let body = SizedStream::new(length.unwrap_or(MAX_BYTES as u64), payload);
    to_bytes_limited(body, MAX_BYTES)
        .await
        .map_err(|_| Problem::new(Code::BodyTooLarge, "The body is over 16 KiB."))?
        .map_err(|why| Problem::new(Code::BadRequest, format!("The body is unreadable: {why}.")))
}

/// The cause, if a body that cannot be read was compressed. The header alone refuses nothing, since
/// some clients put their character set in it.
fn compressed(request: &HttpRequest, bytes: &[u8]) -> Option<Problem> {
    let header = request.headers().get(CONTENT_ENCODING).and_then(|name| name.to_str().ok());
    let named = header.filter(|name| COMPRESSIONS.iter().any(|it| name.eq_ignore_ascii_case(it)));
    let method = named.or(bytes.starts_with(GZIP_MAGIC).then_some("gzip"))?;
    let detail = format!(
        "The body is compressed with {method}. Send the JSON as it is, with no `Content-Encoding`."
    );
    Some(Problem::new(Code::MalformedJson, detail))
}

/// A byte-order mark overrides UTF-8, and is dropped.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let detail = "The body is not UTF-8 text, nor UTF-16 with a byte-order mark.";
        return Err(Problem::new(Code::MalformedJson, detail));
    }
    Ok(if text.contains(is_foreign_space) { with_plain_spaces(&text).into() } else { text })
}

/// White space that JSON does not know, such as the no-break spaces of text copied from a page.
fn is_foreign_space(symbol: char) -> bool {
    symbol.is_whitespace() && !matches!(symbol, ' ' | '\t' | '\n' | '\r')
}

/// Replaces foreign spaces between JSON's tokens, and leaves its strings as they are.
fn with_plain_spaces(json: &str) -> String {
    let mut in_string = false;
    let mut is_escaped = false;
    let replace = |symbol: char| {
        if symbol == '"' && !is_escaped {
            in_string = !in_string;
        }
        is_escaped = symbol == '\\' && !is_escaped;
        if !in_string && is_foreign_space(symbol) { ' ' } else { symbol }
    };
    json.chars().map(replace).collect()
}

fn parse(text: &str) -> Result<Fields<'_>, Problem> {
    let text = text.trim();
    if text.starts_with('{') {
        return serde_json::from_str(text).map_err(|error| malformed(text, &error));
    }
    // PHP encodes an empty map as an empty array.
    if text.is_empty() || serde_json::from_str::<[(); 0]>(text).is_ok() {
        return Ok(Fields::default());
    }
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| malformed(text, &error))?;
    let kind = if text.starts_with('[') { "an array" } else { "a single value" };
    Err(Problem::new(Code::InvalidRequest, format!("The body must be a JSON object, not {kind}.")))
}

/// Names the usual ways in which JSON gets damaged on its way here.
fn malformed(text: &str, error: &serde_json::Error) -> Problem {
    let is_object = text.trim_start_matches('\'').starts_with('{');
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let starts_with_json = is_object && values.next().is_some_and(|first| first.is_ok());
    let has_lost_quotes =
        is_object && (text.starts_with('\'') || text.contains(':') && !text.contains('"'));

    let detail = if starts_with_json {
        format!("There is text after the JSON, at line {} column {}.", error.line(), error.column())
    } else if is_percent_encoded(text) {
        PERCENT_ENCODED.into()
    } else if text.contains(['“', '”']) {
        CURLY_QUOTES.into()
    } else if has_lost_quotes {
        LOST_QUOTES.into()
    } else if !is_object && text.contains('=') {
        FORM_ENCODED.into()
    } else {
        format!("The body is not JSON: {error}, where it has `{}`.", quote_fault(text, error))
    };
    Problem::new(Code::MalformedJson, detail)
}

/// Encoders differ on whether they escape the brace, but all escape the quotes.
fn is_percent_encoded(text: &str) -> bool {
    let starts_with_brace = text.starts_with("%7B") || text.starts_with("%7b");
    starts_with_brace || text.starts_with('{') && text.contains("%22") && !text.contains('"')
}

/// The text from the error on. Control characters are spelt out, since they would not show.
fn quote_fault(text: &str, error: &serde_json::Error) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let start = line.floor_char_boundary(error.column().saturating_sub(1));
    let shown = |symbol: char| {
        if symbol.is_control() { symbol.escape_debug().to_string() } else { symbol.to_string() }
    };
    excerpt(&line[start..]).chars().map(shown).collect()
}
