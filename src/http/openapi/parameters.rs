//! The parameters that the extractors read. A handler names its extractor in `params(…)`.

use utoipa::{
    IntoParams, PartialSchema,
    openapi::{
        KnownFormat, ObjectBuilder, Required, SchemaFormat, Type,
        path::{Parameter, ParameterBuilder, ParameterIn},
    },
};

use super::examples;
use crate::{game::GameId, http::etag::Tags, service::Caller};

impl IntoParams for GameId {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let uuid = SchemaFormat::KnownFormat(KnownFormat::Uuid);
        let id = parameter(ParameterIn::Path, "id", "The `id` that creating the game gave.")
            .required(Required::True)
            .schema(Some(ObjectBuilder::new().schema_type(Type::String).format(Some(uuid))))
            .example(Some(examples::id().expose().to_string().into()));
        vec![id.build()]
    }
}

impl IntoParams for Caller {
    fn into_params(location: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let description = "Optional: the game's `ETag`, such as `\"3\"`. The change is then refused if \
                           the game has changed since.";
        let mut parameters = GameId::into_params(location);
        parameters.push(tags("If-Match", description));
        parameters
    }
}

impl IntoParams for Tags {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let description = "Optional: the `ETag` of the copy that you hold, such as `\"3\"`.";
        vec![tags("If-None-Match", description)]
    }
}

pub fn request_id() -> Parameter {
    let description = "Optional: names the request in the log. Up to 128 letters, digits and `-_.:/+`, \
                       or the server makes its own.";
    parameter(ParameterIn::Header, "X-Request-Id", description)
        .schema(Some(String::schema()))
        .build()
}

/// An empty header counts as none. Without a default Postman makes a value up, and any other default
/// breaks the generators that paste it into their code unescaped.
fn tags(name: &str, description: &str) -> Parameter {
    let schema = ObjectBuilder::new().schema_type(Type::String).default(Some("".into()));
    parameter(ParameterIn::Header, name, description).schema(Some(schema)).build()
}

fn parameter(location: ParameterIn, name: &str, description: &str) -> ParameterBuilder {
    ParameterBuilder::new().name(name).parameter_in(location).description(Some(description))
}
