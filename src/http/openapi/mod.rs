//! What the operations share in the OpenAPI document, so that no handler repeats it.

mod bodies;
mod errors;
pub mod examples;
mod headers;
mod parameters;
mod responses;

use std::collections::BTreeSet;

use utoipa::{
    OpenApi, PartialSchema,
    openapi::{
        self, Components, RefOr, Schema, Server, Type,
        security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    },
};

use super::{code::Code, problem::Problem};

// Security is stated here and is optional, because some generators demand a token for any
// operation that names a scheme itself.
#[derive(OpenApi)]
#[openapi(
    info(title = "tictactoe", description = include_str!("introduction.md")),
    security((), ("seatToken" = [])),
    components(schemas(Problem)),
    tags(
        (name = "Games", description = "Create, read, join, follow and delete games."),
        (name = "Play", description = "Change a game. Online, each of these needs the seat's token."),
        (name = "Analysis", description = "Ask the computer about a position."),
        (name = "Server", description = "Probes, metrics and pages."),
    ),
)]
struct Root;

/// The whole document, from the handlers' operations. The `unlimited` paths have no rate limit.
pub fn document(
    operations: openapi::OpenApi,
    server_url: &str,
    unlimited: &[&str],
) -> openapi::OpenApi {
    let mut document = Root::openapi().merge_from(operations);
    // The derive makes an empty one of a package that has none.
    document.info.license = None;
    document.servers = Some(vec![Server::new(server_url)]);

    let mut all_codes: BTreeSet<Code> = BTreeSet::new();
    for (path, item) in &mut document.paths.paths {
        let methods = [(&mut item.get, false), (&mut item.post, true), (&mut item.delete, false)];
        for (operation, reads_body) in methods {
            let Some(operation) = operation else { continue };
            let mut codes = errors::codes_of(operation, reads_body);
            if !unlimited.contains(&path.as_str()) {
                codes.insert(Code::RateLimited);
            }
            let reads_token = codes.contains(&Code::InvalidToken);
            if !reads_token {
                operation.security = Some(Vec::new());
            }
            errors::add_to(operation, &codes);
            all_codes.extend(codes);
            responses::complete(operation);
            if let Some(RefOr::T(body)) = &mut operation.request_body {
                bodies::forbid_null(body);
            }
            // It is written out each time, because GPT Actions cannot follow a parameter's `$ref`.
            operation.parameters.get_or_insert_default().push(parameters::request_id().into());
        }
    }
    add_shared_parts(document.components.get_or_insert_with(Components::new), &all_codes);
    document
}

fn add_shared_parts(components: &mut Components, codes: &BTreeSet<Code>) {
    components.responses = errors::components(codes);
    components.headers = headers::components();
    components.schemas.insert("Value".into(), serde_json::Value::schema());
    for schema in components.schemas.values_mut() {
        // Without a type, an MCP server takes it for no object, and wraps it in a field `result`.
        if let RefOr::T(Schema::AllOf(flattened)) = schema {
            flattened.schema_type = Type::Object.into();
        }
    }
    bodies::add_first_requests(components);
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(
        "This API has no keys. This is the `seat.token` from creating or joining an online game, \
         and other games need none.",
    ));
    components.add_security_scheme("seatToken", SecurityScheme::Http(bearer.build()));
}
