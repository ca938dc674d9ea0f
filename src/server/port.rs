//! The socket that the server listens on. Connections inherit its options.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};
#[cfg(target_os = "linux")]
use std::{num::NonZero, time::Duration};

use socket2::{Domain, Socket, Type};

/// Connections that may wait to be accepted, as when a crowd reconnects after a restart.
const BACKLOG: i32 = 4096;

pub fn listen(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        // `::` is to take IPv4 too, which by default it does not on Windows.
        socket.set_only_v6(false)?;
    }
    // A restart need not wait for the old connections to time out. On Windows it need not anyway,
    // and the same option would let two servers share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // Requests are small, and what the kernel holds for them counts against a container's memory.
    socket.set_recv_buffer_size(16 << 10)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket)
}

/// Keeps the kernel's backlog for a connection small, and ends it after 30 s with no progress.
#[cfg(target_os = "linux")]
pub fn drop_stalled_readers(listener: &Socket) -> io::Result<()> {
    listener.set_tcp_notsent_lowat(32 << 10)?;
    listener.set_tcp_user_timeout(Some(Duration::from_secs(30)))
}

/// Closing the port resets the connections that wait to be accepted. So it is first bound to an
/// interface that does not exist, which refuses new ones and lets those be served.
#[cfg(target_os = "linux")]
pub async fn refuse_new_connections(listener: &Socket) {
    let no_such_interface = NonZero::new(i32::MAX.cast_unsigned());
    if listener.bind_device_by_index_v4(no_such_interface).is_ok() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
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
