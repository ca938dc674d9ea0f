//! The handlers, each beside its description.

mod analysis;
mod documentation;
mod events;
mod frontend;
mod games;
mod play;
mod probes;

use actix_web::http::Method;
pub use documentation::openapi_json;

use super::{code::Code, endpoint::Endpoint, problem::Problem};

/// The one list that gives both the server and the spec. Paths are tried in this order, so the
/// busiest come first.
pub fn endpoints() -> Vec<Endpoint> {
    use Method as M;
    let mut endpoints = vec![
        Endpoint::new(M::POST, "/v1/games", games::create).doc(games::create_doc),
        Endpoint::new(M::POST, "/v1/games/{id}/moves", play::make_move).doc(play::move_doc),
        Endpoint::new(M::GET, "/v1/games/{id}", games::read).doc(games::read_doc),
        Endpoint::new(M::DELETE, "/v1/games/{id}", games::delete).doc(games::delete_doc),
        Endpoint::new(M::POST, "/v1/games/{id}/undo", play::undo).doc(play::undo_doc),
        Endpoint::new(M::POST, "/v1/games/{id}/resign", play::resign).doc(play::resign_doc),
        Endpoint::new(M::POST, "/v1/games/{id}/restart", play::restart).doc(play::restart_doc),
        Endpoint::new(M::POST, "/v1/games/{id}/join", games::join).doc(games::join_doc),
        Endpoint::new(M::GET, "/v1/games/{id}/analysis", analysis::hints).doc(analysis::hints_doc),
        Endpoint::new(M::GET, "/v1/games/{id}/events", events::watch)
            .doc(events::doc)
            .without_head(),
        Endpoint::new(M::POST, "/v1/analysis", analysis::judge).doc(analysis::judge_doc),
        Endpoint::new(M::GET, "/healthz", probes::health).doc(probes::health_doc).unlimited(),
        Endpoint::new(M::GET, "/readyz", probes::readiness).doc(probes::readiness_doc).unlimited(),
        Endpoint::new(M::GET, "/metrics", probes::metrics).doc(probes::metrics_doc).unlimited(),
        Endpoint::new(M::GET, "/openapi.json", documentation::spec).doc(documentation::spec_doc),
        Endpoint::new(M::GET, "/docs", documentation::page).doc(documentation::page_doc),
        Endpoint::new(M::GET, "/docs/", documentation::page),
        Endpoint::new(M::GET, "/docs/{file}", documentation::file),
    ];
    endpoints.extend(frontend::endpoints());
    endpoints
}

pub fn no_such_route() -> Problem {
    Problem::new(
        Code::NotFound,
        "There is no such route. Games are under /v1/games, and /docs lists every route.",
    )
}
