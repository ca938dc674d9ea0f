//! Makes the request bodies fit the tools that read them.

use serde_json::json;
use utoipa::openapi::{Components, Object, RefOr, Required, Schema, request_body::RequestBody};

/// utoipa takes `Option<T>` for a body that may be null. Here it is one that may be left out.
pub fn forbid_null(body: &mut RequestBody) {
    if let Some(RefOr::T(content)) = body.content.values_mut().next()
        && let Some(RefOr::T(Schema::OneOf(either))) = &content.schema
    {
        content.schema = either.items.iter().find(|item| matches!(item, RefOr::Ref(_))).cloned();
        body.required = Some(Required::False);
    }
}

/// Gives Postman a request that works for each body. As imported by default it reads no examples, and
/// would send a placeholder for every field.
pub fn add_first_requests(components: &mut Components) {
    for name in ["NewGame", "Join", "Restart"] {
        object(components, name).default = Some(json!({}));
    }
    // These bodies have no default: a validator would fill it in, and so play a move that nobody sent.
    // Postman makes its text from `x-pattern` too, which means nothing to any other tool.
    for (name, pattern) in
        [("Move", r#"\{"cell": 0\}"#), ("AnalysisRequest", r#"\{"board": "X[.]{8}"\}"#)]
    {
        let extensions = object(components, name).extensions.get_or_insert_default();
        extensions.insert("x-pattern".into(), pattern.into());
    }
}

fn object<'a>(components: &'a mut Components, name: &str) -> &'a mut Object {
    match components.schemas.get_mut(name) {
        Some(RefOr::T(Schema::Object(object))) => object,
        _ => unreachable!("{name} is the schema of a body"),
    }
}
