use actix_cors::{Cors, CorsError};
use actix_web::{
    HttpResponse,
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
        None => cors.allow_any_origin().send_wildcard(),
    }
}

/// actix-cors refuses a preflight in plain text. This is the problem to send instead.
pub fn refused_preflight(response: &HttpResponse) -> Option<Problem> {
    let detail = match response.error()?.as_error::<CorsError>()? {
        CorsError::OriginNotAllowed => {
            "This `Origin` is not among those in `--cors-origin`.".into()
        }
        other => format!("The preflight is not valid. {other}."),
    };
    Some(Problem::new(Code::BadRequest, detail))
}
