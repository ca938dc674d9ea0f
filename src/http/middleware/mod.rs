//! What happens around a handler. [`app`](super::app) puts these in order.

pub mod cors;
pub mod limits;
pub mod observe;
pub mod problems;
pub mod slashes;
pub mod unread;

use actix_web::{
    Error,
    body::BoxBody,
    dev::{Service, ServiceRequest, ServiceResponse},
};
pub use limits::Limits;

/// The service that a middleware wraps.
pub trait Next<B = BoxBody>:
    Service<ServiceRequest, Response = ServiceResponse<B>, Error = Error>
{
}

impl<B, S: Service<ServiceRequest, Response = ServiceResponse<B>, Error = Error>> Next<B> for S {}

type Handled = Result<ServiceResponse, Error>;
