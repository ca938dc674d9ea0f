//! The HTTP API: it reads a request, calls the service, and renders the answer.

mod answers;
mod body;
mod code;
mod cors;
mod doc;
mod endpoint;
mod forwarded;
mod headers;
mod inputs;
mod limits;
mod observe;
mod problem;
mod request;
mod resources;
mod router;
mod spec;
mod unread;
mod wire;

use std::sync::Arc;

pub use answers::game_json;
use ipnet::IpNet;
use limits::Limits;
pub use resources::openapi_json;
pub use router::mount;
pub use unread::close_if_unread;

use crate::{
    config::{Origin, Settings},
    metrics::Metrics,
    service::Service,
};

/// What all workers share.
pub struct State {
    pub limits: Limits,
    service: Arc<Service>,
    metrics: Arc<Metrics>,
    cors_origins: Vec<Origin>,
    trusted_proxies: Vec<IpNet>,
}

impl State {
    pub fn new(settings: &Settings, service: Arc<Service>, metrics: Arc<Metrics>) -> Self {
        Self {
            limits: Limits::new(settings),
            service,
            metrics,
            cors_origins: settings.cors_origin.clone(),
            trusted_proxies: settings.trusted_proxy.clone(),
        }
    }
}
