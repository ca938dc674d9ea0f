use actix_cors::{Cors, CorsError};
use actix_web::{
    Error,
    body::{BoxBody, EitherBody},
    dev::ServiceResponse,
    http::header::{ALLOW, ETAG, LOCATION, RETRY_AFTER, WWW_AUTHENTICATE},
};

use super::{code::Code, headers::X_REQUEST_ID, problem::Problem};
use crate::config::Origin;

/// The longest that Chromium remembers a preflight.
const MAX_AGE_SECONDS: usize = 2 * 60 * 60;

/// Any method and header may be sent, so that a mistake gets a readable error and not a CORS
/// failure. That is safe because credentials are never allowed.
pub fn middleware(origins: &[Origin]) -> Cors {
    let cors = Cors::default()
        .allow_any_method()
        .allow_any_header()
        .expose_headers([ALLOW, ETAG, LOCATION, RETRY_AFTER, WWW_AUTHENTICATE, X_REQUEST_ID])
        .max_age(MAX_AGE_SECONDS);
    match origins.iter().map(Origin::exactly).collect::<Option<Vec<&str>>>() {
        Some(origins) => origins.into_iter().fold(cors, Cors::allowed_origin),
        // Every origin gets the same answer, and no answer is reused without asking.
        None => cors.allow_any_origin().send_wildcard().disable_vary_header(),
    }
}

/// actix-cors refuses a preflight in plain text. This turns that into a problem like any other.
pub fn explain_refusal(response: ServiceResponse<EitherBody<BoxBody>>) -> ServiceResponse {
    let detail = match response.response().error().and_then(Error::as_error::<CorsError>) {
        None => {
            return response
                .map_body(|_, (EitherBody::Left { body } | EitherBody::Right { body })| body);
        }
        Some(CorsError::OriginNotAllowed) => {
            "This `Origin` is not among those in `--cors-origin`.".into()
        }
        Some(other) => format!("The preflight is not valid. {other}."),
    };
    response.into_response(Problem::new(Code::BadRequest, detail).into_response())
}
