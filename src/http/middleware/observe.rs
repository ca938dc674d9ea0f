//! What every request gets: an id, one log event, and a place in the metrics.

use std::{
    net::IpAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use actix_web::{
    Error,
    dev::{ServiceRequest, ServiceResponse},
    http::{Method, header::HeaderValue},
};
use futures_util::TryFutureExt;

use super::{Handled, Next};
use crate::{
    cap_warnings,
    game::GameId,
    http::{
        code::Code,
        headers::{X_REQUEST_ID, client_address},
        problem::Problem,
    },
    logging,
    metrics::{Metrics, RequestLabels},
    request_notes,
};

/// nginx's status for a client that left before its response.
const CLIENT_LEFT: u16 = 499;

/// Reports when it is dropped, so that a request which is abandoned is reported too.
struct Observation {
    metrics: Arc<Metrics>,
    started: Instant,
    request_id: HeaderValue,
    client: IpAddr,
    game: Option<GameId>,
    labels: RequestLabels,
    /// That of a refusal.
    code: Option<Code>,
}

/// `route` is the path's pattern. The path itself holds the game's id, which is a secret.
pub fn observe<S: Next>(
    metrics: &Arc<Metrics>,
    route: &'static str,
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Handled> + use<S> {
    let sent_id = request.headers().get(X_REQUEST_ID).filter(|id| is_sane(id.as_bytes()));
    let observation = Observation {
        metrics: Arc::clone(metrics),
        started: Instant::now(),
        request_id: sent_id.cloned().unwrap_or_else(new_request_id),
        client: client_address(request.request()),
        game: request.match_info().get("id").and_then(GameId::parse),
        labels: RequestLabels {
            method: method_label(request.method()),
            route,
            status: CLIENT_LEFT,
        },
        code: None,
    };
    request_notes::scope(next.call(request).map_ok(|response| observation.finish(response)))
}

impl Observation {
    fn finish(mut self, mut response: ServiceResponse) -> ServiceResponse {
        self.labels.status = response.status().as_u16();
        if let Some(problem) = response.response().error().and_then(Error::as_error::<Problem>) {
            self.code = Some(problem.code);
            self.metrics.count_refusal(problem.code.into());
            if matches!(problem.code, Code::AtCapacity | Code::RateLimited | Code::EngineBusy) {
                cap_warnings::warn(&problem.detail);
            }
        }
        response.headers_mut().insert(X_REQUEST_ID, self.request_id.clone());
        response
    }
}

impl Drop for Observation {
    fn drop(&mut self) {
        let elapsed = self.started.elapsed();
        let notes = request_notes::current();
        self.metrics.count_request(&self.labels, elapsed.saturating_sub(notes.polled));
        tracing::info!(
            target: logging::REQUESTS,
            method = self.labels.method,
            route = self.labels.route,
            status = self.labels.status,
            code = self.code.map(<&str>::from),
            micros = micros(elapsed),
            queued_micros = notes.queued.map(micros),
            game = self.game.or(notes.game).map(tracing::field::debug),
            client = %self.client,
            request_id = self.request_id.to_str().ok(),
        );
    }
}

fn new_request_id() -> HeaderValue {
    let mut digits = [0_u8; 16];
    hex::encode_to_slice(rand::random::<[u8; 8]>(), &mut digits).expect("a byte is two digits");
    HeaderValue::from_bytes(&digits).expect("digits are valid in a header")
}

fn micros(time: Duration) -> u64 {
    time.as_micros().try_into().unwrap_or(u64::MAX)
}

/// Short, and with nothing that could pass for another field or line in a log.
fn is_sane(id: &[u8]) -> bool {
    (1..=128).contains(&id.len())
        && id.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/+".contains(byte))
}

/// A client can invent any number of methods.
fn method_label(method: &Method) -> &'static str {
    const KNOWN: [&str; 7] = ["POST", "GET", "OPTIONS", "DELETE", "HEAD", "PUT", "PATCH"];
    KNOWN.into_iter().find(|&known| method == known).unwrap_or("OTHER")
}
