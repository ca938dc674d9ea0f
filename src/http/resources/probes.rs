//! For orchestrators and monitoring.

use actix_web::{HttpResponse, http::header::CACHE_CONTROL};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{code::Code, doc::Doc, endpoint::Answer, request::Request};

const OPENMETRICS: &str = "application/openmetrics-text";

/// The answer of a probe that passed.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

const OK: Health = Health { status: "ok" };

pub async fn health(_: &mut Request) -> Answer {
    Ok(HttpResponse::Ok().insert_header((CACHE_CONTROL, "no-store")).json(OK))
}

pub fn health_doc() -> Doc {
    Doc::new("Server", "checkHealth", "Check that the process is alive")
        .about("It passes even while the store is down, because a restart would not mend that.")
        .answers_json("The process is alive.", &OK)
}

pub async fn readiness(request: &mut Request) -> Answer {
    request.state.service.check_ready().await?;
    health(request).await
}

pub fn readiness_doc() -> Doc {
    Doc::new("Server", "checkReadiness", "Check that games can be played")
        .about(
            "It fails while the store takes no writes, and once the server has been told to stop.",
        )
        .answers_json("The server is ready.", &OK)
        .refuses([Code::StoreUnavailable])
}

pub async fn metrics(request: &mut Request) -> Answer {
    let service = &request.state.service;
    let page = request.state.metrics.render(service.game_count(), service.stream_count());
    Ok(HttpResponse::Ok()
        .content_type(format!("{OPENMETRICS}; version=1.0.0; charset=utf-8"))
        .body(page))
}

pub fn metrics_doc() -> Doc {
    Doc::new("Server", "getMetrics", "Read the Prometheus metrics")
        .about("Requests, latency, live games, open streams, finished games and store errors, for this replica.")
        .answers_text("The metrics.", OPENMETRICS, "tictactoe_live_games 3\n# EOF\n")
}
