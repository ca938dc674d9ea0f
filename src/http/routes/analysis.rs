//! The computer's view of a stored game, or of a board that the client keeps.

use actix_web::{
    HttpResponse,
    http::header::CACHE_CONTROL,
    web::{Data, Json},
};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    client::Client,
    engine::Seed,
    game::GameId,
    http::{
        board::{Board, Cells, board},
        body::Body,
        code::Code,
        lenient::{choice, unsigned, whole},
        openapi::examples,
        problem::Problem,
        views::{AnalysisView, Difficulty, Mark},
    },
    rules::{self, Position, Shape},
    service::Service,
};

/// A board to judge. It is 3×3 unless its rows, `rows` or `cols` say otherwise.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalysisRequest {
    #[serde(default, deserialize_with = "board")]
    #[schema(required, nullable = false)]
    board: Option<Board>,
    /// The mark that opened. Defaults to `X`, unless only O's opening explains the board (or
    /// `previous`, where that is given). A game that O opened should always send it.
    #[serde(default, deserialize_with = "choice")]
    #[schema(nullable = false)]
    first: Option<Mark>,
    /// The board before the last move. `board` must then be this plus exactly one legal move.
    #[serde(default, deserialize_with = "board")]
    #[schema(nullable = false)]
    previous: Option<Board>,
    /// The strength of `suggested_move`. Defaults to `expert`.
    #[serde(default, deserialize_with = "choice")]
    #[schema(nullable = false)]
    difficulty: Option<Difficulty>,
    /// Makes `suggested_move` repeatable. Defaults to a random one.
    #[serde(default, deserialize_with = "unsigned")]
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    seed: Option<u32>,
    /// As when a game is created.
    #[serde(default, deserialize_with = "whole")]
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    rows: Option<i64>,
    /// As when a game is created.
    #[serde(default, deserialize_with = "whole")]
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    cols: Option<i64>,
    /// As when a game is created.
    #[serde(default, deserialize_with = "whole")]
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    win_length: Option<i64>,
}

impl AnalysisRequest {
    fn position(&self) -> Result<Position, Problem> {
        let (shape, cells) =
            Board::with_shape(self.board.as_ref(), self.rows, self.cols, self.win_length)?;
        let missing = || Problem::invalid("board", r#"is required, as in {"board":"XO..X...."}"#);
        let cells = cells.ok_or_else(missing)?;
        let first = self.first.map(rules::Mark::from);
        self.validate(shape, &cells, first).map_err(|problem| {
            match self.validate(shape, &cells, Some(rules::Mark::O)) {
                Ok(_) => problem.with_advice(r#"If O opened this game, send "first": "O"."#),
                Err(_) => problem,
            }
        })
    }

    fn validate(
        &self,
        shape: Shape,
        cells: &Cells,
        first: Option<rules::Mark>,
    ) -> Result<Position, Problem> {
        let reach = |field: &str, cells: &Cells| {
            let position = match first {
                Some(first) => Position::from_board(shape, cells, first),
                None => Position::from_board_with_any_opener(shape, cells),
            };
            position.map_err(|why| {
                let detail = format!("No legal game reaches `{field}`: {why}.");
                Problem::new(Code::ImpossibleBoard, detail).at(field)
            })
        };
        let Some(previous) = &self.previous else { return reach("board", cells) };
        let (_, previous) =
            previous.fit("previous", Some(shape.rows().into()), Some(shape.cols().into()))?;
        reach("previous", &previous)?.advance_to(cells).map_err(|why| {
            let detail = format!("`board` is not `previous` plus one legal move: {why}.");
            Problem::new(Code::IllegalChange, detail).at("board")
        })
    }
}

/// Judge a board that the client keeps
///
/// Stores nothing. To play a whole turn in one call, send the board after the person's move with
/// the one before it as `previous`, and go on from `after_suggested_move`.
#[utoipa::path(
    post, path = "/v1/analysis", tag = "Analysis", operation_id = "analyseBoard",
    request_body(content = AnalysisRequest, examples(
        ("A string" = (value = json!({"board": "XXOOX.O..", "seed": 1}))),
        ("A whole turn" = (value = json!({"previous": "X../.O./...", "board": "XX./.O./...", "first": "X"}))),
        ("Rows" = (value = json!({"board": [["X", null, null], [null, "O", null], [null, null, null]]}))),
    )),
    responses((
        status = 200, description = "The analysis.", body = AnalysisView,
        example = json!(examples::judged()),
    )),
    extensions(("x-errors" = json!([Code::ImpossibleBoard, Code::IllegalChange, Code::EngineBusy]))),
)]
pub async fn judge(
    Body(request): Body<AnalysisRequest>,
    client: Client,
    service: Data<Service>,
) -> Result<Json<AnalysisView>, Problem> {
    let position = request.position()?;
    let difficulty = request.difficulty.map(Into::into).unwrap_or_default();
    let seed = Seed { game: request.seed.unwrap_or_else(rand::random), round: 1 };
    let analysis = service.analyse(client, position, difficulty, seed).await?;
    Ok(Json(AnalysisView::of_board(&position, analysis)))
}

/// Get hints for the side to move
///
/// The `expert`'s view, with the game's seed and round. It needs no token, and changes nothing.
#[utoipa::path(
    get, path = "/v1/games/{id}/analysis", tag = "Analysis", operation_id = "getHints",
    params(GameId),
    responses((
        status = 200, description = "The analysis.", body = AnalysisView,
        example = json!(examples::hints()),
    )),
    extensions(("x-errors" = json!([Code::EngineBusy]))),
)]
pub async fn hints(
    id: GameId,
    client: Client,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let game = service.read(id).await?;
    let view = AnalysisView::of_game(&game, service.hints(client, &game).await?);
    Ok(HttpResponse::Ok().insert_header((CACHE_CONTROL, "no-store")).json(view))
}
