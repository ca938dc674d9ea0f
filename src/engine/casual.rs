//! Moves that are chosen without a search.

use rand::{RngExt, seq::IteratorRandom};

use super::{
    board::Board,
    dice::Dice,
    pattern::{Pattern, Threat},
};
use crate::rules::{Cell, CellSet, Mark, Position};

/// `easy` adds a random number below this to each move's rating. That is twice the range of the
/// ratings, so it often passes over its best line.
const EASY_NOISE: u8 = 22;
/// `medium` adds so little that it only chooses among moves that are nearly equal.
const MEDIUM_NOISE: u8 = 6;

/// On a small board: takes a cell that completes a line for the first of `marks` that has one, or
/// else plays anywhere. For the opponent's mark, that is a block.
pub fn line_or_any(position: &Position, marks: &[Mark], dice: &mut Dice) -> Option<Cell> {
    for &mark in marks {
        let completing = position.legal_moves().filter(|&cell| position.completes_line(mark, cell));
        if let Some(cell) = completing.choose(dice) {
            return Some(cell);
        }
    }
    position.legal_moves().choose(dice)
}

/// On a large board: sees one move ahead, and otherwise adds to one of its lines, often not the
/// best.
pub fn easy(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Cell> {
    let board = Board::new(position, mover);
    let cells = wins_or_blocks(&board).unwrap_or_else(|| beside_marks(position));
    cells
        .iter()
        .max_by_key(|&cell| best_line(&board, mover, cell) + dice.random_range(0..EASY_NOISE))
}

/// On a large board: also makes open fours and stops them. It looks at one line at a time, so it
/// does not see where two threes would cross.
pub fn medium(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Cell> {
    let board = Board::new(position, mover);
    let cells = wins_or_blocks(&board)
        .or_else(|| forks_or_defences(&board))
        .unwrap_or_else(|| beside_marks(position));
    cells.iter().max_by_key(|&cell| {
        let attack = best_line(&board, mover, cell);
        let defence = best_line(&board, !mover, cell);
        2 * attack + defence + dice.random_range(0..MEDIUM_NOISE)
    })
}

/// The cells that make a fork for the mover, or else stop the opponent's.
fn forks_or_defences(board: &Board) -> Option<CellSet> {
    if let Some(forks) = non_empty(board.cells(board.mover(), Threat::Fork)) {
        return Some(forks);
    }
    let opposing_forks = non_empty(board.cells(!board.mover(), Threat::Fork))?;
    // If no move stops them all, it stops one.
    Some(non_empty(board.defences()).unwrap_or(opposing_forks))
}

/// The cells that complete a line of the mover's, or else one of the opponent's.
fn wins_or_blocks(board: &Board) -> Option<CellSet> {
    [board.mover(), !board.mover()]
        .into_iter()
        .find_map(|mark| non_empty(board.cells(mark, Threat::Five)))
}

/// The rank of the best pattern that `mark` would make. A four that can be blocked is no better
/// than the three that it uses up.
fn best_line(board: &Board, mark: Mark, cell: Cell) -> u8 {
    match board.cross(mark, cell).sorted()[0] {
        Pattern::Four => Pattern::Three as u8,
        pattern => pattern as u8,
    }
}

/// The free cells that touch a mark, or those around the centre of an empty board. A move far from the
/// others would look like a fault rather than a weak move.
fn beside_marks(position: &Position) -> CellSet {
    let shape = position.shape();
    let occupied = position.occupied();
    if occupied.is_empty() {
        shape.around(shape.centre()).collect()
    } else {
        occupied.iter().flat_map(|cell| shape.around(cell)).collect::<CellSet>() - occupied
    }
}

fn non_empty(cells: CellSet) -> Option<CellSet> {
    (!cells.is_empty()).then_some(cells)
}
