//! An operation's errors: one answer for each status, which lists its codes.

use std::collections::{BTreeMap, BTreeSet};

use actix_web::http::StatusCode;
use serde_json::json;
use strum::EnumMessage;
use utoipa::openapi::{Components, ContentBuilder, Ref, RefOr, Response, example::ExampleBuilder};

use super::{described, examples, header};
use crate::http::{
    code::Code,
    problem::{self, Problem},
    wire::GameView,
};

pub fn responses(
    codes: &BTreeSet<Code>,
    schema: &Ref,
    components: &mut Components,
) -> Vec<(StatusCode, Response)> {
    let mut by_status: BTreeMap<StatusCode, Vec<Code>> = BTreeMap::new();
    for &code in codes {
        by_status.entry(code.status()).or_default().push(code);
        let game = || GameView::new(examples::id(), &examples::against_computer(&[0, 4]));
        let example = json!(Problem::new(code, meaning(code)).with_game(game));
        components
            .examples
            .insert(code.to_string(), ExampleBuilder::new().value(Some(example)).into());
    }
    by_status
        .into_iter()
        .map(|(status, codes)| (status, response(status, &codes, schema)))
        .collect()
}

fn response(status: StatusCode, codes: &[Code], schema: &Ref) -> Response {
    let lines: Vec<String> =
        codes.iter().map(|&code| format!("- `{code}`: {}", meaning(code))).collect();
    let examples = codes.iter().map(|code| {
        (code.to_string(), RefOr::Ref(Ref::new(format!("#/components/examples/{code}"))))
    });
    let content = ContentBuilder::new().schema(Some(schema.clone())).examples_from_iter(examples);
    let mut response = described(lines.join("\n")).content(problem::CONTENT_TYPE, content.build());
    if codes.iter().any(|code| code.is_temporary()) {
        response = response.header("Retry-After", header("Seconds to wait before trying again."));
    }
    if status == StatusCode::UNAUTHORIZED {
        response = response.header("WWW-Authenticate", header("The `Bearer` challenge."));
    }
    response.build()
}

fn meaning(code: Code) -> &'static str {
    code.get_documentation().unwrap_or_default()
}
