use crate::support::*;

#[test]
fn names_come_with_the_create_and_the_join_and_are_never_logged() {
    let server = Server::spawn(command(&[]).env("RUST_LOG", "trace"));
    let name = "Zoë\u{a0}<b>李</b> \"👩‍👩‍👧\"";
    let host = server.create(&json!({"mode": "online", "name": format!(" {name} ")}));
    assert_has!(host.start, {"names": {"X": name, "O": null}});

    let guest = host.unseated(&server).with("Authorization", &format!("Bearer {}", "g".repeat(32)));
    for sent in ["Benedikt", "Someone else"] {
        let joined = guest.send("join", json!({"name": sent}).to_string()).ok();
        assert_has!(joined, {"names": {"X": name, "O": "Benedikt"}, "version": 2});
    }
    let text = host.with("Accept", "text/plain").with("X-Request-Id", "last").get().text;
    assert!(text.ends_with(&format!("Name X: {name}\nName O: Benedikt\n")), "{text}");
    let log = server.log_with("request_id=last");
    assert!(!log.contains("Zo") && !log.contains("Benedikt"), "{log}");
}

#[test]
fn a_guest_may_be_the_only_one_with_a_name() {
    let server = Server::start(&[]);
    let invited = server.create(&json!({"mode": "online", "name": ""})).unseated(&server);
    assert!(invited.start.get("names").is_none());
    assert_has!(invited.send("join", r#"{"name":"42"}"#).ok(), {"names": {"X": null, "O": "42"}});
}

#[test]
fn a_name_that_is_too_long_or_could_disturb_a_page_is_refused() {
    let server = Server::start(&[]);
    let invited = server.create(&json!({"mode": "online"})).unseated(&server);
    for name in [json!("a".repeat(41)), json!("a\nb"), json!("a\u{202e}b"), json!(["a"]), json!(7)]
    {
        let created = server.post("/v1/games", &json!({"mode": "online", "name": name}));
        for answer in [created, invited.send("join", json!({"name": name}).to_string())] {
            assert_eq!(answer.refused("invalid_request")["field"], "name");
        }
    }
    server.post("/v1/games", &json!({"name": "Ada"})).refused_saying("invalid_request", "computer");
}

#[test]
fn a_name_that_shows_nothing_is_no_name() {
    let server = Server::start(&[]);
    for name in
        ["\u{200b}", "\u{ad}", "\u{2800}", "\u{3164}", " \u{feff}\u{2060} \u{e0020}\u{115f}"]
    {
        let host = server.create(&json!({"mode": "online", "name": name}));
        let joined = host.unseated(&server).send("join", json!({"name": name}).to_string()).ok();
        assert!(joined.get("names").is_none(), "{name:?}");
    }
    let name = "\u{200b}a\u{ad}b";
    assert_eq!(server.create(&json!({"mode": "online", "name": name})).start["names"]["X"], name);
}

#[test]
fn a_name_loses_the_marks_that_a_chat_program_put_around_it() {
    let server = Server::start(&[]);
    let create = |name: &str| server.post("/v1/games", &json!({"mode": "online", "name": name}));
    for name in ["Ada", "ليلى", &"a".repeat(40)] {
        for (before, after) in [
            ("\u{2068}", "\u{2069}"),
            (" \u{2066} ", "\u{2069}\n"),
            ("\u{200e}\u{202a}", "\u{202c}\u{200e}"),
            ("\u{202b}", ""),
        ] {
            assert_eq!(create(&[before, name, after].concat()).ok()["names"]["X"], name);
        }
    }
    for name in ["\u{202e}adA\u{202c}", "\u{2068}Ada\u{2069} and \u{2068}Ben\u{2069}"] {
        create(name).refused_saying("invalid_request", "direction");
    }
}

#[test]
fn a_response_names_its_charset() {
    let server = Server::start(&[]);
    let named = |name| server.create(&json!({"mode": "online", "name": name}));
    assert_eq!(named("Zoë").get().header("Content-Type"), "application/json; charset=utf-8");
    assert_eq!(
        named("Zoë").play(0).header("Content-Type"),
        "application/problem+json; charset=utf-8"
    );
}
