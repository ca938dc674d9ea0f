//! The spec, and Swagger UI to browse it. Every file is embedded, so it needs no internet.

use std::sync::Arc;

use actix_web::{HttpResponse, http::header::ContentType};
use serde_json::json;
use utoipa_swagger_ui::{Config, SwaggerFile};

use super::no_such_route;
use crate::http::{
    endpoint::Answer,
    problem::Problem,
    request::Request,
    spec::{Doc, openapi_json},
};

pub async fn spec(_: &mut Request) -> Answer {
    Ok(HttpResponse::Ok().insert_header(ContentType::json()).body(openapi_json()))
}

pub fn spec_doc() -> Doc {
    Doc::new("Server", "getOpenApi", "Read this document")
        .about("`tictactoe openapi` prints the same.")
        .answers_json("An OpenAPI 3.1 document.", &json!({"openapi": "3.1.0"}))
}

pub async fn page(_: &mut Request) -> Answer {
    // The page's links are relative, and must work with or without a slash after `/docs`.
    let page = String::from_utf8_lossy(&swagger_file("index.html")?.bytes)
        .replace("<head>", r#"<head><base href="/docs/">"#);
    Ok(HttpResponse::Ok().insert_header(ContentType::html()).body(page))
}

pub fn page_doc() -> Doc {
    Doc::new("Server", "getDocs", "Browse this document")
        .about("Swagger UI, which can also send requests.")
        .answers_page()
}

pub async fn file(request: &mut Request) -> Answer {
    let file = swagger_file(request.http.match_info().query("file"))?;
    Ok(HttpResponse::Ok().content_type(file.content_type).body(file.bytes))
}

fn swagger_file(name: &str) -> Result<SwaggerFile<'static>, Problem> {
    // By default Swagger UI sends the spec's address to an outside validator.
    let config = Config::from("/openapi.json").validator_url("none").use_base_layout();
    utoipa_swagger_ui::serve(name, Arc::new(config)).ok().flatten().ok_or_else(no_such_route)
}
