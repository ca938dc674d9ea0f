//! Turns the list of endpoints into an actix application. A request passes through observation,
//! then CORS, then the rate limit, then its handler, so that each error gets all three.

use std::{panic::AssertUnwindSafe, rc::Rc, sync::Arc};

use actix_web::{
    HttpRequest,
    dev::{HttpServiceFactory, Service, ServiceRequest},
    http::{Method, header::ALLOW},
    web::{self, Payload, ServiceConfig},
};
use futures_util::{FutureExt, TryFutureExt};

use super::{
    State,
    code::Code,
    cors,
    endpoint::{Answer, Endpoint},
    observe::Observation,
    problem::Problem,
    request::Request,
    resources,
};
use crate::service;

pub fn mount(app: &mut ServiceConfig, state: &Arc<State>) {
    let mut endpoints = resources::endpoints();
    while let Some(path) = endpoints.first().map(|endpoint| endpoint.path) {
        let on_path = endpoints.extract_if(.., |endpoint| endpoint.path == path).collect();
        app.service(resource(state, path, on_path));
    }
    app.service(resource(state, "/{unmatched}*", Rc::new([])));
    // Only a target that is no path gets this far, as in `OPTIONS *`.
    app.default_service(web::to(async || resources::no_such_route().into_response()));
}

/// Serves every method on one path.
fn resource(
    state: &Arc<State>,
    pattern: &'static str,
    endpoints: Rc<[Endpoint]>,
) -> impl HttpServiceFactory + use<> {
    let (for_handler, for_observer) = (Arc::clone(state), Arc::clone(state));
    let handle = move |http: HttpRequest, payload: Payload| {
        let mut request = Request::new(Arc::clone(&for_handler), http, payload);
        let endpoints = Rc::clone(&endpoints);
        async move { dispatch(&endpoints, &mut request).await.unwrap_or_else(Problem::into_response) }
    };
    web::resource(pattern).to(handle).wrap(cors::middleware(&state.cors_origins)).wrap_fn(
        move |request: ServiceRequest, inner| {
            let observation =
                Observation::start(Arc::clone(&for_observer), pattern, request.request());
            inner
                .call(request)
                .map_ok(|response| observation.finish(cors::explain_refusal(response)))
        },
    )
}

async fn dispatch(endpoints: &[Endpoint], request: &mut Request) -> Answer {
    let method = request.http.method();
    let endpoint = endpoints.iter().find(|endpoint| endpoint.methods().any(|each| each == method));
    if endpoint.is_none_or(|endpoint| endpoint.is_rate_limited) {
        request.state.limits.requests.admit(request.client)?;
    }
    let endpoint = endpoint.ok_or_else(|| no_endpoint(endpoints))?;
    without_panic((endpoint.handler)(request)).await
}

/// actix would drop the connection with no answer.
async fn without_panic(handling: impl Future<Output = Answer>) -> Answer {
    let answer = AssertUnwindSafe(handling).catch_unwind().await;
    answer.unwrap_or_else(|_| Err(service::Error::Internal.into()))
}

fn no_endpoint(on_path: &[Endpoint]) -> Problem {
    if on_path.is_empty() {
        return resources::no_such_route();
    }
    let methods: Vec<&str> =
        on_path.iter().flat_map(Endpoint::methods).map(Method::as_str).collect();
    let allowed = methods.join(", ");
    Problem::new(Code::MethodNotAllowed, format!("This route takes only {allowed}."))
        .with_header(ALLOW, allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_answered_as_an_internal_error() {
        let answer = without_panic(async { panic!("a fault") }).now_or_never().unwrap();
        assert_eq!(answer.unwrap_err().into_response().status(), 500);
    }
}
