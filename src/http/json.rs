//! JSON as a response.

use actix_web::{
    HttpResponse, HttpResponseBuilder,
    http::header::{CACHE_CONTROL, HeaderValue},
};
use serde::Serialize;

use super::headers::NO_STORE;

/// JSON is UTF-8 by definition, but some clients read it as Latin-1 unless they are told.
pub const CONTENT_TYPE: HeaderValue = HeaderValue::from_static("application/json; charset=utf-8");

/// A 200 that no cache may keep, since it has no `ETag` to be checked by.
pub fn uncached(view: &impl Serialize) -> HttpResponse {
    let mut response = HttpResponse::Ok();
    response.insert_header((CACHE_CONTROL, NO_STORE));
    respond(response, CONTENT_TYPE, view)
}

pub fn respond(
    mut response: HttpResponseBuilder,
    content_type: HeaderValue,
    view: &impl Serialize,
) -> HttpResponse {
    // Room for any 3×3 game. Growing the buffer adds over 1% to a request's instructions.
    let mut json: Vec<u8> = Vec::with_capacity(768);
    serde_json::to_writer(&mut json, view).expect("a view is plain data");
    response.content_type(content_type).body(json)
}
