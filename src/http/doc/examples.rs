//! Real games for the spec's examples, so that an example cannot drift from its schema.

use crate::{
    engine::Difficulty,
    game::{Action, Computer, Game, GameId, Mode, Seats, Setup, Timestamp, Token},
    rules::{Mark, Shape},
};

const EXPIRY: Timestamp = Timestamp(1_798_884_000);

pub fn id() -> GameId {
    GameId::from_random_bytes(0x3b9d_52e7_61c4_4f08_a7d3_90e1_5c2b_846f_u128.to_be_bytes())
}

pub fn token() -> Token {
    Token::from_random_bytes(*b"only an example of a key")
}

/// The game after these moves, the computer's among them.
pub fn against_computer(moves: &[i64]) -> Game {
    let computer = Computer { player: Mark::X, difficulty: Difficulty::Expert, seed: 1 };
    let mut game = new(Mode::Computer(computer));
    for cell in moves.iter().filter_map(|&number| Shape::CLASSIC.cell(number)) {
        game.version += u32::from(game.round.next_mark() == computer.player);
        game.round.play(cell).expect("an example's moves are legal");
    }
    game
}

/// A game against the computer after one turn and then `action`.
pub fn after(action: &Action) -> Game {
    apply(&against_computer(&[0, 4]), action)
}

/// An online game that the holder of [`token`] has just joined.
pub fn online() -> Game {
    let seats = Seats::with_host(Mark::X, &Token::from_random_bytes([0; 24]));
    apply(&new(Mode::Online(Box::new(seats))), &Action::Join(token()))
}

fn new(mode: Mode) -> Game {
    Game::new(Setup { mode, shape: Shape::CLASSIC, first: Mark::X }, EXPIRY)
}

fn apply(game: &Game, action: &Action) -> Game {
    game.after(action, None, EXPIRY).ok().flatten().expect("an example's action changes its game")
}
