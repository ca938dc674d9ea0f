use std::{collections::HashMap, sync::LazyLock};

use jsonschema::Validator;
use serde_json::{Value, json};

use super::Answer;

pub const SPEC: &str = include_str!("../../../openapi/openapi.json");

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(SPEC).unwrap());

static VALIDATORS: LazyLock<HashMap<String, Validator>> = LazyLock::new(|| {
    let schemas = &DOCUMENT["components"]["schemas"];
    let validator = |name: &String| {
        let schema = json!({
            "$ref": format!("#/components/schemas/{name}"),
            "components": {"schemas": schemas},
        });
        (name.clone(), jsonschema::options().should_validate_formats(true).build(&schema).unwrap())
    };
    schemas.as_object().unwrap().keys().map(validator).collect()
});

/// The headers that a client acts on. One that is sent must be described.
const DESCRIBED_HEADERS: [&str; 5] =
    ["ETag", "Location", "Retry-After", "WWW-Authenticate", "X-Request-Id"];

pub fn assert_is(schema: &str, value: &Value) {
    if let Err(error) = VALIDATORS[schema].validate(value) {
        panic!("not a {schema}: {error} in {value}");
    }
}

pub fn assert_describes(method: &str, path: &str, answer: &Answer) {
    let exchange = format!("{method} {path}: {} {}", answer.status, answer.text);
    assert_ne!(answer.header("X-Request-Id"), "", "{exchange}");
    let content_type = answer.header("Content-Type");
    if content_type.contains("json") && method != "HEAD" {
        assert!(content_type.ends_with("json; charset=utf-8"), "{exchange}");
    }
    if answer.status >= 400 && method != "HEAD" {
        assert_is_problem(answer, &exchange);
    }
    let Some(operation) = operation(method, path) else { return };
    let mut described = &operation["responses"][answer.status.to_string()];
    if let Some(code) = answer.json["code"].as_str() {
        let is_told = described["description"].as_str().is_none_or(|text| text.contains(code));
        let is_listed = operation["x-errors"].as_array().unwrap().contains(&code.into());
        assert!(is_told && is_listed, "the code is not in the spec: {exchange}");
    }
    if let Some(reference) = described["$ref"].as_str() {
        described = DOCUMENT.pointer(&reference[1..]).unwrap();
    }
    assert!(described.is_object(), "the status is not in the spec: {exchange}");
    for name in DESCRIBED_HEADERS.into_iter().filter(|&name| answer.headers.contains_key(name)) {
        assert!(described["headers"][name].is_object(), "{name} is not in the spec: {exchange}");
    }
    if answer.text.is_empty() {
        return assert!(described["content"].is_null(), "the body is missing: {exchange}");
    }
    let content = &described["content"][answer.header("Content-Type").split(';').next().unwrap()];
    assert!(content.is_object(), "the content type is not in the spec: {exchange}");
    if let Some(reference) = content["schema"]["$ref"].as_str() {
        assert_is(reference.rsplit('/').next().unwrap(), &answer.json);
    }
    if let Some(code) = answer.json["code"].as_str() {
        assert!(content["examples"][code].is_object(), "the code has no example: {exchange}");
    }
}

fn assert_is_problem(answer: &Answer, exchange: &str) {
    assert!(answer.header("Content-Type").starts_with("application/problem+json"), "{exchange}");
    assert_is("Problem", &answer.json);
    assert_eq!(answer.json["status"], answer.status, "{exchange}");
    assert_eq!(answer.json["game"].is_object(), [409, 412].contains(&answer.status), "{exchange}");
    for (header, statuses) in
        [("Retry-After", &[429, 503][..]), ("WWW-Authenticate", &[401]), ("Allow", &[405])]
    {
        assert_eq!(
            answer.headers.contains_key(header),
            statuses.contains(&answer.status),
            "{exchange}"
        );
    }
}

fn operation(method: &str, path: &str) -> Option<&'static Value> {
    let mut segments: Vec<_> = path.split('?').next()?.split('/').collect();
    if let ["", "v1", "games", id, ..] = &mut segments[..]
        && !id.is_empty()
    {
        *id = "{id}";
    }
    DOCUMENT["paths"].get(segments.join("/"))?.get(method.to_lowercase())
}
