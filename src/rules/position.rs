use super::{Cell, CellSet, Mark, Rules, Shape};

/// A board and the side to move. It comes only from legal moves or from validation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) rules: Rules,
    /// The cells of X and of O.
    marks: [CellSet; 2],
    /// The sizes of those sets. Counting at each move of a replay adds 2% to a request's CPU.
    counts: [u8; 2],
    /// The side to move, or the one that would be if the game were not over.
    pub(super) next: Mark,
    pub(super) winner: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Mark),
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("the cell is not on this board")]
    OffBoard,
    #[error("the cell already holds {0}")]
    Occupied(Mark),
}

impl Position {
    pub const fn empty(rules: Rules, first: Mark) -> Self {
        Self { rules, marks: [CellSet::EMPTY; 2], counts: [0; 2], next: first, winner: None }
    }

    /// The position after the side to move has put its mark on `cell`.
    pub fn play(self, cell: Cell) -> Result<Self, IllegalMove> {
        self.play_all(&[cell])
    }

    /// The position after these moves, which the sides make in turn.
    pub fn play_all(mut self, cells: &[Cell]) -> Result<Self, IllegalMove> {
        for &cell in cells {
            let mover = self.check_move(cell)?;
            self.place(mover, cell);
            let has_enough_marks = self.counts[mover.index()] >= self.rules.win_length();
            if has_enough_marks && self.completes_line(mover, cell) {
                self.winner = Some(mover);
            }
            self.next = !mover;
        }
        Ok(self)
    }

    /// A move is legal if the game is on and the cell is free. Gives the side that would make it.
    pub fn check_move(&self, cell: Cell) -> Result<Mark, IllegalMove> {
        let mover = self.turn().ok_or(IllegalMove::GameOver)?;
        if cell.number() >= self.shape().cell_count() {
            return Err(IllegalMove::OffBoard);
        }
        match self.mark_at(cell) {
            Some(mark) => Err(IllegalMove::Occupied(mark)),
            None => Ok(mover),
        }
    }

    pub(super) fn place(&mut self, mark: Mark, cell: Cell) {
        self.marks[mark.index()].insert(cell);
        self.counts[mark.index()] += 1;
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// How the game has ended, or `None` while it is on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(winner) => Some(Outcome::Win(winner)),
            None if self.free_count() == 0 => Some(Outcome::Draw),
            None => None,
        }
    }

    /// How many cells hold no mark.
    pub const fn free_count(&self) -> u8 {
        self.shape().cell_count() - self.counts[0] - self.counts[1]
    }

    /// The side to move, while the game is on.
    pub fn turn(&self) -> Option<Mark> {
        self.outcome().is_none().then_some(self.next)
    }

    pub fn cells_of(&self, mark: Mark) -> CellSet {
        self.marks[mark.index()]
    }

    pub fn occupied(&self) -> CellSet {
        self.cells_of(Mark::X) | self.cells_of(Mark::O)
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::ALL.into_iter().find(|mark| self.marks[mark.index()].contains(cell))
    }

    /// What each cell holds, row by row.
    pub fn board(&self) -> impl Iterator<Item = Option<Mark>> {
        self.shape().cells().map(|cell| self.mark_at(cell))
    }

    /// The free cells in rising order, or none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + use<> {
        let in_play = self.outcome().is_none();
        let occupied = self.occupied();
        self.shape().cells().filter(move |&cell| in_play && !occupied.contains(cell))
    }
}
