//! The handlers, a file for each resource. A handler's doc comment goes into the spec.
//!
//! A new route is a handler, a line in [`all`], and its name in `documentation::Operations`.

mod analysis;
mod documentation;
mod events;
mod frontend;
mod games;
mod play;
mod probes;

use actix_web::{
    Route, guard,
    web::{self, delete, post},
};
pub use documentation::openapi_json;
pub use probes::PROBES;

/// Each path with its methods. Paths are tried in this order, so the busiest come first.
pub fn all() -> Vec<(&'static str, Vec<Route>)> {
    let mut paths = vec![
        ("/v1/games", vec![post().to(games::create)]),
        ("/v1/games/{id}/moves", vec![post().to(play::make_move)]),
        ("/v1/games/{id}", vec![get_or_head().to(games::read), delete().to(games::delete)]),
        ("/v1/games/{id}/undo", vec![post().to(play::undo)]),
        ("/v1/games/{id}/resign", vec![post().to(play::resign)]),
        (
            "/v1/games/{id}/restart",
            vec![post().to(play::restart), delete().to(play::cancel_restart)],
        ),
        ("/v1/games/{id}/join", vec![post().to(games::join)]),
        ("/v1/games/{id}/analysis", vec![get_or_head().to(analysis::hints)]),
        ("/v1/games/{id}/review", vec![get_or_head().to(analysis::review)]),
        ("/v1/games/{id}/events", vec![web::get().to(events::watch)]),
        ("/v1/analysis", vec![post().to(analysis::judge)]),
        ("/healthz", vec![get_or_head().to(probes::health)]),
        ("/readyz", vec![get_or_head().to(probes::readiness)]),
        ("/metrics", vec![get_or_head().to(probes::metrics)]),
        ("/openapi.json", vec![get_or_head().to(documentation::spec)]),
        ("/docs", vec![get_or_head().to(documentation::page)]),
        ("/docs/{file}", vec![get_or_head().to(documentation::file)]),
        ("/", vec![get_or_head().to(frontend::page)]),
    ];
    paths.extend(frontend::files(get_or_head));
    paths.push(("/{unmatched}*", vec![web::to(documentation::no_such_route)]));
    paths
}

fn get_or_head() -> Route {
    web::route().guard(guard::Any(guard::Get()).or(guard::Head()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::Value;

    #[test]
    fn the_spec_has_every_route_that_is_not_a_file_and_no_other() {
        let spec: Value = serde_json::from_str(super::openapi_json()).unwrap();
        let described = spec["paths"].as_object().unwrap().iter();
        let described = described.map(|(path, item)| (&**path, item.as_object().unwrap().len()));
        let is_file = |path: &str| {
            [".js", ".css", ".svg", "{file}", "*"].iter().any(|end| path.ends_with(end))
        };
        let served = super::all().into_iter().filter(|(path, _)| !is_file(path));
        let served: BTreeMap<_, _> = served.map(|(path, routes)| (path, routes.len())).collect();
        assert_eq!(served, described.collect());
    }
}
