//! Who sent a request, where proxies stand in between.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Once,
};

use ipnet::{IpNet, Ipv6Net};

/// Whom the limits count: an IPv4 address, or the /64 that one IPv6 subscriber can choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).network().into(),
            address @ IpAddr::V4(_) => address,
        })
    }
}

/// The addresses that speak for other clients.
#[derive(Clone)]
pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    pub fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&address.to_canonical()))
    }

    /// Each proxy appends to `X-Forwarded-For` the address that it heard from. So the list is read
    /// from the right, and only while the address so far is a trusted proxy's: the rest is whatever
    /// the client chose to write.
    pub fn sender<'a>(
        &self,
        peer: IpAddr,
        forwarded_for: impl DoubleEndedIterator<Item = &'a [u8]>,
    ) -> IpAddr {
        let entries = forwarded_for.rev().flat_map(|line| line.rsplit(|&byte| byte == b','));
        let mut address = peer;
        for (index, entry) in entries.filter(|entry| !entry.trim_ascii().is_empty()).enumerate() {
            if !self.include(address) {
                if index == 0 {
                    warn_of_untrusted_proxy(peer);
                }
                break;
            }
            let Some(heard_from) = parse_entry(entry) else { break };
            address = heard_from;
        }
        address
    }
}

/// Only once, since any client can send the header.
fn warn_of_untrusted_proxy(peer: IpAddr) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        tracing::warn!(
            "X-Forwarded-For from {} is ignored. If that is your proxy, name it in \
             --trusted-proxy, or its clients share one client's limits.",
            peer.to_canonical()
        );
    });
}

/// Some proxies add the port, and some put IPv6 in brackets without one.
fn parse_entry(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    match entry.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => entry.trim_matches(['[', ']']).parse().ok(),
    }
}
