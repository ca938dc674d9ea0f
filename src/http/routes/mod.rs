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

use actix_web::{Route, web::to};
pub use documentation::openapi_json;
pub use probes::PROBES;

/// A handler, and the methods that it takes.
pub type Handler = (&'static [&'static str], Route);

const GET: &[&str] = &["GET", "HEAD"];
const POST: &[&str] = &["POST"];
const DELETE: &[&str] = &["DELETE"];

/// Each path with its methods. Paths are tried in this order, so the busiest come first.
pub fn all() -> Vec<(&'static str, Vec<Handler>)> {
    let mut paths = vec![
        ("/v1/games", vec![(POST, to(games::create))]),
        ("/v1/games/{id}/moves", vec![(POST, to(play::make_move))]),
        ("/v1/games/{id}", vec![(GET, to(games::read)), (DELETE, to(games::delete))]),
        ("/v1/games/{id}/undo", vec![(POST, to(play::undo))]),
        ("/v1/games/{id}/resign", vec![(POST, to(play::resign))]),
        (
            "/v1/games/{id}/restart",
            vec![(POST, to(play::restart)), (DELETE, to(play::cancel_restart))],
        ),
        ("/v1/games/{id}/join", vec![(POST, to(games::join))]),
        ("/v1/games/{id}/analysis", vec![(GET, to(analysis::hints))]),
        ("/v1/games/{id}/review", vec![(GET, to(analysis::review))]),
        ("/v1/games/{id}/events", vec![(&["GET"], to(events::watch))]),
        ("/v1/analysis", vec![(POST, to(analysis::judge))]),
        ("/healthz", vec![(GET, to(probes::health))]),
        ("/readyz", vec![(GET, to(probes::readiness))]),
        ("/metrics", vec![(GET, to(probes::metrics))]),
        ("/openapi.json", vec![(GET, to(documentation::spec))]),
        ("/docs", vec![(GET, to(documentation::page))]),
        ("/docs/{file}", vec![(GET, to(documentation::file))]),
        ("/", vec![(GET, to(frontend::page))]),
    ];
    paths.extend(frontend::files().map(|(path, file)| (path, vec![(GET, file)])));
    paths.push(("/{unmatched}*", Vec::new()));
    paths
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::Value;

    use crate::config::BasePath;

    #[test]
    fn the_spec_has_every_route_that_is_not_a_file_and_no_other() {
        let spec: Value = super::openapi_json(&BasePath::default()).parse().unwrap();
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
