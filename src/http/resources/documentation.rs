//! The spec, and Swagger UI to browse it. Every file is embedded, so it needs no internet.

use std::sync::{Arc, LazyLock};

use actix_web::{
    HttpResponse,
    http::header::{ContentEncoding, ContentType},
};
use serde_json::json;

use super::{endpoints, no_such_route};
use crate::http::{doc::Doc, endpoint::Answer, request::Request, spec};

pub fn openapi_json() -> &'static str {
    static JSON: LazyLock<String> = LazyLock::new(|| spec::to_json(endpoints()));
    &JSON
}

pub async fn spec(_: &mut Request) -> Answer {
    Ok(HttpResponse::Ok().insert_header(ContentType::json()).body(openapi_json()))
}

pub fn spec_doc() -> Doc {
    Doc::new("Server", "getOpenApi", "Read this document")
        .about("`tictactoe openapi` prints the same.")
        .answers_json("An OpenAPI 3.1 document.", &json!({"openapi": "3.1.0"}))
}

pub async fn page(_: &mut Request) -> Answer {
    Ok(HttpResponse::Ok()
        .insert_header(ContentType::html())
        .body(include_str!("documentation.html")))
}

pub fn page_doc() -> Doc {
    Doc::new("Server", "getDocs", "Browse this document")
        .about("Swagger UI, which can also send requests.")
        .answers_page()
}

/// The files are embedded compressed, which every browser accepts, and which saves 3 MB.
pub async fn file(request: &mut Request) -> Answer {
    let found = utoipa_swagger_ui::serve(request.http.match_info().query("file"), Arc::default());
    let file = found.ok().flatten().filter(|file| file.gzpipped).ok_or_else(no_such_route)?;
    Ok(HttpResponse::Ok()
        .content_type(file.content_type)
        .insert_header(ContentEncoding::Gzip)
        .body(file.bytes))
}
