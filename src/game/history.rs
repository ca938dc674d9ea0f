//! The rounds before the current one.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Computer, Game, Inconsistency, Round, Score, Stoppage, footprint};
use crate::{
    engine::{Difficulty, Seed},
    rules::{Cell, Mark},
};

/// How many finished rounds a game keeps. The score counts older ones too.
const KEPT_ROUNDS: usize = 20;

/// Only a restart changes it, so the copies that each move makes of a game share it. In the first
/// round it is empty, and takes no memory beyond the pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(Option<Arc<EarlierRounds>>);

#[derive(Debug, PartialEq, Eq)]
struct EarlierRounds {
    /// How many there were, finished or not.
    count: u32,
    score: Score,
    /// The last finished ones, oldest first.
    archive: Box<[ArchivedRound]>,
}

/// A finished round, without what all of a game's rounds share: the rules, the starting board and
/// the clock. Its moves are replayed, and so checked, only when someone asks for it, because a move
/// must not pay for twenty earlier rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchivedRound {
    pub number: u32,
    pub first: Mark,
    pub moves: SmallVec<[Cell; 16]>,
    pub given_moves: u8,
    pub stoppage: Option<Stoppage>,
    pub undos: u32,
    pub difficulty: Option<Difficulty>,
}

/// Any one round of a game, finished or not, with what the game knew of it.
pub struct NumberedRound {
    pub number: u32,
    pub round: Round,
    pub undos: u32,
    pub computer: Option<Computer>,
}

impl History {
    pub fn new(round_count: u32, score: Score, archive: Vec<ArchivedRound>) -> Self {
        if round_count == 0 {
            return Self::default();
        }
        Self(Some(Arc::new(EarlierRounds { count: round_count, score, archive: archive.into() })))
    }

    pub fn round_count(&self) -> u32 {
        self.0.as_ref().map_or(0, |earlier| earlier.count)
    }

    pub fn score(&self) -> Score {
        self.0.as_ref().map(|earlier| earlier.score).unwrap_or_default()
    }

    pub fn archive(&self) -> &[ArchivedRound] {
        self.0.as_ref().map_or(&[], |earlier| &earlier.archive)
    }

    /// The bytes that it takes on the heap.
    pub(super) fn footprint(&self) -> usize {
        let Some(earlier) = &self.0 else { return 0 };
        let reference_counts = size_of::<[usize; 2]>();
        let moves = earlier.archive.iter().map(|round| footprint::of_moves(round.moves.len()));
        footprint::allocated(reference_counts + size_of::<EarlierRounds>())
            + footprint::allocated(size_of_val(&*earlier.archive))
            + moves.sum::<usize>()
    }

    /// The history with one more round. One that did not end is neither scored nor kept.
    pub(super) fn with(&self, numbered: &NumberedRound) -> Self {
        let ending = numbered.round.ending();
        let mut archive = self.archive().to_vec();
        if ending.is_some() {
            archive.push(numbered.into());
        }
        keep_the_latest(&mut archive);
        Self::new(numbered.number, self.score().with(ending), archive)
    }
}

impl Game {
    pub fn current_round(&self) -> NumberedRound {
        NumberedRound {
            number: self.round_number(),
            round: self.round.clone(),
            undos: self.undos,
            computer: self.mode.computer(),
        }
    }

    /// The last rounds that ended, oldest first. The current one is among them once it has ended.
    pub fn finished_rounds(&self) -> Result<Vec<NumberedRound>, Inconsistency> {
        let mut rounds: Vec<NumberedRound> = Vec::new();
        for archived in self.history.archive() {
            rounds.push(self.replay(archived).ok_or(Inconsistency::IllegalHistory)?);
        }
        if self.round.ending().is_some() {
            rounds.push(self.current_round());
        }
        keep_the_latest(&mut rounds);
        Ok(rounds)
    }

    /// `None` unless its moves are legal and it has ended.
    fn replay(&self, archived: &ArchivedRound) -> Option<NumberedRound> {
        let start = self.round.again(archived.first);
        let mut round = start.finished_by(&archived.moves, archived.stoppage)?;
        round.mark_as_given(archived.given_moves.into());
        let computer = match (self.mode.computer(), archived.difficulty) {
            (Some(computer), Some(difficulty)) => Some(Computer { difficulty, ..computer }),
            (None, None) => None,
            _ => return None,
        };
        Some(NumberedRound { number: archived.number, round, undos: archived.undos, computer })
    }
}

impl NumberedRound {
    pub fn seed(&self) -> Seed {
        Seed { game: self.computer.map_or(0, |computer| computer.seed), round: self.number }
    }
}

impl From<&NumberedRound> for ArchivedRound {
    fn from(numbered: &NumberedRound) -> Self {
        Self {
            number: numbered.number,
            first: numbered.round.first(),
            moves: SmallVec::from_slice(numbered.round.moves()),
            given_moves: numbered.round.given_moves(),
            stoppage: numbered.round.stoppage(),
            undos: numbered.undos,
            difficulty: numbered.computer.map(|computer| computer.difficulty),
        }
    }
}

fn keep_the_latest<T>(rounds: &mut Vec<T>) {
    rounds.drain(..rounds.len().saturating_sub(KEPT_ROUNDS));
}
