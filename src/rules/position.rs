use super::{Cell, CellSet, Mark, Rules, Shape, shape::Direction};

/// A board and the side to move. It comes only from legal moves or from validation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) rules: Rules,
    marks: [CellSet; 2],
    /// The sizes of those sets. Counting at each move of a replay adds 2% to a request's CPU.
    counts: [u8; 2],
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

    pub fn play(self, cell: Cell) -> Result<Self, IllegalMove> {
        self.play_all(&[cell])
    }

    pub fn play_all(mut self, cells: &[Cell]) -> Result<Self, IllegalMove> {
        for &cell in cells {
            let mark = self.turn().ok_or(IllegalMove::GameOver)?;
            if cell.number() >= self.shape().cell_count() {
                return Err(IllegalMove::OffBoard);
            }
            if let Some(mark) = self.mark_at(cell) {
                return Err(IllegalMove::Occupied(mark));
            }
            self.place(mark, cell);
            let has_enough = self.counts[mark.index()] >= self.rules.win_length();
            self.winner = (has_enough && self.completes_line(mark, cell)).then_some(mark);
            self.next = !mark;
        }
        Ok(self)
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

    pub fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(winner) => Some(Outcome::Win(winner)),
            None => (self.counts[0] + self.counts[1] == self.shape().cell_count())
                .then_some(Outcome::Draw),
        }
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

    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + use<> {
        let (in_play, occupied) = (self.outcome().is_none(), self.occupied());
        self.shape().cells().filter(move |&cell| in_play && !occupied.contains(cell))
    }

    /// Whether `mark` would have a line through `cell` if it held that cell.
    pub fn completes_line(&self, mark: Mark, cell: Cell) -> bool {
        let held = self.cells_of(mark);
        let beyond = |direction: Direction| {
            self.shape()
                .ray(cell, direction)
                .skip(1)
                .take_while(|&next| held.contains(next))
                .count()
        };
        Shape::DIRECTIONS.into_iter().any(|(down, right)| {
            self.rules.is_winning_run(1 + beyond((down, right)) + beyond((-down, -right)))
        })
    }

    /// The cells at which the side that is not to move would complete a line, in rising order.
    /// There are none once the game is over.
    pub fn threats(&self) -> Vec<Cell> {
        self.legal_moves().filter(|&cell| self.completes_line(!self.next, cell)).collect()
    }

    /// Every completed line as its whole run of cells. Both the cells and the lines are sorted.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        let mut lines: Vec<Vec<Cell>> = match self.winner {
            Some(winner) => lines(self.rules, self.cells_of(winner)).collect(),
            None => Vec::new(),
        };
        lines.sort_unstable();
        lines
    }

    /// Each run of either side's that is too long to win, sorted like the winning lines. Only the
    /// exact rule has any.
    pub fn overlines(&self) -> Vec<Vec<Cell>> {
        if !self.rules.is_exact() {
            return Vec::new();
        }
        let is_too_long = |length: usize| length > usize::from(self.rules.win_length());
        let mut overlines: Vec<Vec<Cell>> = Mark::ALL
            .into_iter()
            .flat_map(|mark| runs(self.shape(), self.cells_of(mark), is_too_long))
            .collect();
        overlines.sort_unstable();
        overlines
    }
}

/// The runs in `held` that win.
pub(super) fn lines(rules: Rules, held: CellSet) -> impl Iterator<Item = Vec<Cell>> {
    runs(rules.shape(), held, move |length| rules.is_winning_run(length))
}

/// The unbroken runs in `held` whose length `is_wanted`, each from end to end.
fn runs(
    shape: Shape,
    held: CellSet,
    is_wanted: impl Fn(usize) -> bool + Copy,
) -> impl Iterator<Item = Vec<Cell>> {
    held.iter().flat_map(move |start| {
        Shape::DIRECTIONS.into_iter().filter_map(move |(down, right)| {
            let run = || shape.ray(start, (down, right)).take_while(|&cell| held.contains(cell));
            let before = shape.ray(start, (-down, -right)).nth(1);
            let starts_here = !before.is_some_and(|cell| held.contains(cell));
            (starts_here && is_wanted(run().count())).then(|| run().collect())
        })
    })
}
