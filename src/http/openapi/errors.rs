//! The error responses. Each status is described once, and an operation refers to it with the codes
//! that it can give.
//!
//! A handler lists the codes that are its own in an `x-errors` extension. `IntoResponses` cannot
//! do that, because it keeps only the last of two responses with one status.

use std::collections::{BTreeMap, BTreeSet};

use actix_web::http::StatusCode;
use serde_json::json;
use strum::{EnumMessage, VariantArray};
use utoipa::openapi::{
    ContentBuilder, Ref, RefOr, Response, example::ExampleBuilder, path::Operation,
};

use super::{examples, headers};
use crate::http::{code::Code, problem::Problem};

const BODY_CODES: [Code; 5] = [
    Code::MalformedJson,
    Code::BadRequest,
    Code::RequestTimeout,
    Code::BodyTooLarge,
    Code::InvalidRequest,
];

/// The operation's own codes, and those that come with its body and its parameters.
pub fn codes_of(operation: &Operation, reads_body: bool) -> BTreeSet<Code> {
    let mut codes = BTreeSet::from([Code::Internal]);
    if let Some(own) = operation.extensions.as_ref().and_then(|all| all.get("x-errors")) {
        let own: Vec<Code> = serde_json::from_value(own.clone()).expect("x-errors lists codes");
        codes.extend(own);
    }
    if reads_body {
        codes.extend(BODY_CODES);
    }
    for parameter in operation.parameters.iter().flatten() {
        let RefOr::T(parameter) = parameter else { continue };
        match parameter.name.as_str() {
            "id" => codes.extend([Code::GameNotFound, Code::StoreUnavailable]),
            "If-Match" => codes.extend([Code::BadRequest, Code::InvalidToken, Code::StaleVersion]),
            "If-None-Match" => codes.extend([Code::BadRequest]),
            _ => codes.extend([Code::InvalidRequest]),
        }
    }
    codes
}

/// Gives the operation its error responses, and all of its codes as `x-errors`. Where it has only
/// some of a status's codes, its own description stands in for the shared one.
pub fn add_to(operation: &mut Operation, codes: &BTreeSet<Code>) {
    for (status, codes) in by_status(codes) {
        let mut reference = Ref::from_response_name(component_name(status));
        let has_all = Code::VARIANTS.iter().filter(|code| code.status() == status).eq(&codes);
        if !has_all {
            reference.description = meanings(&codes);
        }
        operation.responses.responses.insert(status.as_str().into(), RefOr::Ref(reference));
    }
    operation.extensions.get_or_insert_default().insert("x-errors".into(), json!(codes));
}

/// The responses that the operations refer to, by name.
pub fn components(codes: &BTreeSet<Code>) -> BTreeMap<String, RefOr<Response>> {
    by_status(codes)
        .into_iter()
        .map(|(status, codes)| (component_name(status), response(status, &codes).into()))
        .collect()
}

fn by_status(codes: &BTreeSet<Code>) -> BTreeMap<StatusCode, Vec<Code>> {
    let mut groups: BTreeMap<StatusCode, Vec<Code>> = BTreeMap::new();
    for &code in codes {
        groups.entry(code.status()).or_default().push(code);
    }
    groups
}

/// Such as `NotFound`.
fn component_name(status: StatusCode) -> String {
    status.canonical_reason().expect("each of our statuses is a standard one").replace(' ', "")
}

fn meanings(codes: &[Code]) -> String {
    let line = |&code: &Code| format!("- `{code}`: {}", meaning(code));
    codes.iter().map(line).collect::<Vec<String>>().join("\n")
}

fn meaning(code: Code) -> &'static str {
    code.get_documentation().expect("each code has a doc comment")
}

/// One response for the codes that share a status, with an example of each.
fn response(status: StatusCode, codes: &[Code]) -> Response {
    let mut content = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
    for &code in codes {
        let problem = Problem::new(code, meaning(code)).with_game(examples::game);
        let example = ExampleBuilder::new().value(Some(json!(problem)));
        content.examples.insert(code.to_string(), example.into());
    }
    let mut response = Response::new(meanings(codes));
    response.content.insert(Problem::CONTENT_TYPE.into(), content.into());
    headers::add(&mut response, "X-Request-Id");
    if codes.iter().any(|code| code.is_temporary()) {
        headers::add(&mut response, "Retry-After");
    }
    if status == StatusCode::UNAUTHORIZED {
        headers::add(&mut response, "WWW-Authenticate");
    }
    response
}
