//! A plain depth-2 alpha-beta on the engine's own evaluation, so that a match measures the search.

use tictactoe::internals::{Cell, Mark, Position, SearchBoard};

const WIN: i32 = 100_000;

pub fn choose_move(position: &Position, mover: Mark) -> Option<Cell> {
    negamax(&mut SearchBoard::new(position, mover), 2, -2 * WIN, 2 * WIN).1
}

fn negamax(board: &mut SearchBoard, depth: i32, mut alpha: i32, beta: i32) -> (i32, Option<Cell>) {
    if depth == 0 || board.free_count() == 0 {
        return (board.estimate().into(), None);
    }
    if let Some(cell) = board.winning_cells(board.mover()).first() {
        return (WIN + depth, Some(cell));
    }
    let mut best: Option<Cell> = None;
    for cell in board.free() & board.near_marks() {
        board.place(cell);
        let score = -negamax(board, depth - 1, -beta, -alpha).0;
        board.lift(cell);
        if score > alpha {
            (alpha, best) = (score, Some(cell));
        }
        if alpha >= beta {
            break;
        }
    }
    (alpha, best)
}
