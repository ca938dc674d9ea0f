//! The lines on a board: those that win, those that are one mark short, and those that are too long.

use super::{Cell, CellSet, Direction, Mark, Position, Rules, Shape};

impl Position {
    /// Every completed line as its whole run of cells. Both the cells and the lines are sorted.
    ///
    /// ```text
    /// X O X
    /// O X O      The move in the centre made two lines:
    /// X O X      [0, 4, 8] and [2, 4, 6].
    /// ```
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        let Some(winner) = self.winner else { return Vec::new() };
        let mut lines: Vec<Vec<Cell>> = winning_runs(self.rules, self.cells_of(winner)).collect();
        lines.sort_unstable();
        lines
    }

    /// Whether `mark` would have a line through `cell` if it held that cell. In each direction it
    /// counts outwards from the cell, both ways:
    ///
    /// ```text
    /// O X X * X X . X      two behind, the cell itself, and two ahead make five
    /// ```
    pub fn completes_line(&self, mark: Mark, cell: Cell) -> bool {
        let held = self.cells_of(mark);
        let marks_towards = |direction: Direction| {
            let neighbours = self.shape().ray(cell, direction).skip(1);
            neighbours.take_while(|&next| held.contains(next)).count()
        };
        Shape::DIRECTIONS.into_iter().any(|(down, right)| {
            let behind = marks_towards((-down, -right));
            let ahead = marks_towards((down, right));
            self.rules.is_winning_run(behind + 1 + ahead)
        })
    }

    /// The cells at which the side that is not to move would complete a line, in rising order.
    /// There are none once the game is over.
    ///
    /// ```text
    /// X O .
    /// X X *      O is to move, and X threatens
    /// * . O      to win at 5 and at 6.
    /// ```
    pub fn threats(&self) -> Vec<Cell> {
        self.legal_moves().filter(|&cell| self.completes_line(!self.next, cell)).collect()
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

/// Whether a side that held these cells would have won.
pub(super) fn has_line(rules: Rules, held: CellSet) -> bool {
    winning_runs(rules, held).next().is_some()
}

pub(super) fn winning_runs(rules: Rules, held: CellSet) -> impl Iterator<Item = Vec<Cell>> {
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
