//! Negamax with alpha-beta pruning, in its principal-variation form.
//!
//! Negamax is minimax with every score taken from the side to move, so that both sides maximise.
//! Alpha, the start of the bounds, is what the mover can already get elsewhere. Beta, their end, is
//! the most that the opponent will allow. Once alpha reaches beta, the other moves do not matter.

use super::{
    Search,
    moves::Moves,
    ordering::{self, Ranking},
};
use crate::{
    engine::{
        board::{Board, Situation},
        score::{Bounds, Depth, INFINITY, LIKELY_WIN, Score, is_win, opposite},
        table::OutOfNodes,
    },
    rules::Cell,
};

/// A move is left out once its reduction exceeds the depth by this much.
pub const SLACK: Depth = 52;
/// The slack while every move so far loses.
const DESPERATE_SLACK: Depth = 190;
/// Futility margins: how far above beta an estimate must be to stand without a search, and how much
/// more for each four units of depth.
const LEAD: i32 = 60;
const LEAD_PER_DEPTH: i32 = 10;
/// How far below alpha it must be. That is more, because the mover may have an attack.
const LAG: i32 = 120;
const LAG_PER_DEPTH: i32 = 15;

impl Search {
    /// The mover's score for playing `cell`, with `depth` left after it.
    ///
    /// A late move comes with a `reduction`, and is expected to be no better than alpha. That is
    /// cheaper to confirm, so it gets the full depth and bounds only if it does better.
    pub(super) fn score_of_move(
        &mut self,
        board: &Board,
        cell: Cell,
        depth: Depth,
        reduction: Option<Depth>,
        bounds: &Bounds,
    ) -> Result<Score, OutOfNodes> {
        self.after(board, cell, |search, board| {
            if let Some(reduction) = reduction {
                // These bounds only ask whether the move is better than alpha.
                let narrow = opposite(&(bounds.start..bounds.start + 1));
                let mut score = -search.negamax(board, depth - reduction, &narrow)?;
                let was_reduced = reduction > 0 && depth > 0;
                if score > bounds.start && was_reduced {
                    score = -search.negamax(board, depth, &narrow)?;
                }
                if score <= bounds.start || score >= bounds.end {
                    return Ok(score);
                }
            }
            Ok(-search.negamax(board, depth, &opposite(bounds))?)
        })
    }

    /// The score of the position for the side to move.
    pub(super) fn negamax(
        &mut self,
        board: &Board,
        depth: Depth,
        bounds: &Bounds,
    ) -> Result<Score, OutOfNodes> {
        let must_defend = match board.situation() {
            Situation::Decided(score) => return Ok(score),
            // A forced move costs no depth, so that fours cannot push a loss out of sight.
            Situation::MustBlock(block) => {
                return self.score_of_move(board, block, depth, None, bounds);
            }
            Situation::MustDefend => true,
            Situation::Quiet => false,
        };
        // `situation` sees every win in one ply or three, so a win in five is the most to hope for.
        if board.win_in(5) <= bounds.start {
            return Ok(board.win_in(5));
        }
        let depth = depth.max(0);
        let known = self.table.get(board.hash());
        if let Some(score) = known.and_then(|entry| entry.settles(depth, bounds)) {
            return Ok(score);
        }

        let opposing_vcf =
            if must_defend || depth == 0 { None } else { self.threatened_vcf(board)? };
        let is_threatened = must_defend || opposing_vcf.is_some();
        // A search for a win by threats has failed once the defender is free to move.
        if !is_threatened && self.attacker == Some(!board.mover()) {
            return Ok(-LIKELY_WIN);
        }
        // The model has only learnt positions with no fork to answer.
        let estimate = (!must_defend).then(|| self.estimate(board));
        if let Some(estimate) = estimate
            && !is_threatened
            && is_far_ahead(estimate, depth, bounds)
        {
            return Ok(estimate);
        }
        // A position that is in the table has been searched for a VCF already. A leaf looks again,
        // since it has no other way to see the win.
        if (known.is_none() || depth == 0)
            && let Some(win) = self.vcf(board)?
            && (win.score >= bounds.end || depth == 0)
        {
            // There may be a faster win, so these bounds store the score as a lower bound.
            self.table.put(board.hash(), depth, &(-INFINITY..win.score), win.score, None);
            return Ok(win.score);
        }
        if let Some(estimate) = estimate
            && is_far_behind(estimate, depth, bounds)
        {
            return Ok(estimate);
        }

        let moves = match opposing_vcf {
            Some(vcf) => Moves::against_vcf(&vcf),
            None if must_defend => Moves::against_fork(board, depth),
            None if self.attacker.is_some() => Moves::attacks(board),
            None => Moves::quiet(board),
        };
        let table_move =
            known.and_then(|entry| entry.best_move).filter(|&cell| moves.all.contains(cell));
        let (score, best_move) = self.best_of(board, &moves, table_move, depth, bounds.clone())?;
        self.table.put(board.hash(), depth, bounds, score, best_move.or(table_move));
        Ok(score)
    }

    /// The best score among `moves`, and its move if that is better than alpha. The `table_move`, which
    /// an earlier search found best, goes first and often spares the rating of the others.
    fn best_of(
        &mut self,
        board: &Board,
        moves: &Moves,
        mut table_move: Option<Cell>,
        depth: Depth,
        mut bounds: Bounds,
    ) -> Result<(Score, Option<Cell>), OutOfNodes> {
        let mut best = moves.floor;
        let mut best_move: Option<Cell> = None;
        let mut untried = moves.all;
        let mut ranking = Ranking::default();
        // How many of the moves so far do not seem to lose.
        let mut rivals: u8 = 0;
        while !untried.is_empty() && !bounds.is_empty() {
            // Every move is tried only where the bounds ask whether a loss is certain.
            let is_proving_a_loss = is_win(-best) && is_win(-bounds.start);
            if table_move.is_none() && ranking.is_empty() {
                let likely = untried & moves.likely;
                let cells = if likely.is_empty() && is_proving_a_loss { untried } else { likely };
                self.rate(board, cells, &mut ranking);
            }
            let next = match table_move.take() {
                Some(cell) => Some((cell, 0)),
                None => ranking.pop(),
            };
            let Some((cell, shortfall)) = next else { break };
            let is_late = untried != moves.all;
            let reduction = is_late.then(|| ordering::late_move_reduction(shortfall, rivals));
            let slack = if best <= -LIKELY_WIN { DESPERATE_SLACK } else { SLACK };
            if !is_proving_a_loss && reduction.is_some_and(|reduction| reduction > depth + slack) {
                break;
            }
            untried.remove(cell);
            let score = self.score_of_move(board, cell, depth - moves.cost, reduction, &bounds)?;
            rivals += u8::from(score > -LIKELY_WIN);
            best = best.max(score);
            if score > bounds.start {
                bounds.start = score;
                best_move = Some(cell);
            }
            let [_, last] = self.last_moves(board);
            self.history.record(board.mover(), cell, last, bounds.is_empty());
        }
        // A move that was left out might have saved the game.
        Ok((if untried.is_empty() { best } else { best.max(-LIKELY_WIN) }, best_move))
    }
}

/// Whether the estimate can stand for a search that would end above beta. It cannot answer whether a
/// position is lost, while there is depth to find out.
fn is_far_ahead(estimate: Score, depth: Depth, bounds: &Bounds) -> bool {
    let lead = i32::from(estimate) - i32::from(bounds.end);
    match depth {
        0 => lead >= 0,
        _ => bounds.end > -LIKELY_WIN && lead >= LEAD + depth * LEAD_PER_DEPTH / 4,
    }
}

/// Whether the estimate can stand for a search that would end below alpha. With no depth left, every
/// estimate does.
fn is_far_behind(estimate: Score, depth: Depth, bounds: &Bounds) -> bool {
    let lag = i32::from(bounds.start) - i32::from(estimate);
    depth == 0 || (bounds.start < LIKELY_WIN && lag >= LAG + depth * LAG_PER_DEPTH / 4)
}
