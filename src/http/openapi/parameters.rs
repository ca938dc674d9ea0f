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

/// A tag, which for a chosen id has a second part, or a bare version. Either may be weak.
const TAG: &str = r#"(W/)?("[0-9]{1,9}(-[0-9a-f]{8})?"|[0-9]{1,9})"#;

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
        let description = "The `ETag` that the change is meant for, such as `\"3\"`. With `*`, as without it, \
                           racing changes are applied one after another.";
        let mut parameters = GameId::into_params(location);
        parameters.push(tags("If-Match", description, "*"));
        parameters
    }
}

impl IntoParams for Tags {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let description =
            "The `ETag` of the copy that you hold, such as `\"3\"`. No game has `\"0\"`.";
        vec![tags("If-None-Match", description, r#""0""#)]
    }
}

pub fn request_id() -> Parameter {
    let description = "Kept for the log and the response if it is at most 128 letters, digits and \
                       `-_.:/+`. Otherwise the server makes one.";
    parameter(ParameterIn::Header, "X-Request-Id", description)
        .schema(Some(String::schema()))
        .build()
}

/// The `default` means the same as leaving the header out. Without one, Postman makes a value up.
fn tags(name: &str, description: &str, default: &str) -> Parameter {
    let any_or_list = format!(r"^(\*|{TAG}(, ?{TAG})*)$");
    let schema = ObjectBuilder::new()
        .schema_type(Type::String)
        .pattern(Some(any_or_list))
        .default(Some(default.into()));
    parameter(ParameterIn::Header, name, description).schema(Some(schema)).build()
}

fn parameter(location: ParameterIn, name: &str, description: &str) -> ParameterBuilder {
    ParameterBuilder::new().name(name).parameter_in(location).description(Some(description))
}
