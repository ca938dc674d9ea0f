use crate::support::*;

#[test]
fn the_review_names_the_losing_move_and_a_better_one() {
    let server = Server::start(&[]);
    let game = server.local();
    assert_eq!(game.get_at("/review").ok(), json!({"version": 1, "round": 1, "moves": []}));
    game.play_all(&[0, 1, 4, 8, 6, 3, 2]);
    let review = game.get_at("/review").ok();
    let moves = review["moves"].as_array().unwrap();
    let mistakes: Vec<_> = moves.iter().filter(|each| each["mistake"] == true).collect();
    assert_eq!((moves.len(), mistakes.len(), &review["version"]), (7, 1, &json!(8)));
    assert_has!(mistakes[0], {
        "mark": "O", "cell": 1, "row": 0, "col": 1, "outcome": "lose", "plies": 6,
        "best": {"cell": 4, "row": 1, "col": 1, "outcome": "draw", "plies": null},
    });
}

#[test]
fn the_review_of_a_large_board_finds_an_open_three_that_was_ignored() {
    let server = Server::start(&[]);
    let moves = [111, 97, 112, 0, 113, 14, 114, 110, 115];
    let game = server.create(&json!({"mode": "local", "rows": 15, "moves": moves}));
    let review = game.get_at("/review").ok();
    assert_has!(review["moves"][5], {"mark": "O", "outcome": "lose", "plies": 4});
    assert_has!(review["moves"][8], {"mark": "X", "outcome": "win", "mistake": false});
    let by_o = review["moves"].as_array().unwrap().iter().skip(1).step_by(2);
    assert_eq!(by_o.filter(|each| each["mistake"] == true).count(), 1, "{review}");
}

#[test]
fn limit_keeps_the_best_evaluations_and_the_suggestion_leads_them() {
    let server = Server::start(&[]);
    let mut options = json!({"rows": 15, "moves": [112, 113], "seed": 0});
    let game = server.create(&options);
    let all = game.hints().ok();
    assert_eq!(all["evaluations"][0]["cell"], all["suggested_move"]["cell"]);
    options["limit"] = json!(3);
    for limited in [game.get_at("/analysis?limit=3"), server.post("/v1/analysis", &options)] {
        assert_eq!(limited.ok()["evaluations"], json!(all["evaluations"].as_array().unwrap()[..3]));
    }
    assert_eq!(game.get_at("/analysis?limit=0").refused("invalid_request")["field"], "limit");
}

#[test]
fn an_explained_review_has_the_estimate_after_each_move_and_nothing_else_new() {
    let server = Server::start(&[]);
    let estimates = |options: Value| {
        let game = server.create(&options);
        let mut review = game.get_at("/review?explain=true").ok();
        let take = |each: &mut Value| each.as_object_mut()?.remove("estimate")?.as_f64();
        let estimates: Option<Vec<f64>> =
            review["moves"].as_array_mut().unwrap().iter_mut().map(take).collect();
        assert_eq!(review, game.get_at("/review").ok());
        estimates.unwrap()
    };
    assert_eq!(estimates(json!({"mode": "local", "moves": [0, 1, 8, 4]})), [0.5, 1.0, 0.5, 0.5]);
    let large = estimates(json!({"mode": "local", "rows": 15, "moves": [0, 112, 14]}));
    assert!(large[2] > 0.0 && large[2] < 0.3, "{large:?}");
}
