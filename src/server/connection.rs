//! Serves a connection's requests, strictly one after another.
//!
//! This stands in for actix's dispatcher. As of actix-http 3.25 that reads up to 128 KiB ahead and
//! parses every request in it, so one connection can hold megabytes of parsed heads. It also has no
//! way to make one client's connections take turns.
//!
//! To see whether a later version would do, serve with `HttpServer` and run
//! `tests/server/connections.rs`. The first fault shows in
//! `pipelined_requests_are_taken_only_as_fast_as_their_responses_are`, and the second in
//! `a_flood_waits_behind_itself_and_not_in_front_of_another_client`. The `hoard` part of the `load`
//! benchmark measures the memory.

mod refusals;

use std::{io, net::SocketAddr, pin::pin, rc::Rc, sync::Arc, time::Duration};

use actix_http::{
    Request, Response, ServiceConfig, body::BoxBody, error::PayloadError, h1::Payload,
};
use actix_web::{
    Error,
    dev::{Service, ServiceResponse},
};
use futures_util::TryFutureExt;
use tokio::{
    net::TcpStream,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{
    admission::{Admission, Entry},
    wire::{Unreadable, Wire},
};

const MAX_HEAD_BYTES: usize = 48 << 10;
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a client that was refused early may go on sending: as long as a body may take.
const LINGER: Duration = Duration::from_secs(10);
const LINGER_IN_A_SHUTDOWN: Duration = Duration::from_secs(1);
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
            Entry::OverTheLimit => {
                return self.admission.refuse(stream, peer.ip(), self.config.clone()).await;
            }
        };
        stream.set_nodelay(true)?;
        let mut wire = Wire::new(stream, peer.ip().into(), self.config.clone(), MAX_HEAD_BYTES);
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
                Ok(request) => self.respond(wire, peer, request).await?,
                Err(Unreadable::ClientLeft) => return Ok(()),
                Err(cause) => refusals::for_unreadable_head(&cause),
            };
            if !wire.can_continue_after(&response) || self.draining.is_cancelled() {
                return wire.write_last(response, self.linger()).await;
            }
            wire.write(response).await?;
            // Until the next head has been read, nobody knows which of a proxy's clients sent it.
            wire.work_for(peer.ip().into());

            idle_too_long.as_mut().reset(Instant::now() + self.keep_alive);
            tokio::select! {
                biased;
                arrival = wire.wait_for_request() => if arrival.is_err() { return Ok(()) },
                () = &mut idle_too_long => return Ok(()),
                () = &mut drained => return Ok(()),
            }
        }
    }

    async fn respond(
        &self,
        wire: &mut Wire,
        peer: SocketAddr,
        mut request: Request,
    ) -> io::Result<Response<BoxBody>> {
        if let Err(problem) = refusals::check_sizes(request.head()) {
            wire.take_turn().await;
            return Ok(self.admission.refusal(&problem, Some(&request)));
        }
        // The application sees the client as its peer, whatever proxies stand in between.
        let sender = self.admission.sender(peer.ip(), &request);
        request.head_mut().peer_addr = Some(SocketAddr::new(sender, peer.port()));
        wire.work_for(sender.into());
        wire.take_turn().await;
        self.call_app(wire, request).await
    }

    /// The application runs while the body arrives, so that it can refuse one that is late or large.
    async fn call_app(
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
                Err(Unreadable::ClientLeft) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(error) => sender.set_error(PayloadError::Io(io::Error::other(error))),
            }
        }
        wire.unless_client_leaves(response).await
    }

    /// Ends when a closing connection has waited long enough for its client to stop sending.
    async fn linger(&self) {
        if timeout(LINGER, self.draining.cancelled()).await.is_ok() {
            sleep(LINGER_IN_A_SHUTDOWN).await;
        }
    }
}
