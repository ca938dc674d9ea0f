use actix_cors::Cors;
use actix_web::http::header::{ALLOW, DATE, ETAG, LOCATION, RETRY_AFTER, WWW_AUTHENTICATE};

use crate::{config::Origin, http::headers::X_REQUEST_ID};

/// The longest that Chromium remembers a preflight.
const MAX_AGE_SECONDS: usize = 2 * 60 * 60;

/// Any method and header may be sent, so that a mistake gets a readable error and not a CORS
/// failure. That is safe because credentials are never allowed.
pub fn allowing(origins: &[Origin]) -> Cors {
    let cors = Cors::default()
        .allow_any_method()
        .allow_any_header()
        .expose_headers([ALLOW, DATE, ETAG, LOCATION, RETRY_AFTER, WWW_AUTHENTICATE, X_REQUEST_ID])
        .max_age(MAX_AGE_SECONDS);
    if origins.contains(&Origin::Any) {
        // Every origin gets the same headers, so no cache needs `Vary: Origin`.
        return cors.allow_any_origin().send_wildcard().disable_vary_header();
    }
    let origins = origins.to_vec();
    cors.allowed_origin_fn(move |sent, _| {
        sent.to_str().is_ok_and(|sent| origins.iter().any(|origin| origin.allows(sent)))
    })
}
