use smallvec::SmallVec;

use crate::rules::{Cell, IllegalMove, Mark, Outcome, Position, Shape};

/// The moves of one round, all of them legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    shape: Shape,
    first: Mark,
    /// How many X and O the starting board has, if the round has one.
    start_counts: Option<[u8; 2]>,
    /// The starting board's X, then its O, then the moves. They share a list so that a round with
    /// no starting board pays nothing for one. Up to 16 cells need no allocation.
    cells: SmallVec<[Cell; 16]>,
    forfeit: Option<Forfeit>,
}

/// How a round was lost other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Resignation(Mark),
    /// Of the side to move.
    Timeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Line { winner: Mark },
    FullBoard,
    Resignation { winner: Mark },
    Timeout { winner: Mark },
}

impl Ending {
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Line { winner } | Self::Resignation { winner } | Self::Timeout { winner } => {
                Some(winner)
            }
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
        Self { shape, first, start_counts: None, cells: SmallVec::new(), forfeit: None }
    }

    /// A round that starts from `board`, if that fits the shape and has a free cell and no line.
    pub fn from_board(shape: Shape, board: &[Option<Mark>], first: Mark) -> Option<Self> {
        let start = Position::arranged(shape, board, first).ok()?;
        start.turn()?;
        let [x, o] = Mark::ALL.map(|mark| start.cells_of(mark));
        let start_counts = Some([x.len().try_into().ok()?, o.len().try_into().ok()?]);
        Some(Self { start_counts, cells: x.iter().chain(o).collect(), ..Self::new(shape, first) })
    }

    /// The round after `moves`, if each of them is legal.
    pub fn replay(shape: Shape, first: Mark, moves: &[Cell]) -> Result<Self, IllegalMove> {
        Self::new(shape, first).with_moves(moves)
    }

    pub fn with_moves(mut self, moves: &[Cell]) -> Result<Self, IllegalMove> {
        self.cells.extend_from_slice(moves);
        self.try_position().map(|_| self)
    }

    /// The next round, from the same board.
    pub(super) fn again(&self, first: Mark) -> Self {
        let cells = SmallVec::from_slice(&self.cells[..self.start_len()]);
        Self { start_counts: self.start_counts, cells, ..Self::new(self.shape, first) }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn first(&self) -> Mark {
        self.first
    }

    pub fn moves(&self) -> &[Cell] {
        &self.cells[self.start_len()..]
    }

    pub fn forfeit(&self) -> Option<Forfeit> {
        self.forfeit
    }

    pub fn start_board(&self) -> Option<Vec<Option<Mark>>> {
        let [x_count, _] = self.start_counts?;
        let mut board: Vec<Option<Mark>> = vec![None; self.shape.cell_count().into()];
        for (place, cell) in (0..).zip(&self.cells[..self.start_len()]) {
            board[cell.index()] = Some(if place < x_count { Mark::X } else { Mark::O });
        }
        Some(board)
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        match self.start_board() {
            None => Position::empty(self.shape, self.first),
            Some(board) => Position::arranged(self.shape, &board, self.first)
                .expect("a starting board was checked when its round was made"),
        }
    }

    /// Whose move would come next, whether or not the round has ended.
    pub fn next_mark(&self) -> Mark {
        if self.moves().len().is_multiple_of(2) { self.first } else { !self.first }
    }

    pub fn last_move(&self) -> Option<(Mark, Cell)> {
        self.moves().last().map(|&cell| (!self.next_mark(), cell))
    }

    pub fn position(&self) -> Position {
        self.try_position().expect("a round holds only legal moves")
    }

    /// The board, unless the round has ended.
    pub(super) fn position_in_play(&self) -> Option<Position> {
        Some(self.position()).filter(|position| position.turn().is_some() && self.forfeit.is_none())
    }

    pub fn ending(&self) -> Option<Ending> {
        // Most rounds are too young to have a line, which saves replaying them.
        let shortest = 2 * usize::from(self.shape.win_length()) - 1;
        if self.cells.len() < shortest && self.forfeit.is_none() && self.start_counts.is_none() {
            return None;
        }
        self.ending_on(&self.position())
    }

    /// The same for a caller that has the round's position already.
    pub(super) fn ending_on(&self, position: &Position) -> Option<Ending> {
        match self.forfeit {
            Some(Forfeit::Resignation(loser)) => Some(Ending::Resignation { winner: !loser }),
            Some(Forfeit::Timeout) => Some(Ending::Timeout { winner: !self.next_mark() }),
            None => position.outcome().map(Ending::from),
        }
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.play_on(&self.position_in_play().ok_or(IllegalMove::GameOver)?, cell)
    }

    /// The same for a caller that has the [position in play](Self::position_in_play) already.
    pub(super) fn play_on(&mut self, position: &Position, cell: Cell) -> Result<(), IllegalMove> {
        position.play(cell)?;
        self.cells.push(cell);
        Ok(())
    }

    pub fn end_by(&mut self, forfeit: Forfeit) -> Result<(), IllegalMove> {
        self.position_in_play().ok_or(IllegalMove::GameOver)?;
        self.forfeit = Some(forfeit);
        Ok(())
    }

    /// Goes back to before the last move of `mark`, and says whether there was one.
    pub(super) fn take_back(&mut self, mark: Mark) -> bool {
        let count = if mark == self.next_mark() { 2 } else { 1 };
        let kept = self.moves().len().checked_sub(count);
        kept.inspect(|&kept| self.cells.truncate(self.start_len() + kept)).is_some()
    }

    fn try_position(&self) -> Result<Position, IllegalMove> {
        self.start().play_all(self.moves())
    }

    fn start_len(&self) -> usize {
        self.start_counts.map_or(0, |[x, o]| usize::from(x + o))
    }
}
