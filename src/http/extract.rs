//! What a handler can take from a request's path and headers.
//!
//! actix polls a handler's extractors together, and reports the first that fails. A fault in the
//! body is to come first, so a handler with a body takes these as a `Result`.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::IF_MATCH};

use super::{
    etag::Tags,
    headers::{bearer_token, client_address},
    problem::Problem,
};
use crate::{
    client::Client,
    game::GameId,
    service::{self, Caller},
};

impl FromRequest for GameId {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(game_id(request))
    }
}

impl FromRequest for Client {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(client_address(request).into()))
    }
}

impl FromRequest for Caller {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(caller(request))
    }
}

fn game_id(request: &HttpRequest) -> Result<GameId, Problem> {
    GameId::parse(request.match_info().query("id")).ok_or_else(|| service::Error::NotFound.into())
}

fn caller(request: &HttpRequest) -> Result<Caller, Problem> {
    let revisions = match Tags::read(request.headers(), &IF_MATCH)? {
        Some(Tags::Revisions(revisions)) => Some(revisions),
        Some(Tags::Any) | None => None,
    };
    Ok(Caller {
        id: game_id(request)?,
        client: client_address(request).into(),
        token: bearer_token(request.headers()),
        revisions,
    })
}
