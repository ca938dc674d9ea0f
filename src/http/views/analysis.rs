use serde::Serialize;
use utoipa::ToSchema;

use super::{
    game::{Square, board, numbers, winning_lines},
    names::{Mark, Status},
};
use crate::{
    engine::{self, Analysis, Verdict},
    game::{self, Game, NumberedRound},
    rules::{Position, Shape},
};

/// A board, what the computer would play on it, and what every move leads to.
#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisView {
    /// The version of the game that was judged. Null for a board that the client sent.
    #[schema(required, format = Int64)]
    version: Option<u32>,
    /// The board's height.
    rows: u8,
    /// The board's width.
    cols: u8,
    /// How many marks in a row win.
    win_length: u8,
    /// True if a longer run does not win, and otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<bool>,
    #[serde(flatten)]
    state: BoardState,
    /// What the computer would play. Null unless `in_progress`.
    #[schema(required)]
    suggested_move: Option<Square>,
    /// The board after that move, so that one call can play a whole turn. Null unless `in_progress`.
    #[schema(required)]
    after_suggested_move: Option<BoardState>,
    /// Every legal move, or as many as `limit`, the best first. Equal ones are ordered by cell, and
    /// on a board of more than 16 cells by the engine's preference.
    evaluations: Vec<Evaluation>,
    /// With `explain`: X's expected share of the point. It is 1, 0.5 or 0 where the result is
    /// proved, and elsewhere only an opinion.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, minimum = 0, maximum = 1)]
    estimate: Option<f64>,
    /// With `explain`: the cells of best play, from the first of `evaluations` on. After a proved win
    /// or loss it runs to the winning mark, and otherwise for up to nine moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<Vec<u16>>,
    /// With `explain`: the cells where the side that is not to move would complete a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    threats: Option<Vec<u16>>,
    /// With `explain`: every four and open three of both sides, the fours first. They are read off
    /// the board, so they are listed whoever is winning. Empty unless `in_progress`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    threat_lines: Option<Vec<ThreatLine>>,
}

/// Marks in one line that win unless they are answered.
#[derive(Serialize, ToSchema)]
struct ThreatLine {
    mark: Mark,
    kind: ThreatKind,
    /// The cells of those marks, in rising order.
    stones: Vec<u16>,
    /// Where to block, in rising order. Any one of these cells stops an open three. For a four they
    /// are the cells that complete it, so a four with two cannot be stopped.
    answers: Vec<u16>,
}

/// A `four` is one mark short of a winning line. An `open_three` is one mark short of a four that can
/// be completed at either end. The names are the same for every `win_length`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ThreatKind {
    Four,
    OpenThree,
}

/// A board and how the game stands on it.
#[derive(Serialize, ToSchema)]
struct BoardState {
    /// Row by row, with null for a free cell.
    board: Vec<Option<Mark>>,
    status: Status,
    /// The side to move. Null unless `in_progress`.
    #[schema(required)]
    turn: Option<Mark>,
    /// Null unless the game has been won.
    #[schema(required)]
    winner: Option<Mark>,
    /// Every completed line, each as its whole run of cells in rising order.
    winning_lines: Vec<Vec<u16>>,
}

/// What one move leads to.
#[derive(Serialize, ToSchema)]
struct Evaluation {
    #[serde(flatten)]
    square: Square,
    outcome: Outcome,
    /// The moves to the win or loss, this one included, and otherwise null. On a board of more than
    /// 16 cells it is an upper bound.
    #[schema(required)]
    plies: Option<u8>,
}

/// The result for the side to move under best play. `unknown` means that the search has not proved
/// one: an outcome is never a guess.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Win,
    Unknown,
    Draw,
    Lose,
}

/// A round's moves so far, each beside the best one.
#[derive(Serialize, ToSchema)]
pub struct Review {
    /// The version of the game that was judged.
    #[schema(format = Int64)]
    version: u32,
    /// The round that was judged.
    #[schema(minimum = 1)]
    round: u32,
    moves: Vec<ReviewedMove>,
}

/// A move that was played, and what it led to.
#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    #[serde(flatten)]
    played: Evaluation,
    mark: Mark,
    best: Evaluation,
    /// Whether the outcome is worse than that of `best`. `draw` and `unknown` count as equal.
    mistake: bool,
    /// With `explain`: X's expected share of the point after this move, as in an analysis.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, minimum = 0, maximum = 1)]
    estimate: Option<f64>,
}

impl Review {
    pub fn new(
        version: u32,
        numbered: &NumberedRound,
        moves: &[engine::ReviewedMove],
        explain: bool,
    ) -> Self {
        let shape = numbered.round.shape();
        let view = |reviewed: &engine::ReviewedMove| ReviewedMove {
            played: Evaluation::new(shape, reviewed.played),
            mark: reviewed.mark.into(),
            best: Evaluation::new(shape, reviewed.best),
            mistake: reviewed.is_mistake(),
            estimate: explain.then_some(reviewed.estimate),
        };
        Self { version, round: numbered.number, moves: moves.iter().map(view).collect() }
    }
}

impl AnalysisView {
    pub fn of_board(position: &Position, analysis: Option<&Analysis>, explain: bool) -> Self {
        Self::new(position, position.into(), analysis, explain)
    }

    /// A game can be waiting or resigned, which its board does not show.
    pub fn of_game(game: &Game, analysis: Option<&Analysis>, explain: bool) -> Self {
        let (position, status) = game.position_and_status();
        Self { version: Some(game.version()), ..Self::new(&position, status, analysis, explain) }
    }

    pub fn limited_to(mut self, limit: Option<u32>) -> Self {
        if let Some(limit) = limit {
            self.evaluations.truncate(limit as usize);
        }
        self
    }

    /// There is an `analysis` exactly when someone is to move.
    fn new(
        position: &Position,
        status: game::Status,
        analysis: Option<&Analysis>,
        explain: bool,
    ) -> Self {
        let shape = position.shape();
        let mut view = Self {
            version: None,
            rows: shape.rows(),
            cols: shape.cols(),
            win_length: position.rules().win_length(),
            exact: position.rules().is_exact().then_some(true),
            state: BoardState::new(position, status),
            suggested_move: None,
            after_suggested_move: None,
            evaluations: Vec::new(),
            estimate: explain.then(|| engine::share_of_x(status.winner())),
            line: explain.then(Vec::new),
            threats: explain.then(Vec::new),
            threat_lines: explain.then(Vec::new),
        };
        let Some(analysis) = analysis else { return view };
        let after = position.play(analysis.suggestion).expect("the engine suggests a legal move");
        view.suggested_move = Some(Square::new(shape, analysis.suggestion));
        view.after_suggested_move = Some(BoardState::new(&after, (&after).into()));
        view.evaluations =
            analysis.evaluations.iter().map(|&each| Evaluation::new(shape, each)).collect();
        if explain {
            view.estimate = Some(analysis.estimate);
            view.line = Some(numbers(analysis.line.iter().copied()));
            view.threats = Some(numbers(position.threats()));
            view.threat_lines =
                Some(engine::threat_lines(position).into_iter().map(ThreatLine::from).collect());
        }
        view
    }
}

impl BoardState {
    fn new(position: &Position, status: game::Status) -> Self {
        Self {
            board: board(position),
            status: status.into(),
            turn: status.turn().map(Mark::from),
            winner: status.winner().map(Mark::from),
            winning_lines: winning_lines(position),
        }
    }
}

impl From<engine::ThreatLine> for ThreatLine {
    fn from(threat: engine::ThreatLine) -> Self {
        Self {
            mark: threat.mark.into(),
            kind: match threat.kind {
                engine::ThreatKind::Four => ThreatKind::Four,
                engine::ThreatKind::OpenThree => ThreatKind::OpenThree,
            },
            stones: numbers(threat.stones.iter()),
            answers: numbers(threat.answers.iter()),
        }
    }
}

impl Evaluation {
    fn new(shape: Shape, evaluation: engine::Evaluation) -> Self {
        let (outcome, plies) = match evaluation.verdict {
            Verdict::Win(plies) => (Outcome::Win, Some(plies)),
            Verdict::Unknown => (Outcome::Unknown, None),
            Verdict::Draw => (Outcome::Draw, None),
            Verdict::Lose(plies) => (Outcome::Lose, Some(plies)),
        };
        Self { square: Square::new(shape, evaluation.cell), outcome, plies }
    }
}
