//! The handlers, a file for each resource. A handler's doc comment goes into the spec.
//!
//! A new route is a handler, a line in [`all`], and its name in `documentation::Operations`.

mod analysis;
mod documentation;
mod events;
mod frontend;
mod games;
mod offers;
mod play;
mod presence;
mod probes;
mod rounds;

use actix_web::{
    HttpResponse, Route, guard,
    web::{self, delete, post},
};
pub use documentation::openapi_json;
pub use probes::PROBES;

use super::problem::Problem;

/// Each path with its routes. The router tries the paths in this order.
pub fn all() -> Vec<(&'static str, Vec<Route>)> {
    let get_or_head = || guard::Any(guard::Get()).or(guard::Head());
    let get = || web::route().guard(get_or_head());
    let mut paths = vec![
        ("/v1/games", vec![post().to(games::create)]),
        ("/v1/games/{id}/moves", vec![post().to(play::make_move)]),
        ("/v1/games/{id}", vec![get().to(games::read), delete().to(games::delete)]),
        ("/v1/games/{id}/presence", vec![get().to(presence::read), post().to(presence::announce)]),
        ("/v1/games/{id}/undo", vec![post().to(play::undo)]),
        ("/v1/games/{id}/resign", vec![post().to(play::resign)]),
        (
            "/v1/games/{id}/restart",
            vec![post().to(play::restart), delete().to(play::cancel_restart)],
        ),
        (
            "/v1/games/{id}/draw",
            vec![post().to(offers::offer_draw), delete().to(offers::cancel_draw)],
        ),
        (
            "/v1/games/{id}/takeback",
            vec![post().to(offers::request_takeback), delete().to(offers::cancel_takeback)],
        ),
        ("/v1/games/{id}/join", vec![post().to(games::join)]),
        ("/v1/games/{id}/leave", vec![post().to(play::leave)]),
        ("/v1/games/{id}/analysis", vec![get().to(analysis::hints)]),
        ("/v1/games/{id}/rounds", vec![get().to(rounds::list)]),
        ("/v1/games/{id}/review", vec![get().to(rounds::review)]),
        ("/v1/games/{id}/events", vec![web::get().to(events::watch)]),
        ("/v1/analysis", vec![post().to(analysis::judge)]),
        ("/healthz", vec![get().to(probes::health)]),
        ("/readyz", vec![get().to(probes::readiness)]),
        ("/health", vec![get().to(probes::health)]),
        ("/ready", vec![get().to(probes::readiness)]),
        ("/metrics", vec![get().to(probes::metrics)]),
        ("/openapi.json", vec![get().to(documentation::spec)]),
        ("/docs", vec![get().to(documentation::page)]),
        ("/docs/{file}", vec![get().to(documentation::file)]),
        ("/", vec![get().to(frontend::page)]),
    ];
    paths.extend(frontend::files().map(|(path, file)| (path, vec![file.guard(get_or_head())])));
    paths.push((
        "/{unmatched}*",
        vec![web::to(async || HttpResponse::from_error(Problem::no_route()))],
    ));
    paths
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use crate::config::BasePath;

    /// `tests/server/routes.rs` checks each path's methods, over HTTP.
    #[test]
    fn the_spec_has_every_path_that_is_not_a_file_and_no_other() {
        let spec: Value = super::openapi_json(&BasePath::default()).parse().unwrap();
        let described = spec["paths"].as_object().unwrap().keys().map(String::as_str);
        let is_file = |path: &str| {
            [".js", ".css", ".svg", "{file}", "*"].iter().any(|end| path.ends_with(end))
        };
        let served = super::all().into_iter().map(|(path, _)| path).filter(|path| !is_file(path));
        assert_eq!(served.collect::<BTreeSet<_>>(), described.collect());
    }
}
