//! The two seats of an online game, and the tokens that hold them.

use std::ops::RangeInclusive;

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::{Millis, Name, Offers};
use crate::rules::Mark;

/// The secret that holds a seat. It has no `Debug` or `Display`, so it cannot reach a log.
#[derive(Clone)]
pub struct Token(String);

/// The first 128 bits of a token's SHA-256: as many as a token needs, in half the memory.
#[derive(Clone, Copy, Debug, Eq)]
pub struct TokenHash(pub [u8; 16]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    #[error("An online game needs your seat's token.")]
    Missing,
    #[error("This token holds no seat in this game.")]
    Unknown,
    #[error("A token has 32 to 128 visible ASCII characters, such as a random UUID.")]
    Malformed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    /// In the order of [`Mark::ALL`].
    pub holders: [Option<TokenHash>; 2],
    pub offers: Offers,
    /// The first seat to be given up, after which there is no further round.
    pub left: Option<Mark>,
    /// In the order of [`Mark::ALL`].
    pub names: [Option<Name>; 2],
    /// When each last said that it is there, in the same order.
    pub heard_at: [Option<Millis>; 2],
}

impl Token {
    const LENGTHS: RangeInclusive<usize> = 32..=128;

    pub fn from_random_bytes(bytes: [u8; 24]) -> Self {
        Self(hex::encode(bytes))
    }

    pub fn parse(text: &[u8]) -> Result<Self, TokenError> {
        if Self::LENGTHS.contains(&text.len()) && text.iter().all(u8::is_ascii_graphic) {
            Ok(Self(String::from_utf8_lossy(text).into_owned()))
        } else {
            Err(TokenError::Malformed)
        }
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> TokenHash {
        let digest = Sha256::digest(&self.0);
        TokenHash(std::array::from_fn(|index| digest[index]))
    }
}

impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl Seats {
    pub(super) fn take(&mut self, mark: Mark, token: &Token, name: Option<Name>) {
        self.holders[mark.index()] = Some(token.hash());
        self.names[mark.index()] = name;
    }

    /// `None` unless someone has given a name.
    pub fn names(&self) -> Option<[Option<&str>; 2]> {
        let names = self.names.each_ref().map(|name| name.as_ref().map(Name::expose));
        names.iter().any(Option::is_some).then_some(names)
    }

    pub fn free(&self) -> Option<Mark> {
        self.find(None)
    }

    pub fn held_by(&self, token: &Token) -> Option<Mark> {
        self.find(Some(token.hash()))
    }

    fn find(&self, holder: Option<TokenHash>) -> Option<Mark> {
        Mark::ALL.into_iter().find(|mark| self.holders[mark.index()] == holder)
    }
}
