//! Binds the port, opens the store, serves, and shuts down.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener},
    sync::Arc,
    time::Duration,
};

use actix_web::HttpServer;
use socket2::{Domain, Socket, Type};

use crate::{
    config::Settings,
    http::{self, State},
    metrics::Metrics,
    service::Service,
    store::OpenError,
};

/// Longer than the 60 s for which load balancers commonly reuse an idle connection.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
/// How long a shutdown waits for requests in flight and for readers that have stalled.
const SHUTDOWN_SECONDS: u64 = 5;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub async fn serve(settings: &Settings) -> Result<(), ServeError> {
    // Each stream is an open file, and the soft limit is often only 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let stop_signal = stop_signal()?;
    let address = settings.address();
    let listener = listen(address).map_err(|error| ServeError::Listen(address, error))?;
    let address = listener.local_addr()?;

    let metrics = Arc::<Metrics>::default();
    let service = Arc::new(Service::open(settings, Arc::clone(&metrics)).await?);
    let state = State::new(settings, Arc::clone(&service), metrics);

    let server = HttpServer::new(move || http::app(&state))
        .workers(settings.workers())
        .keep_alive(KEEP_ALIVE)
        .tcp_nodelay(true)
        // A client that has left then frees its stream, or its place among the searches, at once.
        .h1_allow_half_closed(false)
        .shutdown_timeout(SHUTDOWN_SECONDS)
        .shutdown_signal(wind_down(stop_signal, Arc::clone(&service), settings.shutdown_delay))
        .listen(listener)?
        .run();

    tracing::info!(%address, "listening on {}", local_url(address));
    tokio::select! {
        stopped = server => stopped?,
        () = service.keep_tidy() => {}
    }
    service.close().await;
    tracing::info!("stopped");
    Ok(())
}

/// Where a server that listens on `address` is reached from its own machine.
pub fn local_url(mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{address}")
}

/// Connections inherit the listener's options.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // A stream whose reader has stalled is never polled again, so only the kernel can end it. These
    // keep its backlog there small, and drop it after 30 s with no progress.
    #[cfg(target_os = "linux")]
    if let Err(error) = socket
        .set_tcp_notsent_lowat(32 << 10)
        .and_then(|()| socket.set_tcp_user_timeout(Some(Duration::from_secs(30))))
    {
        tracing::warn!(%error, "stalled readers will not be dropped");
    }
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    Ok(socket.into())
}

/// Resolves when the server should stop taking connections.
async fn wind_down(stop_signal: impl Future<Output = ()>, service: Arc<Service>, delay: Duration) {
    stop_signal.await;
    tracing::info!("stopping");
    service.announce_stop();
    tokio::time::sleep(delay).await;
    // An open stream would otherwise hold the shutdown for its whole timeout.
    service.end_streams();
}

/// Takes the signals at once, so that one which comes during the start is not fatal.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
