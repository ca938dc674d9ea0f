//! What an operation takes besides its body.

use actix_web::http::StatusCode;
use utoipa::{
    PartialSchema,
    openapi::{
        KnownFormat, ObjectBuilder, Required, SchemaFormat, Type,
        path::{ParameterBuilder, ParameterIn},
        security::SecurityRequirement,
    },
};

use super::{Doc, SEAT_TOKEN, examples};
use crate::http::code::Code;

/// `*`, or a list of versions, each bare, quoted or weak.
const TAGS_PATTERN: &str =
    r#"^(\*|(W/)?("[0-9]{1,9}"|[0-9]{1,9})(, ?(W/)?("[0-9]{1,9}"|[0-9]{1,9}))*)$"#;

impl Doc {
    pub fn reads_game(mut self) -> Self {
        let uuid = SchemaFormat::KnownFormat(KnownFormat::Uuid);
        let id = ParameterBuilder::new()
            .name("id")
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
            .description(Some("The game's id."))
            .schema(Some(ObjectBuilder::new().schema_type(Type::String).format(Some(uuid))))
            .example(Some(examples::id().expose().to_string().into()));
        self.operation = self.operation.parameter(id);
        self.refuses([Code::GameNotFound, Code::StoreUnavailable])
    }

    pub fn changes_game(self) -> Self {
        let mut doc = self.reads_game().tags(
            "If-Match",
            "The `ETag` that the change is meant for, such as `\"3\"`. Without it, racing changes are \
             applied one after another.",
        );
        doc.operation = doc
            .operation
            .security(SecurityRequirement::default())
            .security(SecurityRequirement::new(SEAT_TOKEN, Vec::<String>::new()));
        doc.refuses([Code::TokenRequired, Code::InvalidToken, Code::StaleVersion])
    }

    pub fn revalidates(self) -> Self {
        self.tags("If-None-Match", "The `ETag` of the copy that you hold, such as `\"3\"`.")
            .answers_nothing(StatusCode::NOT_MODIFIED, "The game is still at that version.")
            .with_game_headers()
    }

    fn tags(mut self, name: &str, description: &str) -> Self {
        let schema = ObjectBuilder::new().schema_type(Type::String).pattern(Some(TAGS_PATTERN));
        self.operation = self.operation.parameter(header(name, description).schema(Some(schema)));
        self.refuses([Code::BadRequest])
    }
}

pub fn request_id() -> ParameterBuilder {
    let description = "Kept for the log and the answer if it is at most 128 letters, digits and `-_.:/+`. \
                       Otherwise the server makes one.";
    header("X-Request-Id", description).schema(Some(String::schema()))
}

fn header(name: &str, description: &str) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Header)
        .description(Some(description))
}
