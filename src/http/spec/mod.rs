//! The OpenAPI document, written from the list of endpoints and the table of errors.

mod doc;
mod errors;
pub mod examples;
mod game_answers;
mod parameters;

use std::sync::LazyLock;

use actix_web::http::Method;
pub use doc::Doc;
use utoipa::openapi::{
    Components, HttpMethod, InfoBuilder, OpenApi, OpenApiBuilder, Paths, Server,
    security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    tag::TagBuilder,
};

use super::{code::Code, resources};

const SEAT_TOKEN: &str = "seatToken";

const TAGS: [(&str, &str); 4] = [
    ("Games", "Create, read, join, follow and delete games."),
    ("Play", "Change a game. Online, each of these needs the seat's token."),
    ("Analysis", "Ask the computer about a position."),
    ("Server", "Probes, metrics and pages."),
];

pub fn openapi_json() -> &'static str {
    static JSON: LazyLock<String> =
        LazyLock::new(|| document().to_pretty_json().expect("the spec is plain data") + "\n");
    &JSON
}

fn document() -> OpenApi {
    let mut components = Components::new();
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(
        "The `seat.token` from creating or joining an online game. Other modes need none.",
    ));
    components.add_security_scheme(SEAT_TOKEN, SecurityScheme::Http(bearer.build()));

    let mut paths = Paths::new();
    for endpoint in resources::endpoints() {
        let Some(doc) = endpoint.doc else { continue };
        let doc = doc().refuses(endpoint.is_rate_limited.then_some(Code::RateLimited));
        let method = match endpoint.method {
            Method::GET => HttpMethod::Get,
            Method::POST => HttpMethod::Post,
            Method::DELETE => HttpMethod::Delete,
            other => unreachable!("no endpoint takes {other}"),
        };
        paths.add_path_operation(endpoint.path, vec![method], doc.finish(&mut components));
    }

    let info = InfoBuilder::new()
        .title("tictactoe")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(include_str!("introduction.md").trim_end()));
    let tags =
        TAGS.map(|(name, about)| TagBuilder::new().name(name).description(Some(about)).build());
    OpenApiBuilder::new()
        .info(info)
        .servers(Some([Server::new("/")]))
        .tags(Some(tags))
        .paths(paths)
        .components(Some(components))
        .build()
}
