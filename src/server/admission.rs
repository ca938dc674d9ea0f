//! Whose a connection or a request is, how many connections one client may have open, and the 429
//! for one too many.

use std::{io, net::IpAddr, sync::Arc, time::Duration};

use actix_http::{
    Request, Response, ServiceConfig,
    body::BoxBody,
    header::{
        ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue, ORIGIN,
        X_FORWARDED_FOR,
    },
};
use actix_web::ResponseError;
use tokio::{net::TcpStream, sync::Semaphore, time::sleep};

use super::wire::Wire;
use crate::{
    cap_warnings,
    client::TrustedProxies,
    config::{Origin, Settings},
    http::{Code, Problem},
    metrics::Metrics,
    service::{Permit, Permits},
};

/// A refusal waits for its request, because a client that is still sending would see a reset and no
/// response. These bound what that can cost: how many wait at once, for how long, and for how much.
const MAX_REFUSALS: usize = 256;
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const REFUSAL_HEAD_BYTES: usize = 4 << 10;

pub struct Admission {
    connections: Arc<Permits>,
    refusals: Semaphore,
    proxies: TrustedProxies,
    origins: Vec<Origin>,
    metrics: Arc<Metrics>,
    detail: String,
}

pub enum Entry {
    /// The connection counts against the client's limit until this is dropped.
    Client {
        _permit: Permit,
    },
    /// A trusted proxy speaks for many clients, and has no limit.
    Proxy,
    OverTheLimit,
}

impl Admission {
    /// However few `open_files` the system allows, one client gets no more than half of them, and
    /// refusals no more than an eighth.
    pub fn new(settings: &Settings, open_files: u64, metrics: Arc<Metrics>) -> Self {
        let open_files = usize::try_from(open_files).unwrap_or(usize::MAX);
        let limit = settings.connection_limit().min(open_files / 2);
        Self {
            connections: Permits::new(usize::MAX, limit),
            refusals: Semaphore::new(MAX_REFUSALS.min(open_files / 8)),
            proxies: TrustedProxies(settings.trusted_proxy.clone()),
            origins: settings.cors_origin.clone(),
            metrics,
            detail: format!(
                "Too many connections: `--connection-limit` allows each client {limit}."
            ),
        }
    }

    pub fn admit(&self, peer: IpAddr) -> Entry {
        if self.proxies.include(peer) {
            return Entry::Proxy;
        }
        match self.connections.take(peer.into(), 0) {
            Ok(permit) => Entry::Client { _permit: permit },
            Err(_) => Entry::OverTheLimit,
        }
    }

    /// The address of the client that sent `request` over a connection from `peer`.
    pub fn sender(&self, peer: IpAddr, request: &Request) -> IpAddr {
        let forwarded_for = request.head().headers.get_all(X_FORWARDED_FOR);
        self.proxies.sender(peer, forwarded_for.map(HeaderValue::as_bytes))
    }

    /// Responds with a 429 and closes the connection. If too many refusals are under way, it only
    /// closes it.
    pub async fn refuse(
        &self,
        stream: TcpStream,
        peer: IpAddr,
        config: ServiceConfig,
    ) -> io::Result<()> {
        self.metrics.count_refusal(Code::RateLimited.into());
        cap_warnings::warn(&self.detail);
        let Ok(_refusing) = self.refusals.try_acquire() else { return Ok(()) };

        let mut wire = Wire::new(stream, peer.into(), config, REFUSAL_HEAD_BYTES);
        let request = wire.read_head(REFUSAL_TIMEOUT).await.ok();
        let problem = Problem::new(Code::RateLimited, &self.detail);
        wire.write_last(self.refusal(&problem, request.as_ref()), sleep(REFUSAL_TIMEOUT)).await
    }

    /// A refusal that does not pass through the application gets its CORS headers here.
    pub fn refusal(&self, problem: &Problem, request: Option<&Request>) -> Response<BoxBody> {
        let mut response = problem.error_response();
        if let Some(origin) = request.and_then(|request| request.head().headers.get(ORIGIN))
            && let Ok(sent) = origin.to_str()
            && self.origins.iter().any(|allowed| allowed.allows(sent))
        {
            let exposed = HeaderValue::from_static("date, retry-after");
            response.headers_mut().insert(ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
            response.headers_mut().insert(ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        }
        response.into()
    }
}
