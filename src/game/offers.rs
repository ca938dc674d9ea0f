//! What the two seats of an online game can agree on. One makes an offer, and the other accepts it by
//! making the same one.

use super::Refusal;
use crate::rules::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub draw: Offering,
    pub takeback: Offering,
    pub rematch: Offering,
}

/// How one kind of offer stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offering {
    /// The seat that waits for an answer.
    pub by: Option<Mark>,
    /// Whether X, and whether O, has made this offer since the last move. Each offer is a new
    /// version, so without a limit one seat could keep the other's `If-Match` stale for ever.
    pub is_spent: [bool; 2],
}

impl Offers {
    /// Makes the offer for `seat`, and says whether that accepts the opponent's.
    pub(super) fn make(&mut self, offer: Offer, seat: Mark) -> Result<bool, Refusal> {
        let offering = self.offering(offer);
        match offering.by {
            Some(maker) if maker == seat => Ok(false),
            Some(_) => {
                *self = Self::default();
                Ok(true)
            }
            None if offering.is_spent[seat.index()] => Err(Refusal::AlreadyOffered(offer)),
            None => {
                offering.by = Some(seat);
                // Between rounds there is no move that a rematch could hold up.
                offering.is_spent[seat.index()] = offer != Offer::Rematch;
                Ok(false)
            }
        }
    }

    /// Withdraws or declines it.
    pub(super) fn cancel(&mut self, offer: Offer) {
        self.offering(offer).by = None;
    }

    /// Only the mover's own offer of a draw outlasts a move.
    pub(super) fn note_move(&mut self, mover: Mark) {
        let by = self.draw.by.filter(|&maker| maker == mover);
        *self = Self { draw: Offering { by, ..Offering::default() }, ..Self::default() };
    }

    pub(super) fn note_end_of_round(&mut self) {
        *self = Self { rematch: self.rematch, ..Self::default() };
    }

    fn offering(&mut self, offer: Offer) -> &mut Offering {
        match offer {
            Offer::Draw => &mut self.draw,
            Offer::Takeback => &mut self.takeback,
            Offer::Rematch => &mut self.rematch,
        }
    }
}
