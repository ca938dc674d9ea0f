//! The computer's view of a stored game, or of a board that the client keeps.

use actix_web::{HttpRequest, HttpResponse, web::Data};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    client::Client,
    engine::{AnalysisQuestion, Seed},
    game::{GameId, RequestedCell, SetupError, TurnOrder},
    http::{
        board::{Board, read_setup},
        body::Body,
        code::Code,
        fields::from_query,
        json,
        lenient::{Lenient, Within},
        openapi::examples,
        problem::Problem,
        views::{AnalysisView, Difficulty, Mark},
    },
    rules::{BoardError, Position},
    service::Service,
};

/// A position to judge: `board`, `moves`, or both. It is 3×3 unless its rows, `rows` or `cols` say
/// otherwise.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalysisRequest {
    #[schema(value_type = Board, required = false)]
    board: Lenient<Board>,
    /// The mark that opened. Defaults to `X`, unless only O's opening explains the board (or
    /// `previous`, where that is given). A game that O opened should always send it.
    #[schema(value_type = Mark, required = false)]
    first: Lenient<Mark>,
    /// The board before the last move. `board` must then be this plus exactly one legal move.
    #[schema(value_type = Board, required = false)]
    previous: Lenient<Board>,
    /// The strength of `suggested_move`. Defaults to `expert`.
    #[schema(value_type = Difficulty, required = false)]
    difficulty: Lenient<Difficulty>,
    /// Makes `suggested_move` repeatable. Defaults to a random one.
    #[schema(value_type = u32, required = false, format = Int64, maximum = 4_294_967_295_u32)]
    seed: Lenient<Within<0>>,
    /// As when a game is created.
    #[schema(value_type = i32, required = false, minimum = 3, maximum = 15)]
    rows: Lenient<i64>,
    /// As when a game is created.
    #[schema(value_type = i32, required = false, minimum = 3, maximum = 15)]
    cols: Lenient<i64>,
    /// As when a game is created.
    #[schema(value_type = i32, required = false, minimum = 3, maximum = 15)]
    win_length: Lenient<i64>,
    /// As when a game is created.
    #[schema(value_type = bool, required = false)]
    exact: Lenient<bool>,
    /// Cells that are played in turn on `board`, or on an empty one, as when a game is created.
    #[schema(value_type = Vec<u16>, required = false, max_items = 225)]
    moves: Lenient<Vec<RequestedCell>>,
    /// The mark to move on `board`, in place of `first`. The board may then have any numbers of marks.
    #[schema(value_type = Mark, required = false)]
    turn: Lenient<Mark>,
    /// How many of the best `evaluations` to send. Defaults to all.
    #[schema(value_type = u32, required = false, minimum = 1)]
    limit: Lenient<Within<1>>,
    /// Adds `estimate`, `line`, `threats` and `threat_lines`.
    #[schema(value_type = bool, required = false)]
    explain: Lenient<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct HintsQuery {
    /// How many of the best `evaluations` to send. No board has more than 225.
    #[param(value_type = u32, required = false, minimum = 1, default = 225)]
    limit: Lenient<Within<1>>,
    /// Adds `estimate`, `line`, `threats` and `threat_lines`.
    #[param(value_type = bool, required = false, default = false)]
    explain: Lenient<bool>,
}

impl AnalysisRequest {
    fn position(self) -> Result<Position, Problem> {
        let board: Option<Board> = self.board.get();
        let previous: Option<Board> = self.previous.get();
        let moves: Option<Vec<RequestedCell>> = self.moves.get();
        let has_moves = moves.is_some();
        let sizes = [self.rows, self.cols, self.win_length];
        let setup = read_setup(sizes, self.exact, board.as_ref(), moves)?;
        if board.is_none() && (!has_moves || previous.is_some()) {
            return Err(Problem::invalid("board", r#"is required, as in {"board":"XO..X...."}"#));
        }
        let shape = setup.rules.shape();
        let previous = previous.map(|board| board.cells("previous", shape)).transpose()?;
        let order = match (self.first.get(), self.turn.get()) {
            (first, None) => TurnOrder::OpenedBy(first),
            (None, Some(turn)) => TurnOrder::ToMove(turn),
            _ => return Err(Problem::invalid("turn", "cannot be sent with `first`")),
        };
        let judge = |order: TurnOrder| setup.position(order, previous.as_deref());
        judge(order).map_err(|fault| {
            let is_uneven = matches!(fault, SetupError::Board(BoardError::TooMany { .. }));
            let fits_o = matches!(order, TurnOrder::OpenedBy(_))
                && judge(TurnOrder::OpenedBy(Some(Mark::O.into()))).is_ok();
            Problem::from(fault)
                .with_advice(fits_o.then_some(r#"If O opened this game, send "first": "O"."#))
                .with_advice(is_uneven.then_some("For a puzzle or a handicap, send `turn`."))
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
        ("Moves" = (value = json!({"rows": 15, "moves": [112, 113, 97], "limit": 3}))),
        ("Rows" = (value = json!({"board": [["X", null, null], [null, "O", null], [null, null, null]]}))),
    )),
    responses((
        status = 200, description = "The analysis.", body = AnalysisView,
        example = json!(examples::judged()),
    )),
    extensions(("x-errors" = json!([Code::ImpossibleBoard, Code::IllegalChange, Code::CellOutOfRange, Code::EngineBusy]))),
)]
pub async fn judge(
    Body(request): Body<AnalysisRequest>,
    client: Client,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let difficulty = request.difficulty.get().unwrap_or_default();
    let seed = Seed { game: request.seed.get().unwrap_or_else(rand::random), round: 1 };
    let limit = request.limit.get();
    let explain = request.explain.get().unwrap_or_default();
    let position = request.position()?;
    let question = AnalysisQuestion::of_board(position, difficulty, seed, explain);
    let analysis = service.analyse(client, question).await?;
    let view = AnalysisView::of_board(&position, analysis.as_ref(), explain).limited_to(limit);
    Ok(json::uncached(&view))
}

/// Get hints for the side to move
///
/// The `expert`'s view. The same game always gets the same hints. It needs no token, and changes nothing.
#[utoipa::path(
    get, path = "/v1/games/{id}/analysis", tag = "Analysis", operation_id = "getHints",
    params(GameId, HintsQuery),
    responses((
        status = 200, description = "The analysis.", body = AnalysisView,
        example = json!(examples::hints()),
    )),
    extensions(("x-errors" = json!([Code::EngineBusy]))),
)]
pub async fn hints(
    request: HttpRequest,
    id: GameId,
    client: Client,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let HintsQuery { limit, explain } = from_query(request.query_string())?;
    let explain = explain.get().unwrap_or_default();
    let game = service.read(id).await?;
    let hints = service.hints(client, &game, explain).await?;
    let view = AnalysisView::of_game(&game, hints.as_ref(), explain).limited_to(limit.get());
    Ok(json::uncached(&view))
}
