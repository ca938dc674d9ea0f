//! The HTTP API: an actix-web application that reads a request, calls the service, and renders
//! the response.
//!
//! Imports go one way: `routes`, `openapi`, `middleware`, the extractors and responders,
//! `problem`, `views`.

mod board;
mod body;
mod code;
mod etag;
mod extract;
mod fields;
mod headers;
mod json;
mod lenient;
mod middleware;
mod moves;
mod openapi;
mod problem;
mod respond;
mod routes;
mod views;

use std::sync::Arc;

use actix_web::{
    App, Error, Resource, Route,
    dev::{HttpServiceFactory, ServiceFactory, ServiceRequest, ServiceResponse},
    web::{self, Data},
};
pub use body::MAX_BYTES as MAX_BODY_BYTES;
pub use code::Code;
use middleware::{cors, limit_rate, observe, paths, problems};
pub use problem::Problem;
pub use routes::openapi_json;
pub use views::game_json;

use crate::{config::Settings, metrics::Metrics, service::Service};

/// What all workers share.
#[derive(Clone)]
pub struct State {
    pub settings: Settings,
    pub service: Data<Service>,
    pub metrics: Arc<Metrics>,
}

pub fn app(
    state: &State,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse,
        Error = Error,
        InitError = (),
    > + use<>,
> {
    let base_path = Data::new(state.settings.base_path.clone());
    let mut app = App::new();
    for (path, routes) in routes::all() {
        app = app.service(resource(state, path, routes));
    }
    app.app_data(state.service.clone())
        .app_data(base_path.clone())
        .wrap_fn(move |request, next| paths::normalize(&base_path, request, next))
}

/// One path with its middleware, of which the last runs first. It wraps each resource and not the
/// application, because the log needs the path's pattern even for a request that is abandoned.
fn resource(
    state: &State,
    path: &'static str,
    routes: Vec<Route>,
) -> impl HttpServiceFactory + use<> {
    let limiter = (!routes::PROBES.contains(&path)).then(|| state.service.clone());
    let metrics = Arc::clone(&state.metrics);
    routes
        .into_iter()
        .fold(web::resource(path), Resource::route)
        .wrap_fn(problems::explain_failure)
        .wrap_fn(move |request, next| limit_rate(limiter.as_ref(), request, next))
        .wrap(cors::allowing(&state.settings.cors_origin))
        .wrap_fn(problems::explain_refused_preflight)
        .wrap_fn(move |request, next| observe::observe(&metrics, path, request, next))
}

#[cfg(test)]
mod tests {
    use actix_web::{HttpResponse, test};
    use clap::{Args, Command, FromArgMatches};
    use serde_json::Value;

    use super::*;

    async fn faulty() -> HttpResponse {
        panic!("a fault")
    }

    #[actix_web::test]
    async fn a_handler_that_panics_gives_an_internal_error_with_the_usual_headers() {
        let defaults = Settings::augment_args(Command::new("test")).mut_args(|flag| flag.env(None));
        let settings = Settings::from_arg_matches(&defaults.get_matches_from(["test"])).unwrap();
        let service = Data::new(Service::open(&settings, Arc::default()).await.unwrap());
        let state = State { settings, service, metrics: Arc::default() };
        let app = App::new().service(resource(&state, "/", vec![web::to(faulty)]));

        let request = test::TestRequest::get().insert_header(("Origin", "https://example.com"));
        let response =
            test::call_service(&test::init_service(app).await, request.to_request()).await;
        assert_eq!(response.status(), 500);
        for header in ["X-Request-Id", "Access-Control-Allow-Origin"] {
            assert!(response.headers().contains_key(header), "{header}");
        }
        assert_eq!(test::read_body_json::<Value, _>(response).await["code"], "internal");
    }
}
