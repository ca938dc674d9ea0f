//! The spec, and Swagger UI to browse it. Every file is embedded, so it needs no internet.

use std::{
    io::Read,
    sync::{Arc, LazyLock, OnceLock},
};

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::{AcceptEncoding, ContentEncoding, ContentType, Encoding, VARY},
    web::{Bytes, Data, Header, Path},
};
use dashmap::DashMap;
use flate2::read::GzDecoder;
use utoipa::OpenApi;

use super::{analysis, events, frontend, games, play, presence, probes, rounds};
use crate::{
    config::BasePath,
    http::{openapi, problem::Problem},
};

#[rustfmt::skip]
#[derive(OpenApi)]
#[openapi(paths(
    games::create, games::read, games::join, games::delete, events::watch, rounds::list,
    presence::read, presence::announce,
    play::make_move, play::undo, play::resign, play::restart, play::cancel_restart, play::leave,
    analysis::hints, rounds::review, analysis::judge,
    probes::health, probes::readiness, probes::metrics, spec, page, frontend::page,
))]
struct Operations;

pub fn openapi_json(base_path: &BasePath) -> String {
    let mut operations = Operations::openapi();
    // The probes have second names, because Cloud Run reserves some paths that end in `z`.
    for alias in ["/health", "/ready"] {
        let mut item = operations.paths.paths[&format!("{alias}z")].clone();
        item.get.get_or_insert_default().operation_id.get_or_insert_default().push_str("Alias");
        operations.paths.paths.insert(alias.into(), item);
    }
    openapi::document(operations, base_path, &probes::PROBES)
}

/// Read this document
///
/// `tictactoe openapi` prints the same.
#[utoipa::path(
    get, path = "/openapi.json", tag = "Server", operation_id = "getOpenApi",
    responses((
        status = 200, description = "An OpenAPI 3.1 document.", body = ref("#/components/schemas/Value"),
        example = json!({"openapi": "3.1.0"}),
    )),
)]
pub async fn spec(base_path: Data<BasePath>) -> HttpResponse {
    static JSON: OnceLock<String> = OnceLock::new();
    let json = JSON.get_or_init(|| openapi_json(&base_path));
    HttpResponse::Ok().content_type("application/json; charset=utf-8").body(json.as_str())
}

/// Browse this document
///
/// Swagger UI, which can also send requests.
#[utoipa::path(
    get, path = "/docs", tag = "Server", operation_id = "getDocs",
    responses((status = 200, description = "The page.", content((String = "text/html")))),
)]
pub async fn page(request: HttpRequest) -> HttpResponse {
    // The links are relative, so that they work behind a proxy that strips a prefix.
    let root = if request.path().ends_with('/') { "../" } else { "./" };
    let page = include_str!("documentation.html").replace("ROOT/", root);
    HttpResponse::Ok().insert_header(ContentType::html()).body(page)
}

/// The files are embedded compressed, which saves 3 MB.
pub async fn file(
    name: Path<String>,
    accepted: Option<Header<AcceptEncoding>>,
) -> Result<HttpResponse, Problem> {
    /// Each is unpacked once, so that many slow readers cannot hold a copy each.
    static UNPACKED: LazyLock<DashMap<String, Bytes>> = LazyLock::new(DashMap::new);

    let found = utoipa_swagger_ui::serve(&name, Arc::default()).ok().flatten();
    let file = found.filter(|file| file.gzpipped).ok_or_else(Problem::no_route)?;
    let mut response = HttpResponse::Ok();
    response.content_type(file.content_type).insert_header((VARY, "Accept-Encoding"));

    let offered = [Encoding::gzip(), Encoding::identity()];
    if accepted.and_then(|accepted| accepted.negotiate(offered.iter())) == Some(Encoding::gzip()) {
        return Ok(response.insert_header(ContentEncoding::Gzip).body(file.bytes));
    }
    let unpacked = UNPACKED.entry(name.into_inner()).or_insert_with(|| {
        let mut bytes: Vec<u8> = Vec::new();
        GzDecoder::new(&*file.bytes).read_to_end(&mut bytes).expect("the build packed this file");
        bytes.into()
    });
    Ok(response.body(unpacked.clone()))
}
