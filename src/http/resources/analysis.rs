use actix_web::{HttpResponse, http::header::CACHE_CONTROL};
use serde_json::json;

use crate::http::{
    code::Code,
    doc::{Doc, examples},
    endpoint::Answer,
    inputs::AnalysisRequest,
    request::Request,
    wire::AnalysisView,
};

pub async fn hints(request: &mut Request) -> Answer {
    let service = &request.state.service;
    let game = service.read(request.game_id()?).await?;
    let analysis = service.hints(request.client, &game).await?;
    let view = AnalysisView::of_game(&game, analysis);
    Ok(HttpResponse::Ok().insert_header((CACHE_CONTROL, "no-store")).json(view))
}

pub fn hints_doc() -> Doc {
    let game = examples::against_computer(&[0, 4]);
    Doc::new("Analysis", "getHints", "Get hints for the side to move")
        .about("The `expert`'s view, with the game's seed and round. It needs no token, and changes nothing.")
        .reads_game()
        .answers_json("The analysis.", &AnalysisView::of_game(&game, game.hints()))
        .refuses([Code::EngineBusy])
}

pub async fn judge(request: &mut Request) -> Answer {
    let body: AnalysisRequest = request.body().await?;
    let position = body.position()?;
    let analysis = request
        .state
        .service
        .analyse(request.client, position, body.difficulty(), body.seed())
        .await?;
    Ok(HttpResponse::Ok().json(AnalysisView::of_board(&position, analysis)))
}

pub fn judge_doc() -> Doc {
    let game = examples::against_computer(&[0, 2, 1, 3, 4, 6]);
    Doc::new("Analysis", "analyseBoard", "Judge a board that the client keeps")
        .about(
            "Stores nothing. To play a whole turn in one call, send the board after the person's move \
             with the one before it as `previous`, and go on from `after_suggested_move`.",
        )
        .body::<AnalysisRequest>([
            ("A string", json!({"board": "XXOOX.O..", "seed": 1})),
            ("A whole turn", json!({"previous": "X../.O./...", "board": "XX./.O./...", "first": "X"})),
            ("Rows", json!({"board": [["X", null, null], [null, "O", null], [null, null, null]]})),
        ])
        .answers_json("The analysis.", &AnalysisView::of_board(&game.round.position(), game.hints()))
        .refuses([Code::ImpossibleBoard, Code::IllegalChange, Code::EngineBusy])
}
