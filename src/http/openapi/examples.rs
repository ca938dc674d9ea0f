//! Real games for the spec's examples, so that an example cannot drift from its schema.

use crate::{
    engine::Difficulty,
    game::{Action, Computer, Game, GameId, Mode, Seats, Setup, Target, Timestamp, Token},
    http::views::{AnalysisView, GameView, SeatedGame},
    rules::{Mark, Shape},
};

const EXPIRY: Timestamp = Timestamp(1_798_884_000);

/// All zeros, so that nobody takes it for a live game's.
pub fn id() -> GameId {
    GameId::from_random_bytes([0; 16])
}

/// A game against the computer in which the person has played these cells.
pub fn played(cells: &[i64]) -> Game {
    let computer = Computer { player: Mark::X, difficulty: Difficulty::Expert, seed: 1 };
    let moves = cells.iter().map(|&cell| Action::Move { target: Target::Cell(cell), mark: None });
    moves.fold(new(Mode::Computer(computer)), |game, action| apply(&game, &action))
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
    let [host, guest] = [[1; 24], [0; 24]].map(Token::from_random_bytes);
    let game = new(Mode::Online(Box::new(Seats::with_host(Mark::X, &host))));
    SeatedGame::new(id(), &apply(&game, &Action::Join(guest.clone())), Some(&guest))
}

pub fn hints() -> AnalysisView {
    let game = played(&[0, 1]);
    AnalysisView::of_game(&game, game.hints())
}

pub fn judged() -> AnalysisView {
    let game = played(&[0, 1]);
    AnalysisView::of_board(&game.round().position(), game.hints())
}

fn new(mode: Mode) -> Game {
    Game::new(Setup::new(mode, Shape::CLASSIC, None), EXPIRY)
}

fn apply(game: &Game, action: &Action) -> Game {
    let next = game.after(action, None, EXPIRY).ok().flatten();
    let mut next = next.expect("an example's action changes its game");
    next.let_computer_move();
    next
}
