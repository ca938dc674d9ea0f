//! What tools need of every operation in the spec. The tools themselves run in `tests/node`.

use crate::support::*;

/// Each operation, with its method and its path.
fn operations() -> Vec<(String, String, Value)> {
    let spec: Value = SPEC.parse().unwrap();
    let mut operations = Vec::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            operations.push((method.to_uppercase(), path.clone(), operation.clone()));
        }
    }
    operations
}

fn parameters(operation: &Value) -> &[Value] {
    operation["parameters"].as_array().unwrap()
}

/// What a request gets from a game that is always the same, in its second round.
fn outcome(client: &Client, method: &str, pattern: &str, body: &str) -> (u16, String) {
    let game = client.create(&json!({"seed": 1}));
    game.ask("resign").ok();
    game.ask("restart").ok();
    game.play(0).ok();
    let mut answer = client.send(method, &pattern.replace("{id}", game.id()), body);
    if let Some(fields) = answer.json.as_object_mut() {
        let varies = ["id", "seed", "created_at", "updated_at", "expires_at", "request_id", "game"];
        fields.retain(|name, _| !varies.contains(&name.as_str()));
    }
    (answer.status, answer.json.to_string())
}

#[test]
fn sending_any_default_of_the_spec_is_the_same_as_sending_nothing() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    let spec: Value = SPEC.parse().unwrap();
    let mut tried = 0;
    for (method, path, operation) in operations() {
        let mut check = |what: &Value, client: &Client, query: &str, body: &str| {
            let sent = outcome(client, &method, &format!("{path}{query}"), body);
            assert_eq!(sent, outcome(&server, &method, &path, ""), "{method} {path}: {what}");
            tried += 1;
        };
        for parameter in parameters(&operation) {
            let Some(default) = parameter["schema"].get("default") else { continue };
            let name = parameter["name"].as_str().unwrap();
            match parameter["in"].as_str() {
                Some("header") => {
                    check(parameter, &server.with(name, default.as_str().unwrap()), "", "");
                }
                _ => check(parameter, &server, &format!("?{name}={default}"), ""),
            }
        }
        let body = &operation["requestBody"]["content"]["application/json"]["schema"]["$ref"];
        let schema = body.as_str().and_then(|reference| spec.pointer(&reference[1..]));
        if let Some(default) = schema.and_then(|schema| schema.get("default")) {
            check(body, &server, "", &default.to_string());
        }
    }
    assert_eq!(tried, SPEC.matches(r#""default":"#).count(), "a default was not tried");
}

/// `LangChain` takes no union, and Postman sends a placeholder where a query has no default.
#[test]
fn each_parameter_has_one_plain_type_and_each_in_a_query_has_a_default() {
    for (method, path, operation) in operations() {
        for parameter in parameters(&operation) {
            let schema = &parameter["schema"];
            assert!(schema["type"].is_string(), "{method} {path}: {parameter}");
            let lacks_default = parameter["in"] == "query" && schema["default"].is_null();
            assert!(!lacks_default, "{method} {path}: {parameter}");
        }
    }
}

#[test]
fn every_description_fits_gpt_actions() {
    let spec: Value = SPEC.parse().unwrap();
    let fits = |text: &Value, limit: usize| {
        let length = text.as_str().unwrap().chars().count();
        assert!(length <= limit, "{length} characters, where {limit} fit: {text}");
    };
    for (_, _, operation) in operations() {
        fits(&operation["summary"], 300);
        fits(&operation["description"], 300);
        for parameter in parameters(&operation) {
            fits(&parameter["description"], 700);
        }
    }
    let schemas = spec["components"]["schemas"].as_object().unwrap().values();
    let fields = schemas.filter_map(|schema| schema["properties"].as_object()).flatten();
    fields.filter_map(|(_, field)| field.get("description")).for_each(|text| fits(text, 700));
}

#[test]
fn no_operation_demands_a_token_and_none_that_reads_mentions_one() {
    let spec: Value = SPEC.parse().unwrap();
    assert_eq!(spec["security"], json!([{}, {"seatToken": []}]));
    for (method, path, operation) in operations() {
        let changes_a_game = method != "GET" && path.starts_with("/v1/games");
        let own_security = if changes_a_game { Value::Null } else { json!([]) };
        assert_eq!(operation["security"], own_security, "{method} {path}");
    }
}
