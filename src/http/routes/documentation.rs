//! The spec, and Swagger UI to browse it. Every file is embedded, so it needs no internet.

use std::{
    convert::Infallible,
    io::Read,
    sync::{Arc, LazyLock},
};

use actix_web::{
    HttpRequest, HttpResponse,
    body::SizedStream,
    http::header::{
        AcceptEncoding, ContentEncoding, ContentType, Encoding, HOST, VARY, X_FORWARDED_FOR,
    },
    web::{Bytes, Data, Header, Path},
};
use dashmap::DashMap;
use flate2::read::GzDecoder;
use futures_util::stream;
use serde_json::Value;
use utoipa::OpenApi;

use super::{analysis, events, frontend, games, offers, play, presence, probes, rounds};
use crate::{
    config::BasePath,
    http::{json, openapi, problem::Problem},
};

#[rustfmt::skip]
#[derive(OpenApi)]
#[openapi(paths(
    games::create, games::read, games::join, games::delete, events::watch, rounds::list,
    presence::read, presence::announce,
    play::make_move, play::undo, play::resign, play::restart, play::cancel_restart, play::leave,
    offers::offer_draw, offers::cancel_draw, offers::request_takeback, offers::cancel_takeback,
    analysis::hints, rounds::review, analysis::judge,
    probes::health, probes::readiness, probes::metrics, spec, page, frontend::page,
))]
struct Operations;

/// The spec as a file. It cannot know where the server will be, so it names the usual place.
pub fn openapi_json(base_path: &BasePath) -> String {
    let document = document(&format!("http://localhost:8080{}", base_path.as_str()));
    document.to_pretty_json().expect("the spec is plain data") + "\n"
}

fn document(server_url: &str) -> utoipa::openapi::OpenApi {
    let mut operations = Operations::openapi();
    // The probes have second names, because Cloud Run reserves some paths that end in `z`.
    for alias in ["/health", "/ready"] {
        let mut item = operations.paths.paths[&format!("{alias}z")].clone();
        item.get.get_or_insert_default().operation_id.get_or_insert_default().push_str("Alias");
        operations.paths.paths.insert(alias.into(), item);
    }
    openapi::document(operations, server_url, &probes::PROBES)
}

/// Read this document
///
/// `servers` names the server that sent it. `tictactoe openapi` prints the same, indented and for
/// `localhost:8080`.
#[utoipa::path(
    get, path = "/openapi.json", tag = "Server", operation_id = "getOpenApi",
    responses((
        status = 200, description = "An OpenAPI 3.1 document.", body = ref("#/components/schemas/Value"),
        example = json!({"openapi": "3.1.0"}),
    )),
)]
pub async fn spec(request: HttpRequest, base_path: Data<BasePath>) -> HttpResponse {
    /// The text before and after the server's URL. All responses share it, so that many slow readers
    /// cannot hold a copy each.
    static AROUND_URL: LazyLock<(Bytes, Bytes)> = LazyLock::new(|| {
        let json = document("URL").to_json().expect("the spec is plain data");
        let (before, after) = json.split_once(r#""URL""#).expect("the spec names its server");
        (before.to_owned().into(), after.to_owned().into())
    });

    let (before, after) = AROUND_URL.clone();
    let url = Value::from(server_url(&request, &base_path)).to_string();
    let pieces = [before, url.into(), after];
    let length = pieces.iter().map(|piece| piece.len() as u64).sum();
    let body = SizedStream::new(length, stream::iter(pieces.map(Ok::<Bytes, Infallible>)));
    HttpResponse::Ok().content_type(json::CONTENT_TYPE).body(body)
}

/// Postman needs a whole URL. But a proxy hides the scheme and the host that the client used, and
/// there a relative one is the only one that is sure to be right.
fn server_url(request: &HttpRequest, base_path: &BasePath) -> String {
    let is_proxied = request.headers().contains_key(X_FORWARDED_FOR);
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
    match (host, base_path.as_str()) {
        (Some(host), path) if !is_proxied => format!("http://{host}{path}"),
        (_, "") => "/".into(),
        (_, path) => path.into(),
    }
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

    // The one file that is not packed is Swagger UI's own start-up script, which our page replaces.
    let file = match utoipa_swagger_ui::serve(&name, Arc::default()) {
        Ok(Some(file)) if file.gzpipped => file,
        _ => return Err(Problem::no_route()),
    };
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
