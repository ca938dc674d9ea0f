//! A position as a client describes it: a board, moves played on it, or both.

use std::cmp::Ordering;

use super::{Mode, Round, Seats, Target};
use crate::rules::{BoardError, Cell, IllegalChange, IllegalMove, Mark, Position, Rules};

#[derive(Clone)]
pub struct Description {
    pub rules: Rules,
    /// An empty one, if there is none.
    pub board: Option<Vec<Option<Mark>>>,
    /// Played in turn on the board.
    pub moves: Vec<Target>,
}

/// What a client says of whose turn it is.
#[derive(Clone, Copy)]
pub enum Order {
    /// The board came about by taking turns, and this mark opened, if that is known.
    OpenedBy(Option<Mark>),
    /// This mark is to move, however the board came about.
    ToMove(Mark),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DescriptionError {
    #[error("No legal game reaches the board: {0}.")]
    Board(BoardError),
    #[error("No legal game reaches the previous board: {0}.")]
    Previous(BoardError),
    #[error("The board is not the previous one plus one legal move: {0}.")]
    Change(#[from] IllegalChange),
    #[error("A game cannot start from a board that has a line, or that has no free cell.")]
    Finished,
    #[error("{target}, at `moves[{index}]`, cannot be played: {why}.")]
    Move { index: usize, target: Target, why: IllegalMove },
}

impl Description {
    /// The position to judge. The board must be `previous`, if that is given, plus one legal move.
    pub fn position(
        &self,
        order: Order,
        previous: Option<&[Option<Mark>]>,
    ) -> Result<Position, DescriptionError> {
        let empty = vec![None; self.rules.shape().cell_count().into()];
        let board = self.board.as_ref().unwrap_or(&empty);
        let validate = |cells: &[Option<Mark>]| match order {
            Order::OpenedBy(Some(first)) => Position::from_board(self.rules, cells, first),
            Order::OpenedBy(None) => Position::from_board_with_any_opener(self.rules, cells),
            Order::ToMove(mark) if previous.is_some() => {
                Position::arranged(self.rules, cells, !mark)
            }
            Order::ToMove(mark) => Position::arranged(self.rules, cells, mark),
        };
        let mut position = match previous {
            Some(cells) => {
                validate(cells).map_err(DescriptionError::Previous)?.advance_to(board)?
            }
            None => validate(board).map_err(DescriptionError::Board)?,
        };
        self.play_moves(|cell| position.play(cell).map(|next| position = next))?;
        Ok(position)
    }

    /// A game's first round. Unless `first` is given, the mark with fewer on the board moves, or
    /// the creator's where they are level.
    pub fn round(&self, first: Option<Mark>, mode: &Mode) -> Result<Round, DescriptionError> {
        let count =
            |mark: Mark| self.board.iter().flatten().filter(|&&held| held == Some(mark)).count();
        let host = mode.seats().and_then(Seats::free).map(|guest| !guest);
        let first = first.unwrap_or(match count(Mark::X).cmp(&count(Mark::O)) {
            Ordering::Less => Mark::X,
            Ordering::Equal => {
                mode.computer().map(|computer| computer.player).or(host).unwrap_or(Mark::X)
            }
            Ordering::Greater => Mark::O,
        });
        let mut round = match &self.board {
            None => Round::new(self.rules, first),
            Some(board) => {
                Round::from_board(self.rules, board, first).ok_or(DescriptionError::Finished)?
            }
        };
        self.play_moves(|cell| round.play(cell))?;
        round.mark_as_given(self.moves.len());
        Ok(round)
    }

    fn play_moves(
        &self,
        mut play: impl FnMut(Cell) -> Result<(), IllegalMove>,
    ) -> Result<(), DescriptionError> {
        self.moves.iter().enumerate().try_for_each(|(index, &target)| {
            let played =
                target.on(self.rules.shape()).or(Err(IllegalMove::OffBoard)).and_then(&mut play);
            played.map_err(|why| DescriptionError::Move { index, target, why })
        })
    }
}
