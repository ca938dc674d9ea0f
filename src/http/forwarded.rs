//! Who sent a request, where proxies stand in between.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use actix_web::{HttpRequest, http::header::X_FORWARDED_FOR, web::Data};

use crate::client::TrustedProxies;

/// Each proxy appends the address that it heard from. So the list is read from the right, and only
/// while the address so far is a trusted proxy's: the rest is whatever the client chose to write.
pub fn client_address(request: &HttpRequest) -> IpAddr {
    let peer = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
    let lines = request.headers().get_all(X_FORWARDED_FOR).rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut address = peer;
    for hop in hops.filter(|hop| !hop.trim_ascii().is_empty()).map_while(parse) {
        let proxies = request.app_data::<Data<TrustedProxies>>();
        if !proxies.is_some_and(|proxies| proxies.include(address)) {
            break;
        }
        address = hop;
    }
    address.to_canonical()
}

/// Some proxies add the port, and some put IPv6 in brackets without one.
fn parse(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = hop.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()
}
