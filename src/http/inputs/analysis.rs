use utoipa::ToSchema;

use crate::{
    engine::{self, Seed},
    http::{
        body::{Board, Fields, FromBody},
        code::Code,
        problem::Problem,
        wire::{Difficulty, Mark},
    },
    rules::{self, Position, Shape},
};

/// A board to judge. It is 3×3 unless `rows` or `cols` says otherwise.
#[derive(ToSchema)]
pub struct AnalysisRequest {
    #[schema(required, nullable = false)]
    board: Option<Board>,
    /// The mark that opened. Defaults to `X`, unless only O's opening explains the board (or
    /// `previous`, where that is given). A game that O opened should always send it.
    #[schema(nullable = false)]
    first: Option<Mark>,
    /// The board before the last move. `board` must then be this plus exactly one legal move.
    #[schema(nullable = false)]
    previous: Option<Board>,
    /// The strength of `suggested_move`. Defaults to `expert`.
    #[schema(nullable = false)]
    difficulty: Option<Difficulty>,
    /// Makes `suggested_move` repeatable. Defaults to a random one.
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    seed: Option<u32>,
    /// As when a game is created.
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    rows: Option<i64>,
    /// As when a game is created.
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    cols: Option<i64>,
    /// As when a game is created.
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    win_length: Option<i64>,
}

impl FromBody for AnalysisRequest {
    fn from_body(fields: &mut Fields<'_>) -> Result<Self, Problem> {
        Ok(Self {
            board: fields.board("board")?,
            first: fields.choice("first")?,
            previous: fields.board("previous")?,
            difficulty: fields.choice("difficulty")?,
            seed: fields.seed()?,
            rows: fields.whole_number("rows")?,
            cols: fields.whole_number("cols")?,
            win_length: fields.whole_number("win_length")?,
        })
    }
}

impl AnalysisRequest {
    pub fn difficulty(&self) -> engine::Difficulty {
        self.difficulty.map(Into::into).unwrap_or_default()
    }

    pub fn seed(&self) -> Seed {
        Seed { game: self.seed.unwrap_or_else(rand::random), round: 1 }
    }

    pub fn position(&self) -> Result<Position, Problem> {
        let first = self.first.map(rules::Mark::from);
        self.position_opened_by(first).map_err(|problem| {
            if first != Some(rules::Mark::O)
                && self.position_opened_by(Some(rules::Mark::O)).is_ok()
            {
                problem.with_advice(r#"If O opened this game, send "first": "O"."#)
            } else {
                problem
            }
        })
    }

    fn position_opened_by(&self, first: Option<rules::Mark>) -> Result<Position, Problem> {
        let shape = Shape::with_defaults(self.rows, self.cols, self.win_length)?;
        let missing =
            || Problem::invalid("board", r#"`board` is required, as in {"board":"XO..X...."}."#);
        let board = self.board.as_ref().ok_or_else(missing)?.fit(shape)?;
        let validate = |field: &str, cells: &[Option<rules::Mark>]| {
            match first {
                Some(first) => Position::from_board(shape, cells, first),
                None => Position::from_board_with_any_opener(shape, cells),
            }
            .map_err(|why| {
                Problem::new(
                    Code::ImpossibleBoard,
                    format!("No legal game reaches `{field}`: {why}."),
                )
                .at(field)
            })
        };
        let Some(previous) = &self.previous else { return validate("board", &board) };
        validate("previous", &previous.fit(shape)?)?.advance_to(&board).map_err(|why| {
            let detail = format!("`board` is not `previous` plus one legal move: {why}.");
            Problem::new(Code::IllegalChange, detail).at("board")
        })
    }
}
