//! What the search needs to know about a shape, worked out once a search.

use rand::{RngExt, SeedableRng};

use crate::{
    engine::dice::Dice,
    rules::{Cell, CellSet, Shape},
};

/// The number of a *window*: `win_length` cells in a line. A side wins by filling any window.
pub type Window = u16;

pub struct Geometry {
    windows: Vec<CellSet>,
    through: Vec<Vec<Window>>,
    near: Vec<CellSet>,
    keys: Vec<[u64; 2]>,
}

impl Geometry {
    pub fn new(shape: Shape) -> Self {
        let length = usize::from(shape.win_length());
        let windows: Vec<CellSet> = shape
            .cells()
            .flat_map(|start| Shape::DIRECTIONS.map(|way| shape.ray(start, way).take(length)))
            .map(CellSet::from_iter)
            .filter(|cells| cells.len() == length)
            .collect();
        let mut through: Vec<Vec<Window>> = vec![Vec::new(); shape.cell_count().into()];
        for (window, cells) in (0..).zip(&windows) {
            for cell in *cells {
                through[cell.index()].push(window);
            }
        }
        let mut dice = Dice::seed_from_u64(0);
        Self {
            windows,
            through,
            near: shape.cells().map(|cell| shape.around(cell, 2).collect()).collect(),
            keys: shape.cells().map(|_| [dice.random(), dice.random()]).collect(),
        }
    }

    pub fn window_count(&self) -> usize {
        self.windows.len()
    }

    pub fn cells_of(&self, window: Window) -> CellSet {
        self.windows[usize::from(window)]
    }

    pub fn through(&self, cell: Cell) -> &[Window] {
        &self.through[cell.index()]
    }

    /// The cells within two steps along a line.
    pub fn near(&self, cell: Cell) -> CellSet {
        self.near[cell.index()]
    }

    /// The cell's Zobrist keys, one for each mark.
    pub fn keys(&self, cell: Cell) -> [u64; 2] {
        self.keys[cell.index()]
    }
}
