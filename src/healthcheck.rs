//! A probe of the local server, for an image that has no curl.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

#[derive(Debug, thiserror::Error)]
#[error("{url} is not ready: {reason}")]
pub struct NotReady {
    url: String,
    reason: ureq::Error,
}

pub fn probe(address: SocketAddr) -> Result<(), NotReady> {
    let url = format!("{}/readyz", local_url(address));
    let request = ureq::get(&url).config().proxy(None).timeout_global(Some(Duration::from_secs(3)));
    request.build().call().map(drop).map_err(|reason| NotReady { url, reason })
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
