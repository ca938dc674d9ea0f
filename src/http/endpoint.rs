use actix_web::{HttpResponse, http::Method};
use futures_util::{FutureExt, future::LocalBoxFuture};

use super::{doc::Doc, problem::Problem, request::Request};

pub type Answer = Result<HttpResponse, Problem>;

type Handler = dyn Fn(&mut Request) -> LocalBoxFuture<'_, Answer>;

/// One method on one path: its handler for the router, and its description for the spec.
pub struct Endpoint {
    pub method: Method,
    pub path: &'static str,
    pub handler: Box<Handler>,
    /// Called only when the spec is wanted. The files of a page have none.
    pub doc: Option<fn() -> Doc>,
    pub is_rate_limited: bool,
    pub takes_head: bool,
}

impl Endpoint {
    pub fn new(
        method: Method,
        path: &'static str,
        handler: impl AsyncFn(&mut Request) -> Answer + Copy + 'static,
    ) -> Self {
        Self {
            takes_head: method == Method::GET,
            method,
            path,
            handler: Box::new(move |request| async move { handler(request).await }.boxed_local()),
            doc: None,
            is_rate_limited: true,
        }
    }

    pub fn doc(self, doc: fn() -> Doc) -> Self {
        Self { doc: Some(doc), ..self }
    }

    pub fn unlimited(self) -> Self {
        Self { is_rate_limited: false, ..self }
    }

    pub fn without_head(self) -> Self {
        Self { takes_head: false, ..self }
    }

    pub fn methods(&self) -> impl Iterator<Item = &Method> {
        [&self.method].into_iter().chain(self.takes_head.then_some(&Method::HEAD))
    }
}
