//! 3×3 written out the plainest way, to judge the server by. A board is nine of `X`, `O` and `.`.

use std::collections::HashMap;

use serde_json::{Value, json};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [0, 3, 6], [0, 4, 8], [1, 4, 7], [2, 4, 6], [2, 5, 8], [3, 4, 5], [6, 7, 8]];

pub type Board = [char; 9];

pub fn other(mark: char) -> char {
    if mark == 'X' { 'O' } else { 'X' }
}

pub fn lines(board: &Board) -> Vec<[usize; 3]> {
    let is_full = |line: &[usize; 3]| {
        ['X', 'O'].iter().any(|&mark| line.iter().all(|&cell| board[cell] == mark))
    };
    LINES.into_iter().filter(is_full).collect()
}

pub fn legal_moves(board: &Board) -> Vec<usize> {
    (0..9).filter(|&cell| board[cell] == '.' && lines(board).is_empty()).collect()
}

pub fn play(mut board: Board, cell: usize, mark: char) -> Board {
    board[cell] = mark;
    board
}

/// The fields that a game and an analysis share.
pub fn state(board: &Board, turn: char) -> Value {
    let winner = lines(board).first().map(|line| board[line[0]]);
    let is_on = !legal_moves(board).is_empty();
    let status = match winner {
        Some('X') => "x_won",
        Some(_) => "o_won",
        None if is_on => "in_progress",
        None => "draw",
    };
    json!({
        "board": board.map(|cell| (cell != '.').then_some(cell)),
        "status": status,
        "turn": is_on.then_some(turn),
        "winner": winner,
        "winning_lines": lines(board),
    })
}

/// Every board that play reaches, with the side to move and the minimax score of each move.
pub struct Solved(pub HashMap<Board, (char, Vec<(usize, i32)>)>);

impl Solved {
    pub fn opened_by(first: char) -> Self {
        let mut solved = Self(HashMap::new());
        solved.score(['.'; 9], first);
        solved
    }

    /// 10 less the plies for a win, the negation of that for a loss, and 0 for a draw.
    fn score(&mut self, board: Board, turn: char) -> i32 {
        if !self.0.contains_key(&board) {
            let score = |cell| {
                let reply = self.score(play(board, cell, turn), other(turn));
                (cell, reply.signum() - reply)
            };
            let scores = legal_moves(&board).into_iter().map(score).collect();
            self.0.insert(board, (turn, scores));
        }
        let best = self.0[&board].1.iter().map(|&(_, score)| score).max();
        best.unwrap_or(if lines(&board).is_empty() { 0 } else { -10 })
    }
}

/// Replays a game's moves, and asserts that the rest of it follows from them.
pub fn assert_possible(game: &Value) {
    let mut turn = game["first"].as_str().unwrap().parse().unwrap();
    let mut board = ['.'; 9];
    for cell in serde_json::from_value::<Vec<usize>>(game["moves"].clone()).unwrap() {
        assert!(legal_moves(&board).contains(&cell), "{game}");
        (board, turn) = (play(board, cell, turn), other(turn));
    }
    let mut expected = state(&board, turn);
    expected["legal_moves"] = json!(legal_moves(&board));
    if game["status"] == "waiting" || game["ended_by"] == "resignation" {
        assert_eq!(expected["status"], "in_progress", "{game}");
        expected = json!({"board": expected["board"], "turn": null, "legal_moves": [], "winning_lines": []});
    }
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&game[name], value, "`{name}` in {game}");
    }
    if game["mode"] == "computer" && !game["turn"].is_null() {
        assert_eq!(game["turn"], game["player"], "the computer has not replied in {game}");
    }
    let scored: u64 = game["score"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    let ended = u64::from(!game["ended_by"].is_null());
    assert!((ended..game["round"].as_u64().unwrap() + ended).contains(&scored), "{game}");
}
