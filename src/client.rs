use std::net::{IpAddr, Ipv6Addr};

use ipnet::IpNet;

/// Whom the limits count: an IPv4 address, or the /64 that one IPv6 subscriber can choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address @ IpAddr::V4(_) => address,
        })
    }
}

/// The addresses that speak for other clients.
pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    pub fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&address.to_canonical()))
    }
}
