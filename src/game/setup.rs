//! A position as a client sets it up, not yet checked: a board, moves played on it, or both.

use std::cmp::Ordering;

use super::{Mode, RequestedCell, Round};
use crate::rules::{BoardError, Cell, IllegalChange, IllegalMove, Mark, Position, Rules};

#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    /// `None` stands for an empty board.
    pub board: Option<Vec<Option<Mark>>>,
    /// Played in turn on the board.
    pub moves: Vec<RequestedCell>,
}

/// What a client says of whose turn it is.
#[derive(Clone, Copy)]
pub enum TurnOrder {
    /// The board came about by taking turns, and this mark opened, if that is known.
    OpenedBy(Option<Mark>),
    /// This mark is to move, however the board came about.
    ToMove(Mark),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("No legal game reaches the board: {0}.")]
    Board(BoardError),
    #[error("No legal game reaches the previous board: {0}.")]
    Previous(BoardError),
    #[error("The board is not the previous one plus one legal move: {0}.")]
    Change(#[from] IllegalChange),
    #[error("A game cannot start from a board that has a line, or that has no free cell.")]
    Finished,
    #[error("{target}, at `moves[{index}]`, cannot be played: {why}.")]
    Move { index: usize, target: RequestedCell, why: IllegalMove },
}

impl TurnOrder {
    fn one_move_earlier(self) -> Self {
        match self {
            Self::OpenedBy(first) => Self::OpenedBy(first),
            Self::ToMove(mark) => Self::ToMove(!mark),
        }
    }
}

impl Setup {
    /// The position to judge. The board must be `previous`, if that is given, plus one legal move.
    pub fn position(
        &self,
        order: TurnOrder,
        previous: Option<&[Option<Mark>]>,
    ) -> Result<Position, SetupError> {
        let empty = vec![None; self.rules.shape().cell_count().into()];
        let board = self.board.as_ref().unwrap_or(&empty);
        let mut position = match previous {
            Some(cells) => {
                let before = self.validate(cells, order.one_move_earlier());
                before.map_err(SetupError::Previous)?.advance_to(board)?
            }
            None => self.validate(board, order).map_err(SetupError::Board)?,
        };
        self.play_moves(|cell| {
            position = position.play(cell)?;
            Ok(())
        })?;
        Ok(position)
    }

    fn validate(&self, board: &[Option<Mark>], order: TurnOrder) -> Result<Position, BoardError> {
        match order {
            TurnOrder::OpenedBy(Some(first)) => Position::from_board(self.rules, board, first),
            TurnOrder::OpenedBy(None) => Position::from_board_with_any_opener(self.rules, board),
            TurnOrder::ToMove(mark) => Position::arranged(self.rules, board, mark),
        }
    }

    /// A game's first round.
    pub fn round(&self, first: Option<Mark>, mode: &Mode) -> Result<Round, SetupError> {
        let first = first.unwrap_or_else(|| self.usual_opener(mode));
        let mut round = match &self.board {
            None => Round::new(self.rules, first),
            Some(board) => {
                Round::from_board(self.rules, board, first).ok_or(SetupError::Finished)?
            }
        };
        // `Round::play` would replay all the earlier moves for each one.
        let mut position = round.position();
        self.play_moves(|cell| {
            round.play_at(&position, cell)?;
            position = position.play(cell)?;
            Ok(())
        })?;
        round.mark_as_given(self.moves.len());
        Ok(round)
    }

    /// The mark with fewer on the board, or the creator's where they are level.
    fn usual_opener(&self, mode: &Mode) -> Mark {
        let board = self.board.as_deref().unwrap_or_default();
        let count = |mark: Mark| board.iter().filter(|&&held| held == Some(mark)).count();
        match count(Mark::X).cmp(&count(Mark::O)) {
            Ordering::Less => Mark::X,
            Ordering::Equal => mode.creator(),
            Ordering::Greater => Mark::O,
        }
    }

    fn play_moves(
        &self,
        mut play: impl FnMut(Cell) -> Result<(), IllegalMove>,
    ) -> Result<(), SetupError> {
        for (index, &target) in self.moves.iter().enumerate() {
            let played = match target.on(self.rules.shape()) {
                Ok(cell) => play(cell),
                Err(_) => Err(IllegalMove::OffBoard),
            };
            played.map_err(|why| SetupError::Move { index, target, why })?;
        }
        Ok(())
    }
}
