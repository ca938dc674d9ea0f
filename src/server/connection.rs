//! Serves a connection's requests, strictly one after another.
//!
//! This stands in for actix's dispatcher, which reads 128 KB ahead and parses all of it. That lets
//! one connection hold megabytes, and lets a later request's timeout or `Connection` header fall on
//! an earlier one's response.

use std::{io, net::SocketAddr, pin::pin, rc::Rc, sync::Arc, time::Duration};

use actix_http::{
    Request, Response, ServiceConfig, StatusCode,
    body::BoxBody,
    error::{ParseError, PayloadError},
    h1::Payload,
};
use actix_web::{
    Error,
    dev::{Service, ServiceResponse},
};
use futures_util::TryFutureExt;
use tokio::{
    net::TcpStream,
    time::{Instant, sleep},
};
use tokio_util::sync::CancellationToken;

use super::{
    admission::{Admission, Entry},
    wire::Wire,
};

const MAX_HEAD_BYTES: usize = 48 << 10;
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a shutdown waits for a proxy to close an idle connection. If the server closed it first,
/// a request on its way would be lost, and the proxy could not safely send it again.
const PROXY_GRACE: Duration = Duration::from_secs(2);

/// What the connections of one thread share.
pub struct Worker<App> {
    pub app: App,
    pub admission: Arc<Admission>,
    /// The codec's settings, and its cache of the `Date` header.
    pub config: ServiceConfig,
    pub keep_alive: Duration,
    /// Cancelled once a shutdown takes no more connections.
    pub draining: CancellationToken,
}

impl<App: Service<Request, Response = ServiceResponse, Error = Error>> Worker<App> {
    pub async fn serve(self: Rc<Self>, stream: TcpStream) -> io::Result<()> {
        let peer = stream.peer_addr()?;
        let entry = self.admission.admit(peer.ip());
        let grace = match entry {
            Entry::Client { .. } => None,
            Entry::Proxy => Some(PROXY_GRACE),
            Entry::OverTheLimit => return self.admission.refuse(stream, self.config.clone()).await,
        };
        stream.set_nodelay(true)?;
        let mut wire = Wire::new(stream, self.config.clone(), MAX_HEAD_BYTES);
        self.serve_requests(&mut wire, peer, grace).await
    }

    /// In a shutdown, a connection that is between requests is closed, after its `grace` if any.
    async fn serve_requests(
        &self,
        wire: &mut Wire,
        peer: SocketAddr,
        grace: Option<Duration>,
    ) -> io::Result<()> {
        let mut drained = pin!(async {
            self.draining.cancelled().await;
            if let Some(grace) = grace {
                sleep(grace).await;
            }
        });
        // One timer serves the whole connection, since putting it off is cheaper than a new one.
        let mut idle_too_long = pin!(sleep(self.keep_alive));
        loop {
            let head = tokio::select! {
                biased;
                head = wire.read_head(HEAD_TIMEOUT) => head,
                () = &mut drained => return Ok(()),
            };
            let response = match head {
                Ok(mut request) => {
                    request.head_mut().peer_addr = Some(peer);
                    self.respond(wire, request).await?
                }
                Err(ParseError::Incomplete) => return Ok(()),
                Err(error) => Response::new(status_for(&error)),
            };
            if !wire.can_continue_after(&response) || self.draining.is_cancelled() {
                return wire.write_last(response).await;
            }
            wire.write(response).await?;

            idle_too_long.as_mut().reset(Instant::now() + self.keep_alive);
            tokio::select! {
                biased;
                arrival = wire.wait_for_request() => if arrival.is_err() { return Ok(()) },
                () = &mut idle_too_long => return Ok(()),
                () = &mut drained => return Ok(()),
            }
        }
    }

    /// The application runs while the body arrives, so that it can refuse one that is late or large.
    async fn respond(
        &self,
        wire: &mut Wire,
        mut request: Request,
    ) -> io::Result<Response<BoxBody>> {
        if request.head().expect() {
            wire.ask_for_body().await?;
        }
        let body_sender = wire.has_unread_body().then(|| {
            let (sender, payload) = Payload::create(false);
            *request.payload() = payload.into();
            sender
        });
        let mut response =
            pin!(self.app.call(request).map_ok_or_else(Response::from, Response::from));

        if let Some(mut sender) = body_sender {
            let body = tokio::select! {
                biased;
                body = wire.read_body() => body,
                early = &mut response => return Ok(early),
            };
            match body {
                Ok(body) => {
                    sender.feed_data(body);
                    sender.feed_eof();
                }
                Err(ParseError::Incomplete) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(error) => sender.set_error(PayloadError::Io(io::Error::other(error))),
            }
        }
        wire.unless_client_leaves(response).await
    }
}

/// For a head that cannot be read.
fn status_for(error: &ParseError) -> StatusCode {
    match error {
        ParseError::Timeout => StatusCode::REQUEST_TIMEOUT,
        ParseError::TooLarge => StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        _ => StatusCode::BAD_REQUEST,
    }
}
