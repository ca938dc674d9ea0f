//! The OpenAPI document, put together from the descriptions of the endpoints.

use actix_web::http::Method;

use utoipa::openapi::{
    Components, HttpMethod, InfoBuilder, OpenApi, OpenApiBuilder, Paths, Server,
    security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    tag::TagBuilder,
};

use super::{code::Code, doc::SEAT_TOKEN, endpoint::Endpoint};

const TAGS: [(&str, &str); 4] = [
    ("Games", "Create, read, join, follow and delete games."),
    ("Play", "Change a game. Online, each of these needs the seat's token."),
    ("Analysis", "Ask the computer about a position."),
    ("Server", "Probes, metrics and pages."),
];

pub fn to_json(endpoints: Vec<Endpoint>) -> String {
    document(endpoints).to_pretty_json().expect("the spec is plain data") + "\n"
}

fn document(endpoints: Vec<Endpoint>) -> OpenApi {
    let mut components = Components::new();
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(
        "The `seat.token` from creating or joining an online game. Other modes need none.",
    ));
    components.add_security_scheme(SEAT_TOKEN, SecurityScheme::Http(bearer.build()));

    let mut paths = Paths::new();
    for endpoint in endpoints {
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
