//! Who sent a request, where proxies stand in between.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use actix_web::{HttpRequest, http::header::X_FORWARDED_FOR};
use ipnet::IpNet;

/// Each proxy appends the address that it heard from. So the list is read from the right, and only
/// while the address so far is a trusted proxy's: the rest is whatever the client chose to write.
pub fn client_address(request: &HttpRequest, trusted: &[IpNet]) -> IpAddr {
    let peer = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
    let is_trusted = |address: IpAddr| trusted.iter().any(|range| range.contains(&address));
    let mut address = peer.to_canonical();
    if is_trusted(address) {
        let lines = request.headers().get_all(X_FORWARDED_FOR).rev();
        for hop in
            lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map_while(parse)
        {
            address = hop.to_canonical();
            if !is_trusted(address) {
                break;
            }
        }
    }
    address
}

/// Some proxies add the port.
fn parse(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok()
}
