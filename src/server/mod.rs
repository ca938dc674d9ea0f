//! Binds the port, opens the store, serves, and shuts down.

mod admission;
mod connection;
mod exchange;
mod port;
mod signals;
mod wire;

use std::{error::Error, io, rc::Rc, sync::Arc};

use actix_http::ServiceConfig;
use actix_server::Server;
use actix_service::{IntoServiceFactory, ServiceFactory, fn_factory, fn_service};
use actix_web::{dev::AppConfig, web::Data};
use admission::Admission;
use connection::Worker;
pub use port::local_url;
use socket2::Socket;
use tokio::{net::TcpStream, time::sleep};
use tokio_util::sync::CancellationToken;

use crate::{
    config::Settings,
    http::{self, State},
    metrics::Metrics,
    service::Service,
};

/// How long a shutdown waits for requests in flight and for readers that have stalled.
const SHUTDOWN_SECONDS: u64 = 5;

/// Serves until SIGTERM or SIGINT. `warnings` are logged after the first line, which gives the URL.
pub async fn serve(settings: &Settings, mut warnings: Vec<String>) -> Result<(), Box<dyn Error>> {
    // Each stream is an open file, and the soft limit is often only 1,024.
    let open_files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or_else(|error| {
        warnings.push(format!("cannot raise the limit on open files: {error}"));
        u64::MAX
    });
    let stop_signal = signals::stop_signal()?;
    let address = settings.address();
    let listener =
        port::listen(address).map_err(|error| format!("cannot listen on {address}: {error}"))?;
    #[cfg(target_os = "linux")]
    if let Err(error) = port::drop_stalled_readers(&listener) {
        warnings.push(format!("stalled readers will not be dropped: {error}"));
    }
    // With `--port 0`, only now is the port known.
    let address = listener.local_addr()?.as_socket().unwrap_or(address);

    let metrics = Arc::<Metrics>::default();
    let service = Data::new(Service::open(settings, Arc::clone(&metrics)).await?);
    let admission = Arc::new(Admission::new(settings, open_files, Arc::clone(&metrics)));
    let state = State { settings: settings.clone(), service: service.clone(), metrics };

    let draining = CancellationToken::new();
    let stopping = wind_down(stop_signal, state.clone(), listener.try_clone()?, draining.clone());
    let server = Server::build()
        .workers(settings.workers())
        .shutdown_timeout(SHUTDOWN_SECONDS)
        .shutdown_signal(stopping)
        .listen("http", listener.into(), move || {
            // A token has a lock, so each thread gets one of its own.
            http_service(state.clone(), Arc::clone(&admission), draining.child_token())
        })?
        .run();

    let version = env!("CARGO_PKG_VERSION");
    let url = local_url(address);
    tracing::info!(%address, %version, store = %settings.store, "listening on {url}");
    for warning in warnings {
        tracing::warn!("{warning}");
    }
    tokio::select! {
        stopped = server => stopped?,
        () = service.keep_running() => {}
    }
    service.close().await;
    tracing::info!("stopped");
    Ok(())
}

/// Builds the application on a worker's thread, and serves that thread's connections with it.
fn http_service(
    state: State,
    admission: Arc<Admission>,
    draining: CancellationToken,
) -> impl ServiceFactory<TcpStream, Config = (), Response = (), Error = io::Error, InitError = ()> {
    fn_factory(move || {
        let app = http::app(&state).into_factory().new_service(AppConfig::default());
        let admission = Arc::clone(&admission);
        let draining = draining.clone();
        let keep_alive = state.settings.keep_alive;
        async move {
            let config = ServiceConfig::default();
            let worker =
                Rc::new(Worker { app: app.await?, admission, config, keep_alive, draining });
            Ok(fn_service(move |stream: TcpStream| Rc::clone(&worker).serve(stream)))
        }
    })
}

/// The steps from the signal until all that is left is to finish the requests in flight.
async fn wind_down(
    stop_signal: impl Future<Output = ()>,
    State { settings, service, .. }: State,
    listener: Socket,
    draining: CancellationToken,
) {
    stop_signal.await;
    tracing::info!("stopping");
    service.announce_stop();
    sleep(settings.shutdown_delay).await;
    #[cfg(target_os = "linux")]
    port::refuse_new_connections(&listener).await;
    drop(listener);
    // An open stream would otherwise hold the shutdown for its whole timeout.
    service.stop_serving();
    draining.cancel();
}
