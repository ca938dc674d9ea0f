use std::sync::Arc;

use actix_web::{HttpRequest, http::header::IF_MATCH, web::Payload};

use super::{
    State,
    body::{self, FromBody},
    forwarded::client_address,
    headers::{Tags, bearer_token},
    problem::Problem,
};
use crate::{
    client::Client,
    game::GameId,
    service::{self, Caller},
};

/// All that a handler gets. It reads each part when it chooses, and so decides which fault of
/// several is reported.
pub struct Request {
    pub state: Arc<State>,
    pub http: HttpRequest,
    pub client: Client,
    payload: Payload,
}

impl Request {
    pub fn new(state: Arc<State>, http: HttpRequest, payload: Payload) -> Self {
        let client = client_address(&http, &state.trusted_proxies).into();
        Self { state, http, client, payload }
    }

    pub async fn body<T: FromBody>(&mut self) -> Result<T, Problem> {
        body::read(&self.http, &mut self.payload).await
    }

    pub fn game_id(&self) -> Result<GameId, Problem> {
        game_id(&self.http).ok_or_else(|| service::Error::NotFound.into())
    }

    pub fn caller(&self) -> Result<Caller, Problem> {
        let versions = match Tags::read(self.http.headers(), &IF_MATCH)? {
            Some(Tags::Versions(versions)) => Some(versions),
            Some(Tags::Any) | None => None,
        };
        Ok(Caller { client: self.client, token: bearer_token(self.http.headers()), versions })
    }
}

pub fn game_id(request: &HttpRequest) -> Option<GameId> {
    GameId::parse(request.match_info().get("id")?)
}
