use smallvec::SmallVec;

use crate::rules::{Cell, IllegalMove, Mark, Outcome, Position, Shape};

/// The moves of one round, all of them legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    shape: Shape,
    first: Mark,
    /// Boards of up to 16 cells need no allocation.
    moves: SmallVec<[Cell; 16]>,
    resigned: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Line { winner: Mark },
    FullBoard,
    Resignation { winner: Mark },
}

impl Ending {
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Line { winner } | Self::Resignation { winner } => Some(winner),
            Self::FullBoard => None,
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::Line { winner },
            Outcome::Draw => Self::FullBoard,
        }
    }
}

impl Round {
    pub fn new(shape: Shape, first: Mark) -> Self {
        Self { shape, first, moves: SmallVec::new(), resigned: None }
    }

    /// The round after `moves`, if each of them is legal.
    pub fn replay(shape: Shape, first: Mark, moves: &[Cell]) -> Result<Self, IllegalMove> {
        let round = Self { moves: SmallVec::from_slice(moves), ..Self::new(shape, first) };
        round.try_position().map(|_| round)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn first(&self) -> Mark {
        self.first
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn resigned(&self) -> Option<Mark> {
        self.resigned
    }

    /// Whose move would come next, whether or not the round has ended.
    pub fn next_mark(&self) -> Mark {
        if self.moves.len().is_multiple_of(2) { self.first } else { !self.first }
    }

    pub fn last_move(&self) -> Option<(Mark, Cell)> {
        self.moves.last().map(|&cell| (!self.next_mark(), cell))
    }

    pub fn position(&self) -> Position {
        self.try_position().expect("a round holds only legal moves")
    }

    /// The board, unless the round has ended.
    pub(super) fn position_in_play(&self) -> Option<Position> {
        Some(self.position())
            .filter(|position| position.turn().is_some() && self.resigned.is_none())
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending_on(&self.position())
    }

    /// The same for a caller that has the round's position already.
    pub(super) fn ending_on(&self, position: &Position) -> Option<Ending> {
        match self.resigned {
            Some(loser) => Some(Ending::Resignation { winner: !loser }),
            None => position.outcome().map(Ending::from),
        }
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.position_in_play().ok_or(IllegalMove::GameOver)?.play(cell)?;
        self.moves.push(cell);
        Ok(())
    }

    pub fn resign(&mut self, loser: Mark) -> Result<(), IllegalMove> {
        self.position_in_play().ok_or(IllegalMove::GameOver)?;
        self.resigned = Some(loser);
        Ok(())
    }

    /// Goes back to before the last move of `mark`, and says whether there was one.
    pub(super) fn take_back(&mut self, mark: Mark) -> bool {
        let count = if mark == self.next_mark() { 2 } else { 1 };
        let kept = self.moves.len().checked_sub(count);
        kept.inspect(|&kept| self.moves.truncate(kept)).is_some()
    }

    fn try_position(&self) -> Result<Position, IllegalMove> {
        Position::empty(self.shape, self.first).play_all(&self.moves)
    }
}
