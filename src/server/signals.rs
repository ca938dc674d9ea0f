//! The signals that stop the server.

use std::io;

use futures_util::future::select_all;
#[cfg(unix)]
use tokio::signal::unix::{self, SignalKind};

/// Resolves at the first of them. The handlers are installed by this call and not by the first poll,
/// so that a signal which comes during the start still leads to a clean stop.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut signals = cfg_select! {
        unix => [unix::signal(SignalKind::terminate())?, unix::signal(SignalKind::interrupt())?],
        windows => [tokio::signal::windows::ctrl_c()?],
    };
    Ok(async move {
        select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}
