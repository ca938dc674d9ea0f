//! Real games for the spec's examples, so that an example cannot drift from its schema.

use std::time::Duration;

use crate::{
    engine::{self, Analysis, Difficulty},
    game::{
        Action, Game, GameId, ModeKind, Moment, NumberOrName, Players, RequestedCell, Round,
        Timestamp, Token,
    },
    http::views::{AnalysisView, GameView, Presence, Review, Rounds, SeatedGame},
    rules::{Mark, Rules},
    service::Attendance,
};

const NOW: Moment = Moment { now: Timestamp(1_798_797_600), ttl_seconds: 86_400 };

/// They beat `easy` with the examples' seed.
const WINNING_MOVES: [i64; 3] = [0, 4, 8];

/// All zeros, so that nobody takes it for a live game's.
pub fn id() -> GameId {
    GameId::from_random_bytes([0; 16])
}

/// A game against the computer in which the person has played these cells.
pub fn played(cells: &[i64]) -> Game {
    played_against(Difficulty::Expert, cells)
}

fn played_against(difficulty: Difficulty, cells: &[i64]) -> Game {
    let mut game =
        new(Players { difficulty: Some(difficulty), seed: Some(1), ..Players::default() });
    for &cell in cells {
        game = apply(&game, &move_to(cell));
    }
    game
}

pub fn move_to(cell: i64) -> Action {
    Action::Move { target: RequestedCell::Cell(NumberOrName::Number(cell)), mark: None }
}

pub fn won() -> GameView {
    GameView::new(id(), &played_against(Difficulty::Easy, &WINNING_MOVES))
}

pub fn game() -> GameView {
    GameView::new(id(), &played(&[0]))
}

pub fn game_after(action: &Action) -> GameView {
    GameView::new(id(), &apply(&played(&[0]), action))
}

pub fn created() -> SeatedGame {
    SeatedGame::new(id(), &played(&[]), None)
}

pub fn joined() -> SeatedGame {
    SeatedGame::new(id(), &online(), Some(&guest_token()))
}

pub fn left() -> GameView {
    online_after(&[Action::Leave])
}

pub fn online_after(actions: &[Action]) -> GameView {
    GameView::new(id(), &actions.iter().fold(online(), |game, action| apply(&game, action)))
}

pub fn hints() -> AnalysisView {
    AnalysisView::of_game(&played(&[0, 1]), analysis().as_ref(), false)
}

pub fn judged() -> AnalysisView {
    AnalysisView::of_board(&played(&[0, 1]).round().position(), analysis().as_ref(), false)
}

pub fn review() -> Review {
    let game = played(&[0, 1, 3]);
    let moves = engine::review(&game.round().start(), game.round().moves(), game.seed());
    Review::new(game.version(), &game.current_round(), &moves, false)
}

pub fn rounds() -> Rounds {
    Rounds::new(&[played(&[0, 1, 3]).current_round()])
}

pub fn presence() -> Presence {
    let absences = [Some(Duration::ZERO), Some(Duration::from_secs(42))];
    Attendance { version: 7, absences }.into()
}

fn analysis() -> Option<Analysis> {
    let game = played(&[0, 1]);
    engine::analyse(&game.round().position(), Difficulty::Expert, game.seed())
}

fn guest_token() -> Token {
    Token::from_random_bytes([0; 24])
}

fn online() -> Game {
    let game = new(Players { kind: Some(ModeKind::Online), ..Players::default() });
    apply(&game, &Action::Join { token: guest_token(), name: None })
}

fn new(players: Players) -> Game {
    let (mode, _) = players.into_mode(&mut rand::rng()).expect("an example's choices are valid");
    Game::new(mode, Round::new(Rules::CLASSIC, Mark::X), NOW)
}

/// Online, it is the host who acts.
fn apply(game: &Game, action: &Action) -> Game {
    let seat = game.mode().seats().map(|_| Mark::X);
    let next = game.after(action, seat, NOW).expect("an example's action is allowed");
    next.expect("an example's action changes its game").with_reply(NOW)
}
