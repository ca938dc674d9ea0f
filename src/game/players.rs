//! The rules of creation: the defaults, and which choices each mode has a use for.

use rand::{Rng, RngExt};

use super::{Choice, Computer, Mode, ModeKind, Name, Refusal, Seats, Token};
use crate::{engine::Difficulty, rules::Mark};

/// Who is to play, as far as the creator says.
#[derive(Default)]
pub struct Players {
    pub kind: Option<ModeKind>,
    pub player: Option<Mark>,
    pub difficulty: Option<Difficulty>,
    pub seed: Option<u32>,
    pub name: Option<Name>,
    /// For the creator's seat, in place of a random one.
    pub token: Option<Token>,
}

impl Players {
    /// The mode, and for an online game the token of its creator's seat.
    pub fn into_mode(self, chance: &mut impl Rng) -> Result<(Mode, Option<Token>), Refusal> {
        let kind = self.kind.unwrap_or(ModeKind::Computer);
        kind.check_choice(Choice::Difficulty, self.difficulty.is_some())?;
        kind.check_choice(Choice::Seed, self.seed.is_some())?;
        kind.check_choice(Choice::Player, self.player.is_some())?;
        kind.check_choice(Choice::Name, self.name.is_some())?;
        let player = self.player.unwrap_or(Mark::X);
        Ok(match kind {
            ModeKind::Computer => {
                let difficulty = self.difficulty.unwrap_or_default();
                let seed = self.seed.unwrap_or_else(|| chance.random());
                (Mode::Computer(Computer { player, difficulty, seed }), None)
            }
            ModeKind::Local => (Mode::Local, None),
            ModeKind::Online => {
                let token = self.token.unwrap_or_else(|| Token::from_random_bytes(chance.random()));
                let mut seats = Seats::default();
                seats.take(player, &token, self.name);
                (Mode::Online(Box::new(seats)), Some(token))
            }
        })
    }
}
