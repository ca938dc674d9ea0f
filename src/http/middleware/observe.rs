//! Gives each request an id, logs one line for it, and counts it in the metrics.
//!
//! When a client leaves early, the server drops its request and no response is ever made. So the
//! line is written and the count is made when an [`Observation`] is dropped, which happens either
//! way.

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

/// What the log and the metrics will say of one request.
struct Observation {
    metrics: Arc<Metrics>,
    started: Instant,
    request_id: HeaderValue,
    client: IpAddr,
    /// The game that the path names.
    game: Option<GameId>,
    /// The status is [`CLIENT_LEFT`] until there is a response.
    labels: RequestLabels,
    /// The error's code, if the response is an error.
    code: Option<Code>,
}

/// `route` is the path's pattern, such as `/v1/games/{id}`. It is reported in place of the path,
/// because a game's id is a secret.
pub fn observe<S: Next>(
    metrics: &Arc<Metrics>,
    route: &'static str,
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Handled> + use<S> {
    let sent_id = request.headers().get(X_REQUEST_ID).filter(|id| is_safe_to_log(id.as_bytes()));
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
    // Within this scope the service can note what only it knows, such as the id of a new game.
    request_notes::scope(next.call(request).map_ok(|response| observation.record(response)))
}

impl Observation {
    /// Takes note of the response, and adds the request's id to it.
    fn record(mut self, mut response: ServiceResponse) -> ServiceResponse {
        self.labels.status = response.status().as_u16();
        if let Some(problem) = response.response().error().and_then(Error::as_error::<Problem>) {
            self.code = Some(problem.code);
            self.metrics.count_refusal(problem.code.into());
            // These mean that a limit has been reached, which the operator may want to raise.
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
        // A long poll waits because its client asked it to, which does not make the server slow.
        self.metrics.count_request(&self.labels, elapsed.saturating_sub(notes.polled));
        tracing::info!(
            target: logging::REQUESTS,
            method = self.labels.method,
            route = self.labels.route,
            status = self.labels.status,
            code = self.code.map(<&str>::from),
            micros = micros(elapsed),
            queued_micros = notes.queued.map(micros),
            // An id's `Debug` shows only its first digits.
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

/// Whether a client's own id is short, and has nothing that could pass for another field or line in a log.
fn is_safe_to_log(id: &[u8]) -> bool {
    (1..=128).contains(&id.len())
        && id.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/+".contains(byte))
}

/// A client can invent any number of methods, and each label's value makes new series in the metrics.
fn method_label(method: &Method) -> &'static str {
    const KNOWN: [&str; 7] = ["POST", "GET", "OPTIONS", "DELETE", "HEAD", "PUT", "PATCH"];
    KNOWN.into_iter().find(|&known| method == known).unwrap_or("OTHER")
}
