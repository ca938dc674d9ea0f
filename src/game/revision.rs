//! Which game, in which state. A client may choose a game's id, and choose it again once the game
//! has gone, so an id and a version alone do not say.

use std::num::NonZero;

/// A random number that tells a game from others that have had its id. Only a game with a chosen id
/// has one, since the server never gives an id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Incarnation(pub NonZero<u32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub version: u32,
    pub incarnation: Option<Incarnation>,
}
