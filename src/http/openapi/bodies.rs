//! Makes the request bodies fit the tools that read them.

use serde_json::json;
use utoipa::openapi::{Components, RefOr, Required, Schema, request_body::RequestBody};

/// utoipa takes `Option<T>` for a body that may be null. Here it is one that may be left out.
pub fn forbid_null(body: &mut RequestBody) {
    if let Some(RefOr::T(content)) = body.content.values_mut().next()
        && let Some(RefOr::T(Schema::OneOf(either))) = &content.schema
    {
        content.schema = either.items.iter().find(|item| matches!(item, RefOr::Ref(_))).cloned();
        body.required = Some(Required::False);
    }
}

/// Gives each body its least request as a `default`, which is what Postman then sends. It would
/// otherwise send a placeholder for every field. Defaults on the fields will not do, because
/// generated clients would send those too.
pub fn add_defaults(components: &mut Components) {
    let least_requests = [
        ("NewGame", json!({})),
        ("Join", json!({})),
        ("Restart", json!({})),
        ("Move", json!({"cell": 0})),
        ("AnalysisRequest", json!({"board": "........."})),
    ];
    for (name, request) in least_requests {
        let Some(RefOr::T(Schema::Object(schema))) = components.schemas.get_mut(name) else {
            unreachable!("{name} is the schema of a body");
        };
        schema.default = Some(request);
    }
}
