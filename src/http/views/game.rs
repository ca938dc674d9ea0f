use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::names::{Difficulty, EndedBy, Mark, Mode, RoundResult, Status};
use crate::{
    game::{Game, GameId, Seats, Timestamp, Token},
    rules::{Cell, Position, Shape},
};

/// A game. Everyone who reads it gets the same document. A field that is not marked as required is left
/// out of a game that has no use for it.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView {
    /// A secret link: whoever has it can read the game and, unless it is online, play and delete it.
    id: Uuid,
    /// 1 at creation, and one more for each change.
    #[schema(minimum = 1, format = Int64)]
    version: u32,
    mode: Mode,
    /// Null unless `mode` is `computer`.
    #[schema(required)]
    difficulty: Option<Difficulty>,
    /// The person's mark. Null unless `mode` is `computer`.
    #[schema(required)]
    player: Option<Mark>,
    /// The mark that opens this round.
    first: Mark,
    /// The board's height.
    rows: u8,
    /// The board's width.
    cols: u8,
    /// How many marks in a row win. A longer run wins too, unless `exact`.
    win_length: u8,
    /// Row by row, with null for a free cell. Cells count from 0: `cell = row * cols + col`.
    board: Vec<Option<Mark>>,
    status: Status,
    /// The side to move. Null unless `in_progress`.
    #[schema(required)]
    turn: Option<Mark>,
    /// The free cells. Empty unless `in_progress`.
    legal_moves: Vec<u16>,
    /// This round's cells in the order played. They alternate from `first`.
    moves: Vec<u16>,
    /// The last of `moves`, if the computer made it. It made none of the given ones.
    #[schema(required)]
    computer_move: Option<Square>,
    /// Null until the round ends, and unless `mode` is `computer`.
    #[schema(required)]
    result: Option<RoundResult>,
    /// Null unless the round has been won.
    #[schema(required)]
    winner: Option<Mark>,
    /// Every completed line, each as its whole run of cells in rising order. The lines are sorted.
    winning_lines: Vec<Vec<u16>>,
    /// Null until the round ends.
    #[schema(required)]
    ended_by: Option<EndedBy>,
    /// 1 at creation, and one more for each restart.
    #[schema(minimum = 1)]
    round: u32,
    score: Score,
    /// Online only: the mark that wants another round, while the other has not agreed.
    #[schema(required)]
    restart_requested_by: Option<Mark>,
    /// When the game will be gone, unless it changes before then.
    #[schema(value_type = String, format = DateTime)]
    expires_at: jiff::Timestamp,
    /// The board that each round starts from, in the form of `board`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    start_board: Option<Vec<Option<Mark>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    names: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    clock: Option<Clock>,
    /// The first seat that was given up. There is then no further round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    left: Option<Mark>,
    /// True where only a run of exactly `win_length` wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<bool>,
    /// With `exact`: the runs that are too long to win, in the form of `winning_lines`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    overlines: Vec<Vec<u16>>,
    /// How many of `moves`, from the first on, came with the create. Left out where it is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, minimum = 1)]
    given_moves: Option<u8>,
    /// Online only: the mark that offers a draw, until the offer is answered or withdrawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    draw_offered_by: Option<Mark>,
    /// Online only: the mark that asks to take its last move back, until that is answered or withdrawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    takeback_requested_by: Option<Mark>,
}

/// The players' names, or null for one who gave none. Show them as text, never as markup.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct Names {
    #[schema(required)]
    x: Option<String>,
    #[schema(required)]
    o: Option<String>,
}

/// The limit on the time for each move. A deadline may be past while a move that came in time waits
/// for the computer.
#[derive(Debug, Serialize, ToSchema)]
struct Clock {
    move_seconds: u32,
    /// The time for a round's first move, if that is limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    first_move_seconds: Option<u32>,
    /// When the side to move loses. An outage of the server moves it. Null unless `in_progress`, and while a first move has no limit.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    deadline: Option<jiff::Timestamp>,
}

/// A cell, by its number and by its place.
#[derive(Debug, Serialize, ToSchema)]
pub struct Square {
    /// `row * cols + col`.
    cell: u8,
    /// From 0 at the top.
    row: u8,
    /// From 0 at the left.
    col: u8,
}

/// The finished rounds, this one included.
#[derive(Debug, Serialize, ToSchema)]
struct Score {
    /// Rounds won by X.
    #[serde(rename = "X")]
    x: u32,
    /// Rounds won by O.
    #[serde(rename = "O")]
    o: u32,
    /// Rounds drawn.
    draws: u32,
}

/// A game, with the seat that the request took.
#[derive(Serialize, ToSchema)]
pub struct SeatedGame {
    #[serde(flatten)]
    game: GameView,
    /// Null unless the game is online.
    #[schema(required)]
    seat: Option<Seat>,
}

/// One side of an online game.
#[derive(Serialize, ToSchema)]
struct Seat {
    mark: Mark,
    /// Send it as `Authorization: Bearer <token>` with every change. The server keeps only its hash.
    token: String,
}

impl GameView {
    pub fn new(id: GameId, game: &Game) -> Self {
        let round = game.round();
        let shape = round.shape();
        let (position, status) = game.position_and_status();
        let turn = status.turn();
        let ending = status.ending();
        let score = game.history().score().with(ending);
        let computer = game.mode().computer();
        let seats = game.mode().seats();
        let offers = seats.map(|seats| seats.offers).unwrap_or_default();

        Self {
            id: id.expose(),
            version: game.version(),
            mode: game.mode().kind().into(),
            difficulty: computer.map(|computer| computer.difficulty.into()),
            player: computer.map(|computer| computer.player.into()),
            first: round.first().into(),
            rows: shape.rows(),
            cols: shape.cols(),
            win_length: round.rules().win_length(),
            board: board(&position),
            status: status.into(),
            turn: turn.map(Mark::from),
            legal_moves: turn.map(|_| numbers(position.legal_moves())).unwrap_or_default(),
            moves: numbers(round.moves().iter().copied()),
            computer_move: game.computer_move().map(|cell| Square::new(shape, cell)),
            result: computer
                .zip(ending)
                .map(|(computer, ending)| ending.result_for(computer.player).into()),
            winner: status.winner().map(Mark::from),
            winning_lines: winning_lines(&position),
            ended_by: ending.map(EndedBy::from),
            round: game.round_number(),
            score: Score { x: score.x, o: score.o, draws: score.draws },
            restart_requested_by: offers.rematch.by.map(Mark::from),
            expires_at: date(game.expires_at()),
            start_board: round.start_board().is_some().then(|| board(&round.start())),
            names: seats
                .and_then(Seats::names)
                .map(|[x, o]| Names { x: x.map(String::from), o: o.map(String::from) }),
            clock: round.clock().map(|clock| Clock {
                move_seconds: clock.move_seconds.get(),
                first_move_seconds: clock.first_move_seconds.map(u32::from),
                deadline: clock.deadline.map(date),
            }),
            left: seats.and_then(|seats| seats.left).map(Mark::from),
            exact: round.rules().is_exact().then_some(true),
            overlines: position.overlines().into_iter().map(numbers).collect(),
            given_moves: Some(round.given_moves()).filter(|&count| count > 0),
            draw_offered_by: offers.draw.by.map(Mark::from),
            takeback_requested_by: offers.takeback.by.map(Mark::from),
        }
    }
}

impl SeatedGame {
    pub fn new(id: GameId, game: &Game, token: Option<&Token>) -> Self {
        let seat = token.and_then(|token| {
            let mark = game.mode().seats()?.held_by(token)?;
            Some(Seat { mark: mark.into(), token: token.expose().into() })
        });
        Self { game: GameView::new(id, game), seat }
    }
}

impl Square {
    pub fn new(shape: Shape, cell: Cell) -> Self {
        Self { cell: cell.number(), row: shape.row_of(cell), col: shape.col_of(cell) }
    }
}

pub fn date(time: Timestamp) -> jiff::Timestamp {
    jiff::Timestamp::constant(time.0.into(), 0)
}

pub fn board(position: &Position) -> Vec<Option<Mark>> {
    position.board().map(|held| held.map(Mark::from)).collect()
}

pub fn winning_lines(position: &Position) -> Vec<Vec<u16>> {
    position.winning_lines().into_iter().map(numbers).collect()
}

/// Not bytes, because utoipa would describe those as a binary string.
pub fn numbers(cells: impl IntoIterator<Item = Cell>) -> Vec<u16> {
    cells.into_iter().map(|cell| cell.number().into()).collect()
}
