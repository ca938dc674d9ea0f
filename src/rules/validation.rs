//! How a board that comes from outside becomes a [`Position`].

use super::{
    Cell, CellSet, Mark, Position, Rules,
    lines::{has_line, winning_runs},
};

/// Why no legal game reaches a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("it has {0} cells, which do not fit its shape")]
    WrongSize(usize),
    #[error("it has too many {mark}: {count} against {others} {}, and {first} opened", !*.mark)]
    TooMany { mark: Mark, count: usize, others: usize, first: Mark },
    #[error("both X and O have a line")]
    BothWon,
    #[error("play went on after {0} had won")]
    PlayedOn(Mark),
}

/// Why one board is not another plus one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalChange {
    #[error("the game was already over")]
    GameOver,
    #[error("nothing has changed")]
    NoMove,
    #[error("the {mark} in cell {cell} was removed or replaced")]
    Overwritten { cell: Cell, mark: Mark },
    #[error("{0} marks were added")]
    SeveralMoves(usize),
    #[error("{0} moved out of turn")]
    OutOfTurn(Mark),
}

impl Position {
    /// A board with any numbers of marks, as in a puzzle or a handicap game, and `turn` to move.
    pub fn arranged(rules: Rules, board: &[Option<Mark>], turn: Mark) -> Result<Self, BoardError> {
        let mut position = Self::with_marks(rules, board, turn)?;
        position.winner = position.side_with_a_line()?;
        Ok(position)
    }

    /// Accepts the boards that a legal game opened by `first` can reach. Under the exact rule, it
    /// does not ask how the overlines came about.
    pub fn from_board(
        rules: Rules,
        board: &[Option<Mark>],
        first: Mark,
    ) -> Result<Self, BoardError> {
        let mut position = Self::with_marks(rules, board, first)?;
        for (mark, greatest_lead) in [(first, 1), (!first, 0)] {
            let count = position.cells_of(mark).len();
            let others = position.cells_of(!mark).len();
            if count > others + greatest_lead {
                return Err(BoardError::TooMany { mark, count, others, first });
            }
        }
        if position.occupied().len() % 2 == 1 {
            position.next = !first;
        }
        position.winner = position.legal_winner()?;
        Ok(position)
    }

    /// Like [`Position::from_board`] with X as the opener, unless only O's opening explains the
    /// board.
    pub fn from_board_with_any_opener(
        rules: Rules,
        board: &[Option<Mark>],
    ) -> Result<Self, BoardError> {
        let opened_by = |first: Mark| Self::from_board(rules, board, first);
        match opened_by(Mark::X) {
            Ok(position) => Ok(position),
            // Only O can have opened a board with more O than X, so any fault is told that way.
            Err(BoardError::TooMany { mark: Mark::O, .. }) => opened_by(Mark::O),
            Err(fault) => opened_by(Mark::O).or(Err(fault)),
        }
    }

    /// The position after the one legal move that turns this board into `board`.
    pub fn advance_to(self, board: &[Option<Mark>]) -> Result<Self, IllegalChange> {
        let mut added: Vec<(Cell, Mark)> = Vec::new();
        for (cell, &after) in self.shape().cells().zip(board) {
            match (self.mark_at(cell), after) {
                (None, Some(mark)) => added.push((cell, mark)),
                (Some(mark), _) if after != Some(mark) => {
                    return Err(IllegalChange::Overwritten { cell, mark });
                }
                _ => {}
            }
        }
        match added[..] {
            [] => Err(IllegalChange::NoMove),
            [(_, mark)] if self.turn() == Some(!mark) => Err(IllegalChange::OutOfTurn(mark)),
            [(cell, _)] => self.play(cell).map_err(|_| IllegalChange::GameOver),
            _ => Err(IllegalChange::SeveralMoves(added.len())),
        }
    }

    fn with_marks(rules: Rules, board: &[Option<Mark>], next: Mark) -> Result<Self, BoardError> {
        if board.len() != usize::from(rules.shape().cell_count()) {
            return Err(BoardError::WrongSize(board.len()));
        }
        let mut position = Self::empty(rules, next);
        for (cell, held) in rules.shape().cells().zip(board) {
            if let Some(mark) = *held {
                position.place(mark, cell);
            }
        }
        Ok(position)
    }

    fn side_with_a_line(&self) -> Result<Option<Mark>, BoardError> {
        match Mark::ALL.map(|mark| has_line(self.rules, self.cells_of(mark))) {
            [false, false] => Ok(None),
            [true, false] => Ok(Some(Mark::X)),
            [false, true] => Ok(Some(Mark::O)),
            [true, true] => Err(BoardError::BothWon),
        }
    }

    /// The side that has a line, if play stopped as soon as it had one.
    ///
    /// ```text
    /// X X X .
    /// O O . O      With three in a row, no single move made both of
    /// X X X O      X's lines. So the game was over before the last one.
    /// . O . .
    /// ```
    fn legal_winner(&self) -> Result<Option<Mark>, BoardError> {
        let Some(winner) = self.side_with_a_line()? else { return Ok(None) };
        // The winner moved last, and had no line before that move.
        let held = self.cells_of(winner);
        let could_be_last = |cell: Cell| !has_line(self.rules, held - CellSet::from_iter([cell]));
        // That move lies on all of the lines, so the cells of any one are enough to try.
        let mut candidates = winning_runs(self.rules, held).take(1).flatten();
        if self.next != winner && candidates.any(could_be_last) {
            Ok(Some(winner))
        } else {
            Err(BoardError::PlayedOn(winner))
        }
    }
}
