//! The plan of one search: what is tried at the root, and with how much of the budget.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::{
    OutOfNodes, Search,
    alpha_beta::Bounds,
    board::Board,
    fours::FollowUp,
    score::{self, DRAW, INFINITY, Score},
    table::Table,
    threats::Situation,
};
use crate::{
    engine::{Analysis, Evaluation, SMALL_BOARD, Verdict, dice::Dice},
    rules::{Mark, Position, Shape},
};

/// With no more free cells than this, most of the budget goes to searching to the end.
const PROVABLE: u8 = 25;
/// How many root moves each round of deepening looks at.
const ROOT_WIDTH: usize = 16;
/// The longest run of fours that is looked for: a win in 27 plies.
const MAX_FOURS: u8 = 12;

/// A forced move is still searched this deep, to say whether it wins or loses.
const SHALLOW: u8 = 2;

const UNBOUNDED: Bounds = -INFINITY..INFINITY;

/// The nodes of one search, set for a quarter of a second. A node takes longer the more windows
/// pass through a cell.
fn budget(board: &Board, shape: Shape) -> u64 {
    12_000_000 / (board.geometry.through(shape.centre()).len() as u64 + 6)
}

/// The root's moves, the most promising first, and what has been proved of each.
struct Root {
    search: Search,
    moves: Vec<Evaluation>,
}

pub fn analyse(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Analysis> {
    let mut root = Root::new(position, mover, dice);
    let shape = position.shape();
    if shape.cell_count() <= SMALL_BOARD {
        root.spend(u64::MAX, |root| root.solve(UNBOUNDED));
    } else {
        let budget = budget(&root.search.board, shape);
        let provable = root.search.board.free_count() <= PROVABLE;
        root.spend(u64::MAX, Root::read_threats);
        root.spend(budget / 4, Root::find_win_by_fours);
        root.spend(if provable { budget / 8 } else { budget }, Root::deepen);
        if provable {
            root.spend(budget, |root| root.solve(DRAW - 1..DRAW + 1));
        }
    }
    root.moves.sort_by_key(|candidate| Reverse(candidate.verdict.or_unknown()));
    Some(Analysis { suggestion: root.moves.first()?.cell, evaluations: root.moves })
}

impl Root {
    fn new(position: &Position, mover: Mark, dice: &mut Dice) -> Self {
        let board = Board::new(position, mover);
        let wins = board.winning_cells(mover);
        let mut candidates: Vec<Evaluation> = position
            .legal_moves()
            .map(|cell| Evaluation {
                cell,
                verdict: if wins.contains(cell) { Verdict::Win(1) } else { Verdict::Unknown },
            })
            .collect();
        // The sort is stable, so the shuffle breaks its ties. The centre decides an empty board.
        let shape = position.shape();
        let centre = shape.centre();
        candidates.shuffle(dice);
        candidates.sort_by_cached_key(|&Evaluation { cell, .. }| {
            let rows_off = shape.row_of(cell).abs_diff(shape.row_of(centre));
            let cols_off = shape.col_of(cell).abs_diff(shape.col_of(centre));
            (Reverse(board.urgency(cell)), rows_off.max(cols_off) / 2)
        });
        let table = Table::new(board.free_count());
        Self { search: Search { board, table, ply: 0, nodes: 0, node_limit: 0 }, moves: candidates }
    }

    /// Runs a stage until it is done or the search has used `node_limit` nodes in all. What the
    /// stage has proved by then stands.
    fn spend(&mut self, node_limit: u64, stage: impl FnOnce(&mut Self) -> Result<(), OutOfNodes>) {
        self.search.node_limit = node_limit;
        let (Ok(()) | Err(OutOfNodes)) = stage(self);
    }

    fn is_won(&self) -> bool {
        self.moves.iter().any(|candidate| matches!(candidate.verdict, Verdict::Win(_)))
    }

    /// One node a move and no budget, so that a threat is never overlooked.
    fn read_threats(&mut self) -> Result<(), OutOfNodes> {
        for candidate in unproved(&mut self.moves) {
            let reply =
                self.search.after(candidate.cell, |search| Ok(search.board.situation(1)))?;
            if let Situation::Decided(score) = reply {
                candidate.verdict = exact_verdict(-score, UNBOUNDED);
            }
        }
        Ok(())
    }

    fn find_win_by_fours(&mut self) -> Result<(), OutOfNodes> {
        let attacks = self.search.board.four_making_cells(self.search.board.mover());
        for fours in 1..=MAX_FOURS {
            if self.is_won() {
                break;
            }
            for candidate in unproved(&mut self.moves).filter(|each| attacks.contains(each.cell)) {
                if let Some(win) =
                    self.search.win_from_four(candidate.cell, fours, FollowUp::Any)?
                {
                    candidate.verdict = exact_verdict(win, UNBOUNDED);
                }
            }
        }
        Ok(())
    }

    /// Iterative deepening. It ends early once there is nothing left to choose between.
    fn deepen(&mut self) -> Result<(), OutOfNodes> {
        for depth in 0..self.search.board.free_count() {
            let playable =
                self.moves.iter().filter(|candidate| !is_lost(candidate.verdict)).count();
            if self.is_won() || playable < 2 && depth > SHALLOW {
                break;
            }
            self.bring_best_forward(depth)?;
        }
        Ok(())
    }

    /// Moves each new best move to the front at once, so that an unfinished round counts too.
    fn bring_best_forward(&mut self, depth: u8) -> Result<(), OutOfNodes> {
        let mut bounds = UNBOUNDED;
        let mut tried = 0;
        for place in 0..self.moves.len() {
            let candidate = &mut self.moves[place];
            if is_lost(candidate.verdict) || tried == ROOT_WIDTH {
                continue;
            }
            let score = match tried {
                0 => self.search.score_of_move(candidate.cell, depth, bounds.clone())?,
                _ => self.search.score_of_later_move(candidate.cell, depth, bounds.clone())?,
            };
            if candidate.verdict == Verdict::Unknown {
                candidate.verdict = score::verdict(score, bounds.start, bounds.end);
            }
            if is_lost(candidate.verdict) {
                continue;
            }
            tried += 1;
            if score > bounds.start {
                bounds.start = score;
                self.moves[..=place].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Searches each open move to the end of the game.
    fn solve(&mut self, bounds: Bounds) -> Result<(), OutOfNodes> {
        let depth = self.search.board.free_count();
        for candidate in unproved(&mut self.moves) {
            let score = self.search.score_of_move(candidate.cell, depth, bounds.clone())?;
            candidate.verdict = exact_verdict(score, bounds.clone());
        }
        Ok(())
    }
}

fn unproved(moves: &mut [Evaluation]) -> impl Iterator<Item = &mut Evaluation> {
    moves.iter_mut().filter(|candidate| candidate.verdict == Verdict::Unknown)
}

fn is_lost(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Lose(_))
}

/// The verdict of a score that owes nothing to an estimate, so that zero is a draw.
fn exact_verdict(score: Score, bounds: Bounds) -> Verdict {
    if score == DRAW { Verdict::Draw } else { score::verdict(score, bounds.start, bounds.end) }
}
