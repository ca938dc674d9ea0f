//! Ends a connection whose chunked request body was answered before it was complete.
//!
//! Once such a body's payload is dropped, actix reads and discards it for ever, past any limit on
//! size or time. If the payload outlives the answer, actix closes the connection instead.

use std::{
    pin::Pin,
    task::{Context, Poll},
};

use actix_web::{
    HttpResponse,
    body::{BodySize, BoxBody, MessageBody},
    web::{Bytes, Payload},
};

struct Holding {
    body: BoxBody,
    _payload: Payload,
}

pub fn hold_until_sent(payload: Payload, response: HttpResponse) -> HttpResponse {
    response.map_body(|_, body| Holding { body, _payload: payload }.boxed())
}

impl MessageBody for Holding {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
