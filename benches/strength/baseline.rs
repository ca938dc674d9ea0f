//! Two plain opponents to measure the levels against.

use rand::RngExt;
use tictactoe::internals::{Cell, SearchBoard, pattern::Threat};

use crate::Dice;

const WIN: i32 = 100_000;

/// Extends its own best line, and never defends.
pub fn beginner(board: &SearchBoard, dice: &mut Dice) -> Option<Cell> {
    let best_line = |cell: Cell| board.cross(board.mover(), cell).sorted()[0];
    board.free().iter().max_by_key(|&cell| (best_line(cell), dice.random::<u32>()))
}

/// A depth-2 alpha-beta on the engine's own estimate, so that a match measures the search.
pub fn depth_two(board: &SearchBoard) -> Option<Cell> {
    negamax(board, 2, -2 * WIN, 2 * WIN).1
}

fn negamax(board: &SearchBoard, depth: i32, mut alpha: i32, beta: i32) -> (i32, Option<Cell>) {
    if let Some(cell) = board.cells(board.mover(), Threat::Five).first() {
        return (WIN + depth, Some(cell));
    }
    // The estimate leaves open threes to the search.
    if depth == 0 && board.has(board.mover(), Threat::Fork) {
        return (WIN / 2, None);
    }
    if depth == 0 || board.free_count() == 0 {
        return (board.estimate(), None);
    }
    let mut best: Option<Cell> = None;
    for cell in board.free().iter() {
        let mut next = board.clone();
        next.play(cell);
        let score = -negamax(&next, depth - 1, -beta, -alpha).0;
        if score > alpha {
            alpha = score;
            best = Some(cell);
        }
        if alpha >= beta {
            break;
        }
    }
    (alpha, best)
}
