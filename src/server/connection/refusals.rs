//! The requests that are refused before the application sees them.

use std::fmt::Display;

use actix_http::{
    RequestHead, Response, StatusCode,
    body::BoxBody,
    header::{self, HeaderName, HeaderValue},
};
use actix_web::{HttpResponse, ResponseError};

use crate::{
    http::{Code, Problem},
    server::wire::Unreadable,
};

const MAX_PATH_KIB: usize = 1;
const MAX_QUERY_KIB: usize = 8;
const MAX_PARSED_HEADER_KIB: usize = 2;

/// The headers that the application takes apart, item by item.
static PARSED_HEADERS: [HeaderName; 5] = [
    header::ACCEPT,
    header::ACCEPT_ENCODING,
    header::IF_MATCH,
    header::IF_NONE_MATCH,
    header::X_FORWARDED_FOR,
];

/// A head may be large for the sake of cookies and the like, which cost nothing since nothing here
/// reads them. The parts that are read have limits of their own, far above any real request's.
pub fn check_sizes(head: &RequestHead) -> Result<(), Problem> {
    check_size("path", head.uri.path().len(), MAX_PATH_KIB)?;
    check_size("query string", head.uri.query().map_or(0, str::len), MAX_QUERY_KIB)?;

    // Looking the headers up by name is slower, and most heads are too small to need it.
    let in_all: usize = head.headers.iter().map(|(_, line)| line.len()).sum();
    if in_all > MAX_PARSED_HEADER_KIB << 10 {
        for name in &PARSED_HEADERS {
            let bytes = head.headers.get_all(name).map(HeaderValue::len).sum();
            check_size(format_args!("`{name}` header"), bytes, MAX_PARSED_HEADER_KIB)?;
        }
    }
    Ok(())
}

fn check_size(part: impl Display, bytes: usize, max_kib: usize) -> Result<(), Problem> {
    if bytes > max_kib << 10 {
        return Err(Problem::new(Code::BadRequest, format!("The {part} is over {max_kib} KiB.")));
    }
    Ok(())
}

pub fn for_unreadable_head(cause: &Unreadable) -> Response<BoxBody> {
    let detail = format!("The request is unreadable: {cause}.");
    let response = match cause {
        Unreadable::Timeout => Problem::new(Code::RequestTimeout, detail).error_response(),
        // No error code has this status.
        Unreadable::HeadTooLarge => {
            HttpResponse::build(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE)
                .content_type("text/plain; charset=utf-8")
                .body(detail)
        }
        _ => Problem::new(Code::BadRequest, detail).error_response(),
    };
    response.into()
}
