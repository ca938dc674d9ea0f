//! The description of one operation.
//!
//! `#[utoipa::path]` would repeat the shared headers and errors on every handler. Here one call
//! adds a thing together with the errors that it can cause.

mod errors;
pub mod examples;
mod game_answers;
mod parameters;

use std::collections::BTreeSet;

use actix_web::http::StatusCode;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::{
    ToSchema,
    openapi::{
        Components, Content, ContentBuilder, HeaderBuilder, Object, Ref, RefOr, Required, Response,
        ResponseBuilder, Schema, Type,
        example::ExampleBuilder,
        header::Header,
        path::{Operation, OperationBuilder},
        request_body::RequestBodyBuilder,
        schema::AdditionalProperties,
    },
};

use super::{code::Code, problem::Problem};

/// The name of the security scheme.
pub const SEAT_TOKEN: &str = "seatToken";
const JSON: &str = "application/json";

pub struct Doc {
    operation: OperationBuilder,
    answers: Vec<(StatusCode, Response)>,
    codes: BTreeSet<Code>,
    schemas: Vec<(String, RefOr<Schema>)>,
}

impl Doc {
    pub fn new(tag: &str, id: &str, summary: &str) -> Self {
        let operation =
            OperationBuilder::new().tag(tag).operation_id(Some(id)).summary(Some(summary));
        Self {
            operation,
            answers: Vec::new(),
            codes: BTreeSet::from([Code::Internal]),
            schemas: Vec::new(),
        }
    }

    pub fn about(mut self, description: &str) -> Self {
        self.operation = self.operation.description(Some(description));
        self
    }

    pub fn refuses(mut self, codes: impl IntoIterator<Item = Code>) -> Self {
        self.codes.extend(codes);
        self
    }

    pub fn never(mut self, code: Code) -> Self {
        self.codes.remove(&code);
        self
    }

    pub fn body<T: ToSchema>(
        self,
        examples: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Self {
        self.request_body::<T>(Required::True, examples)
    }

    pub fn optional_body<T: ToSchema>(
        self,
        examples: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Self {
        self.request_body::<T>(Required::False, examples)
    }

    /// A body is not wanted, but one that is sent is read and may be refused.
    pub fn empty_body(self) -> Self {
        self.refuses([
            Code::MalformedJson,
            Code::BadRequest,
            Code::RequestTimeout,
            Code::BodyTooLarge,
            Code::InvalidRequest,
        ])
    }

    pub fn answers_json<T: ToSchema + Serialize>(mut self, description: &str, example: &T) -> Self {
        let content = self.json_content(example);
        self.answers(StatusCode::OK, described(description).content(JSON, content))
    }

    pub fn answers_text(self, description: &str, content_type: &str, example: &str) -> Self {
        self.answers(
            StatusCode::OK,
            described(description).content(content_type, text_content(example)),
        )
    }

    pub fn answers_page(self) -> Self {
        self.answers_text("The page.", "text/html", "<!doctype html>")
    }

    pub fn answers_nothing(self, status: StatusCode, description: &str) -> Self {
        self.answers(status, described(description))
    }

    /// Adds a header to the answer that was described last.
    pub fn with_header(mut self, name: &str, description: &str) -> Self {
        if let Some((_, answer)) = self.answers.last_mut() {
            answer.headers.insert(name.into(), header(description).into());
        }
        self
    }

    fn answers(mut self, status: StatusCode, answer: ResponseBuilder) -> Self {
        self.answers.push((status, answer.build()));
        self
    }

    fn json_content<T: ToSchema + Serialize>(&mut self, example: &T) -> Content {
        ContentBuilder::new()
            .schema(Some(self.reference::<T>()))
            .example(Some(json!(example)))
            .build()
    }

    pub fn finish(mut self, components: &mut Components) -> Operation {
        let problem = self.reference::<Problem>();
        self.answers.extend(errors::responses(&self.codes, &problem, components));
        components.schemas.extend(self.schemas);
        let operation = self.operation.parameter(parameters::request_id());
        self.answers
            .into_iter()
            .fold(operation, |operation, (status, mut answer)| {
                let request_id = header("Names this request in the server's log.");
                answer.headers.insert("X-Request-Id".into(), request_id.into());
                operation.response(status.as_str(), answer)
            })
            .build()
    }

    fn request_body<T: ToSchema>(
        mut self,
        required: Required,
        examples: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Self {
        let examples = examples
            .into_iter()
            .map(|(name, value)| (name, ExampleBuilder::new().value(Some(value))));
        let content =
            ContentBuilder::new().schema(Some(self.reference::<T>())).examples_from_iter(examples);
        // The body reader refuses unknown fields, which the derived schema cannot know.
        if let Some((_, RefOr::T(Schema::Object(body)))) = self.schemas.last_mut() {
            body.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
        }
        let body =
            RequestBodyBuilder::new().required(Some(required)).content(JSON, content.build());
        self.operation = self.operation.request_body(Some(body.build()));
        self.empty_body()
    }

    /// Also collects the schema and those that it refers to, so that no reference dangles.
    fn reference<T: ToSchema>(&mut self) -> Ref {
        T::schemas(&mut self.schemas);
        self.schemas.push((T::name().into(), T::schema()));
        Ref::from_schema_name(T::name())
    }
}

fn described(description: impl Into<String>) -> ResponseBuilder {
    ResponseBuilder::new().description(description)
}

fn header(description: &str) -> Header {
    HeaderBuilder::new()
        .schema(Some(Object::with_type(Type::String)))
        .description(Some(description))
        .build()
}

fn text_content(example: &str) -> Content {
    ContentBuilder::new()
        .schema(Some(Object::with_type(Type::String)))
        .example(Some(json!(example)))
        .build()
}
