//! For orchestrators and monitoring.

use actix_web::{HttpRequest, HttpResponse, http::header::ACCEPT, web::Data};
use prometheus_client::encoding::{prometheus_text, text};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    http::{code::Code, json, problem::Problem},
    service::Service,
};

/// These have no rate limit, so that a busy client cannot make the server look dead.
pub const PROBES: [&str; 5] = ["/healthz", "/readyz", "/health", "/ready", "/metrics"];

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The response of a probe that passed.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

const OK: Health = Health { status: "ok" };

/// Check that the process is alive
///
/// It passes even while the store is down, because a restart would not mend that.
#[utoipa::path(
    get, path = "/healthz", tag = "Server", operation_id = "checkHealth",
    responses((status = 200, description = "The process is alive.", body = Health, example = json!(OK))),
)]
pub async fn health() -> HttpResponse {
    json::uncached(&OK)
}

/// Check that games can be played
///
/// It fails while the store takes no writes, and once the server has been told to stop.
#[utoipa::path(
    get, path = "/readyz", tag = "Server", operation_id = "checkReadiness",
    responses((status = 200, description = "The server is ready.", body = Health, example = json!(OK))),
    extensions(("x-errors" = json!([Code::StoreUnavailable]))),
)]
pub async fn readiness(service: Data<Service>) -> Result<HttpResponse, Problem> {
    service.check_ready().await?;
    Ok(health().await)
}

/// Read the Prometheus metrics
///
/// Requests, latency, refusals, games, streams and store errors, for this replica. It is
/// `OpenMetrics` where `Accept` names that, as Prometheus does.
#[utoipa::path(
    get, path = "/metrics", tag = "Server", operation_id = "getMetrics",
    responses((
        status = 200, description = "The metrics.",
        content((String = "application/openmetrics-text"), (String = "text/plain")),
    )),
)]
pub async fn metrics(request: HttpRequest, service: Data<Service>) -> HttpResponse {
    let registry = service.metrics().await;
    let accepted = request.headers().get(ACCEPT).and_then(|types| types.to_str().ok());
    let mut page = String::new();
    let (content_type, written) = if accepted.is_some_and(|types| types.contains("openmetrics")) {
        (OPEN_METRICS, text::encode(&mut page, &registry))
    } else {
        (prometheus_text::CONTENT_TYPE, prometheus_text::encode(&mut page, &registry))
    };
    written.expect("writing to a string cannot fail");
    HttpResponse::Ok().content_type(content_type).body(page)
}
