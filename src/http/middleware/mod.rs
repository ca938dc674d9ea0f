//! What happens around a handler. [`app`](super::app) puts these in order.

pub mod cors;
pub mod observe;
pub mod paths;
pub mod problems;

use actix_web::{
    Error,
    body::BoxBody,
    dev::{Service, ServiceRequest, ServiceResponse},
    web::Data,
};
use futures_util::future::{Either, ok};

use super::{headers::client_address, problem::Problem};
use crate::service;

/// The service that a middleware wraps.
pub trait Next<B = BoxBody>:
    Service<ServiceRequest, Response = ServiceResponse<B>, Error = Error>
{
}

impl<B, S: Service<ServiceRequest, Response = ServiceResponse<B>, Error = Error>> Next<B> for S {}

type Handled = Result<ServiceResponse, Error>;

/// Without a `limiter`, every request passes.
pub fn limit_rate<S: Next>(
    limiter: Option<&Data<service::Service>>,
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Handled> + use<S> {
    if let Some(service) = limiter
        && let Err(error) = service.admit(client_address(request.request()).into())
    {
        return Either::Left(ok(request.error_response(Problem::from(error))));
    }
    Either::Right(next.call(request))
}
