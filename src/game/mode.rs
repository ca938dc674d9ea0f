use super::{Choice, Refusal, Seats};
use crate::{engine::Difficulty, rules::Mark};

#[derive(Clone, Debug, PartialEq, Eq, strum::EnumDiscriminants)]
#[strum_discriminants(name(ModeKind), derive(strum::Display, strum::IntoStaticStr))]
#[strum_discriminants(strum(serialize_all = "lowercase"))]
pub enum Mode {
    Computer(Computer),
    /// Two people at one client.
    Local,
    /// Two clients. The seats are boxed so that the other modes do not pay for them.
    Online(Box<Seats>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computer {
    /// The person's mark.
    pub player: Mark,
    pub difficulty: Difficulty,
    pub seed: u32,
}

impl Mode {
    pub fn computer(&self) -> Option<Computer> {
        match self {
            Self::Computer(computer) => Some(*computer),
            Self::Local | Self::Online(_) => None,
        }
    }

    pub fn seats(&self) -> Option<&Seats> {
        match self {
            Self::Online(seats) => Some(seats),
            Self::Computer(_) | Self::Local => None,
        }
    }

    /// The mark of whoever created the game. Online, that shows only until the other seat is taken.
    pub(super) fn creator(&self) -> Mark {
        match self {
            Self::Computer(computer) => computer.player,
            Self::Local => Mark::X,
            Self::Online(seats) => seats.free().map_or(Mark::X, |guest| !guest),
        }
    }

    pub fn kind(&self) -> ModeKind {
        self.into()
    }
}

impl ModeKind {
    /// Refuses a choice that `is_made` but would have no effect, so that none is ignored in silence.
    pub(super) fn check_choice(self, choice: Choice, is_made: bool) -> Result<(), Refusal> {
        let has_effect = match choice {
            Choice::Difficulty | Choice::Seed => self == Self::Computer,
            Choice::Player => self != Self::Local,
            Choice::Name => self == Self::Online,
            Choice::NextOpener => self != Self::Online,
        };
        if is_made && !has_effect {
            return Err(Refusal::UselessChoice { choice, mode: self });
        }
        Ok(())
    }
}
