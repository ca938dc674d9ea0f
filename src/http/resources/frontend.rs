//! The example frontend, embedded from `examples/web`.

use actix_web::{
    HttpResponse,
    http::{
        Method,
        header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS},
    },
};

use crate::http::{doc::Doc, endpoint::Endpoint};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("../../../examples/web/", $name)))),*]
    };
}

pub fn endpoints() -> impl Iterator<Item = Endpoint> {
    let files = embedded![
        "index.html",
        "style.css",
        "icon.svg",
        "api.js",
        "app.js",
        "board.js",
        "config.js",
        "dom.js",
        "live.js",
        "seats.js",
        "session.js",
        "setup.js",
        "view.js",
        "words.js",
    ];
    files.into_iter().map(|(path, text)| match path.rsplit_once('.') {
        Some((_, "html")) => file("/", "text/html", text).doc(doc),
        Some((_, "css")) => file(path, "text/css", text),
        Some((_, "svg")) => file(path, "image/svg+xml", text),
        _ => file(path, "text/javascript", text),
    })
}

fn file(path: &'static str, content_type: &'static str, text: &'static str) -> Endpoint {
    Endpoint::new(Method::GET, path, async move |_| {
        Ok(HttpResponse::Ok()
            .content_type(format!("{content_type}; charset=utf-8"))
            .insert_header((CACHE_CONTROL, "no-cache"))
            .insert_header((CONTENT_SECURITY_POLICY, POLICY))
            .insert_header((REFERRER_POLICY, "no-referrer"))
            .insert_header((X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .body(text))
    })
}

fn doc() -> Doc {
    Doc::new("Server", "getFrontend", "Play in a browser")
        .about("An example frontend that uses this API and nothing else.")
        .answers_page()
}
