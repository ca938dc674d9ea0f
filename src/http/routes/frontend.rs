//! The example frontend, embedded from `examples/web`.

use actix_web::{
    HttpRequest, HttpResponse, Route,
    http::header,
    web::{Data, to},
};

use crate::config::BasePath;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! embedded {
    ($($name:literal)*) => {
        [$((concat!("/", $name), include_str!(concat!("../../../examples/web/", $name)))),*]
    };
}

/// Play in a browser
///
/// An example frontend that uses this API and nothing else.
#[utoipa::path(
    get, path = "/", tag = "Server", operation_id = "getFrontend",
    responses((status = 200, description = "The page.", content((String = "text/html")))),
)]
pub async fn page(request: HttpRequest, base_path: Data<BasePath>) -> HttpResponse {
    // At the bare base path, the page's relative links would lead out of it.
    if !request.path().ends_with('/') {
        let location = (header::LOCATION, format!("{}/", base_path.as_str()));
        return HttpResponse::TemporaryRedirect().insert_header(location).finish();
    }
    file("text/html", include_str!("../../../examples/web/index.html"))
}

/// The page's other files, by path.
pub fn files() -> impl Iterator<Item = (&'static str, Route)> {
    let files = embedded! {
        "address.js" "advice.js" "api.js" "app.js" "attention.js" "banner.js" "board.css" "board.js"
        "buttons.js" "cells.js" "changes.js" "clock.js" "commands.js" "config.js" "controls.js"
        "dom.js" "editor.js" "game.css" "games.js" "gesture.js" "graph.js" "hints.js" "icon.svg"
        "list.js" "live.js" "memory.js" "moves.js" "needs.js" "notices.css" "offers.js"
        "overview.js" "pace.js" "page.js" "paste.js" "play.js" "position.js" "question.js"
        "retrier.js" "review.js" "scene.js" "scoreboard.js" "seats.js" "session.js" "setup.js"
        "share.js" "storage.js" "style.css" "threats.js" "trouble.js" "verdicts.js" "view.js"
        "words.js"
    };
    files.into_iter().map(|(path, text)| {
        let content_type = match path.rsplit_once('.') {
            Some((_, "css")) => "text/css",
            Some((_, "svg")) => "image/svg+xml",
            _ => "text/javascript",
        };
        (path, to(move || async move { file(content_type, text) }))
    })
}

fn file(content_type: &str, text: &'static str) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(format!("{content_type}; charset=utf-8"))
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::REFERRER_POLICY, "no-referrer"))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .body(text)
}
