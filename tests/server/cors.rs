use crate::support::*;

const ORIGIN: &str = "https://play.example";
const ALLOW_ORIGIN: &str = "Access-Control-Allow-Origin";

fn preflight(client: &Client, path: &str) -> Answer {
    client
        .with("Access-Control-Request-Method", "POST")
        .with("Access-Control-Request-Headers", "content-type, if-match, authorization")
        .send("OPTIONS", path, "")
}

#[test]
fn a_preflight_allows_the_method_and_the_headers_but_no_credentials() {
    let server = Server::start(&[]);
    let answer = preflight(&server.with("Origin", ORIGIN), "/v1/games/any/moves");
    assert_eq!((answer.status, answer.header(ALLOW_ORIGIN)), (200, "*"));
    assert!(answer.header("Access-Control-Allow-Methods").contains("POST"));
    assert_eq!(
        answer.header("Access-Control-Allow-Headers"),
        "content-type, if-match, authorization"
    );
    assert_eq!(answer.header("Access-Control-Allow-Credentials"), "");
}

#[test]
fn no_error_looks_like_a_cors_failure() {
    let server = Server::start(&["--max-games", "1", "--rate-limit", "2"]);
    let browser = server.with("Origin", ORIGIN);
    let (host, guest) = browser.online();
    let mut answers = vec![
        host.send("moves", "{"),
        host.unseated(&browser).play(0),
        browser.get("/nowhere"),
        browser.send("PUT", "/v1/games", ""),
        guest.play(0),
        host.with("If-Match", "9").play(0),
        host.send("moves", " ".repeat(17_000)),
        host.play(9),
        browser.send("POST", "/v1/games", ""),
    ];
    answers.extend((0..1000).map(|_| host.get()).find(|answer| answer.status != 200));
    let statuses: Vec<_> = answers.iter().map(|answer| answer.status).collect();
    assert_eq!(statuses, [400, 401, 404, 405, 409, 412, 413, 422, 503, 429]);
    for answer in answers {
        assert_eq!(answer.header(ALLOW_ORIGIN), "*");
        let mut exposed: Vec<_> =
            answer.header("Access-Control-Expose-Headers").split(", ").collect();
        exposed.sort_unstable();
        assert_eq!(
            exposed,
            [
                "allow",
                "date",
                "etag",
                "location",
                "retry-after",
                "www-authenticate",
                "x-request-id"
            ]
        );
    }
}

#[test]
fn a_list_allows_its_origins_however_they_were_typed_and_no_others() {
    let server =
        Server::start(&["--cors-origin", "https://Play.example:443/, http://localhost:5173"]);
    for origin in [ORIGIN, "http://localhost:5173"] {
        assert_eq!(server.with("Origin", origin).get("/healthz").header(ALLOW_ORIGIN), origin);
        assert_eq!(preflight(&server.with("Origin", origin), "/v1/games").status, 200);
    }
    let stranger = server.with("Origin", "https://other.example");
    assert_eq!(stranger.get("/healthz").header(ALLOW_ORIGIN), "");
    preflight(&stranger, "/v1/games").refused_saying("bad_request", "--cors-origin");
    preflight(&server, "/v1/games").refused_saying("bad_request", "Origin");
}

#[test]
fn a_wildcard_allows_the_subdomains_and_nothing_that_only_looks_like_one() {
    let server =
        Server::start(&["--cors-origin", "https://*.Example.com:443/,http://*.localhost:5173"]);
    for origin in ["https://pr-7.example.com", "https://a.b.example.com", "http://a.localhost:5173"]
    {
        let browser = server.with("Origin", origin);
        let answer = browser.get("/healthz");
        assert_eq!(answer.header(ALLOW_ORIGIN), origin);
        assert!(answer.header("Vary").contains("Origin"));
        assert_eq!(preflight(&browser, "/v1/games").status, 200);
    }
    for origin in [
        "https://notexample.com",
        "https://a.example.com.other.org",
        "https://example.com",
        "https://.example.com",
        "http://a.example.com",
        "https://a.example.com:8443",
        "https://other.org/.example.com",
        "https://other.org#.example.com",
        "http://a.localhost",
        "null",
    ] {
        let browser = server.with("Origin", origin);
        assert_eq!(browser.get("/healthz").header(ALLOW_ORIGIN), "", "{origin}");
        preflight(&browser, "/v1/games").refused("bad_request");
    }
}

#[test]
fn a_star_in_a_list_allows_every_origin() {
    let server = Server::start(&["--cors-origin", "https://a.example,*,https://b.example"]);
    assert_eq!(server.with("Origin", ORIGIN).get("/healthz").header(ALLOW_ORIGIN), "*");
}
