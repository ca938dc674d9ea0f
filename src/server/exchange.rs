//! What a request's head decides about its body, its response and its connection.

use actix_http::{ConnectionType, Method, Request, Version, h1::MessageType};

#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Exchange {
    pub has_unread_body: bool,
    /// The response to a `HEAD` has no body.
    pub is_head: bool,
    /// Whether a stream can be sent in chunks. If not, it ends when the connection closes.
    pub takes_chunks: bool,
    /// Whether another request may follow.
    pub keeps_alive: bool,
}

impl Exchange {
    /// For a head that cannot be read. A body may follow it, but no further request can be found.
    pub const UNREADABLE: Self =
        Self { has_unread_body: true, is_head: false, takes_chunks: false, keeps_alive: false };

    /// `body` is what the codec expects after the head.
    pub fn of(request: &Request, body: MessageType) -> Self {
        // After `Upgrade: websocket` or `CONNECT`, the codec takes the rest of the connection for
        // another protocol: it reads no further request, and writes no chunks.
        let is_tunnel = body == MessageType::Stream;
        let stays_http_11 = request.version() >= Version::HTTP_11 && !is_tunnel;
        let keeps_alive = match request.head().connection_type() {
            ConnectionType::KeepAlive => !is_tunnel,
            // Java's client offers HTTP/2 with every request, and stays on when that is ignored.
            ConnectionType::Upgrade => stays_http_11,
            ConnectionType::Close => false,
        };
        Self {
            has_unread_body: body == MessageType::Payload,
            is_head: request.method() == Method::HEAD,
            takes_chunks: stays_http_11,
            keeps_alive,
        }
    }
}
