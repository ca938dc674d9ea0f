//! Alpha-beta to the end of the game, for positions with few free cells. It estimates nothing,
//! so it can prove draws too.

mod bits;
mod pairing;
mod prospects;
mod windows;

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use smallvec::SmallVec;
pub use windows::{is_dead_draw, window_from};

use bits::{Bits, indexes};
use prospects::Prospects;
use windows::Window;

use super::{
    Evaluation, Solution, Verdict,
    dice::Dice,
    score::{self, Bounds, DRAW, Score, UNBOUNDED, opposite, win_in},
    table::{OutOfNodes, TranspositionTable},
};
use crate::rules::{Cell, CellSet, Mark, Position, Shape};

/// The most free cells that the solver is asked about.
pub const MAX_FREE: u8 = 25;

/// What a node costs besides its windows, counted in windows.
const NODE_OVERHEAD: u32 = 16;
/// How many of its best blocks a side tries to follow with a pairing strategy.
const PAIRING_ATTEMPTS: usize = 3;

pub struct Solver {
    start: State,
    /// The cells that are free at the start. Each has the bit of its index here.
    free: Vec<Cell>,
    /// The runs of cells that each side could still fill at the start.
    windows: [Vec<Window<Bits>>; 2],
    table: TranspositionTable,
    /// How many more windows may be looked at.
    pub work_left: u32,
    work_per_node: u32,
}

/// A node of the search.
#[derive(Clone, Copy)]
struct State {
    mover: Mark,
    free: Bits,
    /// What the mover has taken since the start, and what the opponent has.
    taken: [Bits; 2],
}

/// Whether every position of this shape is solved, so that no outcome is unknown.
pub fn solves_all_of(shape: Shape) -> bool {
    shape.cell_count() <= MAX_FREE
}

/// Solves a board of up to 16 cells, with the exact plies of every win and loss.
pub fn solve(position: &Position, mover: Mark, dice: &mut Dice) -> Option<Solution> {
    let shape = position.shape();
    let windows: Vec<Window<CellSet>> = Mark::ALL.map(|mark| windows::of(position, mark)).concat();
    let mut evaluations: Vec<Evaluation> =
        position.legal_moves().map(|cell| Evaluation { cell, verdict: Verdict::Unknown }).collect();
    // Of equal moves the most urgent is played, then a central one, then the luckiest.
    evaluations.shuffle(dice);
    evaluations.sort_by_cached_key(|&Evaluation { cell, .. }| {
        let (rows_off, cols_off) = shape.distance(cell, shape.centre());
        (Reverse(windows::urgency(&windows, cell, position.rules())), rows_off.max(cols_off) / 2)
    });
    let mut solver = Solver::new(position, mover, u32::MAX);
    for Evaluation { cell, verdict } in &mut evaluations {
        *verdict = solver.verdict(*cell, &UNBOUNDED);
    }
    let best_move = evaluations.iter().min_by_key(|each| Reverse(each.verdict))?.cell;
    Some(Solution { best_move, evaluations })
}

impl State {
    fn after(self, cell: Bits) -> Self {
        let [ours, theirs] = self.taken;
        Self { mover: !self.mover, free: self.free ^ cell, taken: [theirs, ours | cell] }
    }

    #[expect(clippy::cast_possible_truncation, reason = "there are 32 bits")]
    fn free_count(self) -> u8 {
        self.free.count_ones() as u8
    }

    /// A different number for every state. The multiplication stirs the high bits best, and the swap
    /// brings those down to where the table looks.
    fn hash(self) -> u64 {
        let both = u64::from(self.taken[0]) << 32 | u64::from(self.taken[1]);
        both.wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes()
    }
}

impl Solver {
    /// It gives up once it has looked at `work` windows.
    pub fn new(position: &Position, mover: Mark, work: u32) -> Self {
        let free: Vec<Cell> = position.legal_moves().collect();
        let bits = |cells: CellSet| -> Bits { cells.iter().map(|cell| bit(&free, cell)).sum() };
        let in_bits = |Window { gaps, flanks }| Window { gaps: bits(gaps), flanks: bits(flanks) };
        let windows: [Vec<Window<Bits>>; 2] =
            Mark::ALL.map(|mark| windows::of(position, mark).into_iter().map(in_bits).collect());
        let window_count = u32::try_from(windows[0].len() + windows[1].len());
        let work_per_node = NODE_OVERHEAD + window_count.expect("a board has few windows");
        let table = TranspositionTable::new(work.min(1 << free.len()) / 8);
        let start = State { mover, free: (1 << free.len()) - 1, taken: [0; 2] };
        Self { start, free, windows, table, work_left: work, work_per_node }
    }

    /// What a move leads to, unless the work runs out. Outside `bounds`, the true result may
    /// lie further out than the verdict says.
    pub fn verdict(&mut self, cell: Cell, bounds: &Bounds) -> Verdict {
        let start = self.start;
        let cell = bit(&self.free, cell);
        if self.windows[start.mover.index()].iter().any(|window| window.gaps == cell) {
            return Verdict::Win(1);
        }
        match self.negamax(start.after(cell), opposite(bounds)) {
            Ok(DRAW) => Verdict::Draw,
            Ok(reply) => score::verdict(-reply, bounds, start.free_count()),
            Err(OutOfNodes) => Verdict::Unknown,
        }
    }

    /// The score of the state for its mover, by alpha-beta within `bounds`.
    fn negamax(&mut self, state: State, bounds: Bounds) -> Result<Score, OutOfNodes> {
        let known = self.table.get(state.hash());
        if let Some(score) = known.and_then(|entry| entry.settles(0, &bounds)) {
            return Ok(score);
        }
        self.work_left = self.work_left.checked_sub(self.work_per_node).ok_or(OutOfNodes)?;

        let State { free, taken: [own, opposing], .. } = state;
        let ours = Prospects::new(&self.windows[state.mover.index()], free, own, opposing);
        let theirs = Prospects::new(&self.windows[(!state.mover).index()], free, opposing, own);
        let win = |plies: u8| win_in(plies, state.free_count());
        if ours.wins != 0 {
            return Ok(win(1));
        }
        // Every move but these loses in four plies at most.
        let choices = match theirs.wins.count_ones() {
            0 if ours.fork_spoilers().is_some() => return Ok(win(3)),
            0 => theirs.fork_spoilers().map_or(free, |spoilers| spoilers | ours.fours),
            1 => theirs.wins,
            _ => return Ok(-win(2)),
        };
        // The most that the mover can still hope for.
        let ceiling = if ours.can_be_stopped(true) { DRAW } else { win(3) };
        let can_stop_them = theirs.can_be_stopped(false);
        if ceiling <= bounds.start || (can_stop_them && ceiling == DRAW) {
            return Ok(ceiling);
        }

        // A block after which the opponent's windows can be paired holds the draw, with no search.
        let mut moves: SmallVec<[usize; 32]> = indexes(choices).collect();
        moves.sort_by_key(|&index| Reverse(theirs.weights[index]));
        let allows_a_pairing = |index: &usize| pairing::exists(&theirs.windows, 1 << index);
        let holds_the_draw = can_stop_them
            || (bounds.start < DRAW && moves.iter().take(PAIRING_ATTEMPTS).any(allows_a_pairing));
        let mut best = if holds_the_draw { DRAW } else { -win(4) };

        // A four leaves the opponent one reply, so it is quick to try.
        let weight = |index: usize| ours.weights[index] + theirs.weights[index];
        moves.sort_by_key(|&index| Reverse((ours.fours & 1 << index != 0, weight(index))));
        // A mark in no window is wasted, unless overlines make it matter who has to move.
        moves.retain(|index| weight(*index) > 0 || ours.flanks | theirs.flanks != 0);
        for index in moves {
            let rest = bounds.start.max(best)..bounds.end.min(ceiling);
            if rest.is_empty() {
                break;
            }
            best = best.max(-self.negamax(state.after(1 << index), opposite(&rest))?);
        }
        self.table.put(state.hash(), 0, &bounds, best, None);
        Ok(best)
    }
}

/// The bit of a cell, given the cells that are `free` at the start, in rising order.
fn bit(free: &[Cell], cell: Cell) -> Bits {
    1 << free.partition_point(|&other| other < cell)
}
