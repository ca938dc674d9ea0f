//! Ends a connection whose chunked request body got its response before it was complete.
//!
//! Once such a body's payload is dropped, actix reads and discards it for ever, past any limit on
//! size or time. If the payload outlives the response, actix closes the connection instead.

use std::{
    cell::RefCell,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll},
};

use actix_web::{
    Error, HttpMessage,
    body::{BodySize, BoxBody, MessageBody},
    dev::{Payload, Service, ServiceRequest, ServiceResponse},
    http::header::TRANSFER_ENCODING,
    web::Bytes,
};
use futures_util::{StreamExt, TryFutureExt, stream};

type SharedPayload = Rc<RefCell<Payload>>;

/// A response body that keeps the request's payload alive.
struct Holding {
    body: BoxBody,
    _payload: SharedPayload,
}

pub fn close_if_unread<S: Service<ServiceRequest, Response = ServiceResponse, Error = Error>>(
    mut request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Result<ServiceResponse, Error>> + use<S> {
    let payload = request.headers().contains_key(TRANSFER_ENCODING).then(|| share(&mut request));
    next.call(request).map_ok(|response| match payload {
        Some(payload) => response.map_body(|_, body| Holding { body, _payload: payload }.boxed()),
        None => response,
    })
}

/// Takes the payload, and leaves the request a reader of it.
fn share(request: &mut ServiceRequest) -> SharedPayload {
    let payload = Rc::new(RefCell::new(request.take_payload()));
    let source = Rc::clone(&payload);
    let reader = stream::poll_fn(move |context| source.borrow_mut().poll_next_unpin(context));
    request.set_payload(Payload::Stream { payload: Box::pin(reader) });
    payload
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
