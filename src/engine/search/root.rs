//! The moves of the position that is asked about, and what has been found out about each.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::{Search, alpha_beta::SLACK, moves::PLY, ordering};
use crate::{
    engine::{
        Evaluation, Verdict,
        board::{Board, Situation},
        dice::Dice,
        pattern::Threat,
        score::{self, Bounds, Depth, INFINITY, LIKELY_WIN, Score, UNBOUNDED, is_win},
        table::OutOfNodes,
    },
    rules::{Cell, CellSet, Shape},
};

/// The top of the search tree.
pub struct Root {
    pub board: Board,
    /// The best so far is first.
    moves: Vec<Candidate>,
}

struct Candidate {
    cell: Cell,
    verdict: Verdict,
    /// How far the policy rates it below its favourite, or zero once it has been the best.
    shortfall: i32,
    /// The nodes that the full search spent on it. A good move takes more to refute than a bad one.
    nodes: u32,
}

impl Root {
    /// Reads the threats after every move. That has no budget, so none is overlooked. The
    /// `table_move`, which an earlier search found best, is tried first.
    pub fn new(
        board: &Board,
        known: &[Evaluation],
        table_move: Option<Cell>,
        dice: &mut Dice,
    ) -> Self {
        let model = board.policy([None; 2]);
        let policy = |cell: Cell| {
            if board.is_empty() { centrality(board.shape(), cell) } else { model(cell) }
        };
        let favourite = board.free().iter().map(policy).max().unwrap_or_default();
        let candidate = |cell: Cell| {
            let mut verdict = verdict_by_threats(board, cell);
            if let Some(known) = known.iter().find(|known| known.cell == cell) {
                verdict.tighten(known.verdict);
            }
            let shortfall = if table_move == Some(cell) { -1 } else { favourite - policy(cell) };
            Candidate { cell, verdict, shortfall, nodes: 0 }
        };
        let mut moves: Vec<Candidate> = board.free().iter().map(candidate).collect();
        // The sort is stable, so the dice decide among equals.
        moves.shuffle(dice);
        moves.sort_by_key(|each| (Reverse(each.verdict), each.shortfall));
        Self { board: board.clone(), moves }
    }

    pub fn leader(&self) -> Option<Cell> {
        self.moves.first().map(|leader| leader.cell)
    }

    pub fn best_verdict(&self) -> Option<Verdict> {
        self.moves.iter().map(|each| each.verdict).max()
    }

    /// Whether a move is proved to win, or every move to lose.
    pub fn is_decided(&self) -> bool {
        self.best_verdict() != Some(Verdict::Unknown)
    }

    /// Every move, or on an empty board only the centre. The estimate hardly tells the cells around
    /// it apart, so a search among them would pick one by its noise.
    pub fn worth_searching(&self) -> CellSet {
        if self.board.is_empty() {
            CellSet::from_iter([self.board.shape().centre()])
        } else {
            self.board.free()
        }
    }

    /// Every move, in the order of preference.
    pub fn into_evaluations(mut self) -> Vec<Evaluation> {
        let leader = self.leader();
        self.moves
            .sort_by_key(|each| Reverse((each.verdict, Some(each.cell) == leader, each.nodes)));
        self.moves
            .iter()
            .map(|each| Evaluation { cell: each.cell, verdict: each.verdict })
            .collect()
    }

    /// Searches the moves among `cells`, and gives the best score. Each new best move goes to the
    /// front at once, so that an unfinished iteration counts too.
    pub fn iterate(
        &mut self,
        search: &mut Search,
        cells: CellSet,
        depth: Depth,
        mut bounds: Bounds,
    ) -> Result<Score, OutOfNodes> {
        let mut best = -INFINITY;
        // How many of the moves so far do not lose.
        let mut rivals: u8 = 0;
        for place in 0..self.moves.len() {
            let candidate = &mut self.moves[place];
            if !cells.contains(candidate.cell) || matches!(candidate.verdict, Verdict::Lose(_)) {
                continue;
            }
            let reduction = ordering::late_move_reduction(candidate.shortfall, rivals);
            let has_a_safe_move = best > -LIKELY_WIN;
            if has_a_safe_move && reduction > depth + PLY + SLACK {
                continue;
            }
            // Missing a good move costs more here than further down, so it is reduced less.
            let reduction = (rivals > 0).then_some(reduction * 2 / 3);
            let nodes_before = search.nodes;
            let score =
                search.score_of_move(&self.board, candidate.cell, depth, reduction, &bounds)?;
            if search.attacker.is_none() {
                candidate.nodes += search.nodes - nodes_before;
            }
            candidate.verdict.tighten(score::verdict(score, &bounds, self.board.free_count()));
            rivals += u8::from(!is_win(-score));
            best = best.max(score);
            if score > bounds.start {
                bounds.start = score;
                candidate.shortfall = 0;
                self.moves[..=place].rotate_right(1);
            }
            if bounds.is_empty() {
                break;
            }
        }
        Ok(best)
    }
}

/// A rating of opening moves: zero for the centre, and less the further a cell is from it.
fn centrality(shape: Shape, cell: Cell) -> i32 {
    let (rows, cols) = shape.distance(cell, shape.centre());
    -(i32::from(rows).pow(2) + i32::from(cols).pow(2))
}

/// What the threats on the board prove of a move, with no search.
fn verdict_by_threats(board: &Board, cell: Cell) -> Verdict {
    if board.cells(board.mover(), Threat::Five).contains(cell) {
        return Verdict::Win(1);
    }
    let mut after = board.clone();
    after.play(cell);
    match after.situation() {
        Situation::Decided(score) => score::verdict(-score, &UNBOUNDED, board.free_count()),
        _ => Verdict::Unknown,
    }
}
