//! The response headers that many operations share. Each is described once.

use std::collections::BTreeMap;

use utoipa::{
    PartialSchema,
    openapi::{Header, HeaderBuilder, Ref, RefOr, Response},
};

const DESCRIPTIONS: [(&str, &str); 6] = [
    ("Cache-Control", "`no-cache`, or `no-store` for plain text."),
    (
        "ETag",
        "The version in quotes, such as `\"3\"`. For a chosen id it also says which game it is, as \
         in `\"3-5f1c09aa\"`. Plain text has none.",
    ),
    ("Retry-After", "Seconds to wait before trying again."),
    ("Vary", "Includes `Accept`."),
    ("WWW-Authenticate", "The `Bearer` challenge."),
    ("X-Request-Id", "Names this request in the server's log."),
];

pub fn add(response: &mut Response, name: &str) {
    let reference = Ref::new(format!("#/components/headers/{name}"));
    response.headers.insert(name.into(), RefOr::Ref(reference));
}

pub fn components() -> BTreeMap<String, RefOr<Header>> {
    let describe = |(name, description): (&str, &str)| {
        let header =
            HeaderBuilder::new().schema(Some(String::schema())).description(Some(description));
        (name.into(), header.build().into())
    };
    DESCRIPTIONS.into_iter().map(describe).collect()
}
