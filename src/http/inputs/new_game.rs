use utoipa::ToSchema;

use crate::{
    game::{self, Computer, Refusal, Seats, Setup, Token},
    http::{
        body::{Fields, FromBody},
        problem::Problem,
        wire::{Difficulty, Mark, Mode},
    },
    rules::Shape,
};

/// How to set a game up. A field that the mode has no use for is refused.
#[derive(ToSchema)]
pub struct NewGame {
    /// Defaults to `computer`.
    #[schema(nullable = false)]
    mode: Option<Mode>,
    /// The person's mark, or online the creator's seat. Defaults to `X`. Not for a local game.
    #[schema(nullable = false)]
    player: Option<Mark>,
    /// The mark that opens. Defaults to `player`. If the computer opens, its move is in the answer.
    #[schema(nullable = false)]
    first: Option<Mark>,
    /// Defaults to `expert`. Only against the computer.
    #[schema(nullable = false)]
    difficulty: Option<Difficulty>,
    /// Makes the computer's moves repeatable. Defaults to a random one. Only against the computer.
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    seed: Option<u32>,
    /// Defaults to `cols`, or to 3.
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    rows: Option<i64>,
    /// Defaults to `rows`, or to 3.
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    cols: Option<i64>,
    /// How many in a row win: at most the longer side. Defaults to the shorter side, at most 5.
    #[schema(nullable = false, format = Int32, minimum = 3, maximum = 15)]
    win_length: Option<i64>,
}

impl FromBody for NewGame {
    fn from_body(fields: &mut Fields<'_>) -> Result<Self, Problem> {
        Ok(Self {
            mode: fields.choice("mode")?,
            player: fields.choice("player")?,
            first: fields.choice("first")?,
            difficulty: fields.choice("difficulty")?,
            seed: fields.seed()?,
            rows: fields.whole_number("rows")?,
            cols: fields.whole_number("cols")?,
            win_length: fields.whole_number("win_length")?,
        })
    }
}

impl NewGame {
    /// The setup, and for an online game the token of its creator's seat.
    pub fn into_setup(self) -> Result<(Setup, Option<Token>), Problem> {
        let player = self.player.unwrap_or(Mark::X).into();
        let (mode, token) = match self.mode.unwrap_or(Mode::Computer) {
            Mode::Computer => {
                let difficulty = self.difficulty.map(Into::into).unwrap_or_default();
                let seed = self.seed.unwrap_or_else(rand::random);
                (game::Mode::Computer(Computer { player, difficulty, seed }), None)
            }
            Mode::Local => (game::Mode::Local, None),
            Mode::Online => {
                let token = Token::from_random_bytes(rand::random());
                (game::Mode::Online(Box::new(Seats::with_host(player, &token))), Some(token))
            }
        };
        if let Some(field) = self.useless_field(&mode) {
            return Err(Refusal::UselessField { field, mode: mode.name() }.into());
        }
        let shape = Shape::with_defaults(self.rows, self.cols, self.win_length)?;
        Ok((Setup { mode, shape, first: self.first.map_or(player, Into::into) }, token))
    }

    fn useless_field(&self, mode: &game::Mode) -> Option<&'static str> {
        match mode {
            game::Mode::Computer(_) => None,
            _ if self.difficulty.is_some() => Some("difficulty"),
            _ if self.seed.is_some() => Some("seed"),
            game::Mode::Local if self.player.is_some() => Some("player"),
            _ => None,
        }
    }
}
