//! Turns the failures that come from no handler into problem details like any other.

use std::panic::AssertUnwindSafe;

use actix_cors::CorsError;
use actix_web::{
    Error,
    body::{BoxBody, EitherBody},
    dev::{ServiceRequest, ServiceResponse},
    http::{StatusCode, header::ALLOW},
};
use futures_util::{FutureExt, TryFutureExt};

use super::{Handled, Next};
use crate::{
    http::{code::Code, problem::Problem},
    service,
};

/// After a panic actix would drop the connection with no response, and its 405 has no body.
pub fn explain_failure<S: Next>(
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Handled> + use<S> {
    let head = request.request().clone();
    AssertUnwindSafe(next.call(request)).catch_unwind().map(|caught| match caught {
        Ok(handled) => handled.map(explain_wrong_method),
        Err(_panic) => Ok(ServiceResponse::from_err(Problem::from(service::Error::Internal), head)),
    })
}

fn explain_wrong_method(response: ServiceResponse) -> ServiceResponse {
    if response.status() != StatusCode::METHOD_NOT_ALLOWED {
        return response;
    }
    let allowed = response.headers().get(ALLOW).and_then(|methods| methods.to_str().ok());
    let allowed = allowed.unwrap_or_default();
    let detail = format!("This route takes only {allowed}.");
    let problem = Problem::new(Code::MethodNotAllowed, detail).with_header(ALLOW, allowed);
    response.error_response(problem)
}

/// actix-cors refuses a preflight in plain text.
pub fn explain_refused_preflight<S: Next<EitherBody<BoxBody>>>(
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Handled> + use<S> {
    next.call(request).map_ok(|response| {
        match response.response().error().and_then(Error::as_error::<CorsError>) {
            Some(refusal) => {
                let problem = preflight_problem(refusal);
                response.error_response(problem)
            }
            // Both sides are boxed already, so `map_into_boxed_body` would box the body twice.
            None => response.map_body(|_, body| match body {
                EitherBody::Left { body } | EitherBody::Right { body } => body,
            }),
        }
    })
}

fn preflight_problem(refusal: &CorsError) -> Problem {
    let detail = match refusal {
        CorsError::OriginNotAllowed => {
            "This `Origin` is not among those in `--cors-origin`.".into()
        }
        other => format!("The preflight is not valid. {other}."),
    };
    Problem::new(Code::BadRequest, detail)
}
