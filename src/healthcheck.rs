//! A probe of the local server, for an image that has no curl.

use std::{net::SocketAddr, time::Duration};

use crate::server::local_url;

/// Less than the image's `HEALTHCHECK` allows, so that the reason is still printed.
const TIMEOUT: Duration = Duration::from_secs(3);

pub fn probe(address: SocketAddr) -> Result<(), String> {
    let url = format!("{}/readyz", local_url(address));
    // The server is on this machine, so a proxy that the environment names is not for it.
    let request = ureq::get(&url).config().proxy(None).timeout_global(Some(TIMEOUT)).build();
    match request.call() {
        Ok(_) => Ok(()),
        Err(reason) => Err(format!("{url} is not ready: {reason}")),
    }
}
