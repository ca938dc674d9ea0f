//! The search of large boards, which estimates what it cannot prove.
//!
//! A score in the range of wins and losses is always proved: wherever a defence is left out, the
//! score is held at `LIKELY_WIN`, just below that range.

mod alpha_beta;
mod line;
mod losses;
mod moves;
mod ordering;
mod plan;
mod play_on;
mod root;
mod vcf;

pub use losses::Sweep;
pub use moves::promising_cells;

use ordering::History;

use super::{
    Evaluation,
    board::{Board, Situation},
    dice::Dice,
    score::{LIKELY_WIN, Score},
    table::{OutOfNodes, TranspositionTable},
};
use crate::rules::{Cell, Mark, Position, Rules};

/// Looking at this many windows takes the solver about as long as a node takes the search.
const WINDOWS_PER_NODE: u32 = 50;

/// How hard a search tries.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most that it may spend with five in a row. It usually stops well before.
    pub nodes: u32,
    /// How many fours in a row each node looks ahead for a win.
    pub vcf_length: u8,
    /// The most that an estimate is off by on purpose.
    pub noise: i32,
}

/// What a run of the search has found out.
#[derive(Clone)]
pub struct Findings {
    /// Every legal move, the best first. A draw ranks with an unknown result.
    pub evaluations: Vec<Evaluation>,
    /// The score of the best move. Where its verdict is a proof, go by that instead.
    pub score: Score,
    /// How much of the budget was spent.
    pub nodes: u32,
}

impl Effort {
    pub const EXPERT: Self = Self { nodes: 120_000, vcf_length: 12, noise: 4 };
    /// Sharp over a few moves, and careless in its judgement.
    pub const HARD: Self = Self { nodes: 1_500, vcf_length: 2, noise: 200 };

    /// The budget under these rules. With longer lines a move changes more patterns, so fewer nodes
    /// take as long.
    pub fn nodes_on(self, rules: Rules) -> u32 {
        self.nodes * 25 / u32::from(rules.win_length().max(5)).pow(2)
    }

    /// The budget for work that goes through every move, which is no less for a weaker search.
    pub fn at_least_experts_nodes_on(self, rules: Rules) -> u32 {
        self.nodes_on(rules).max(Self::EXPERT.nodes_on(rules))
    }
}

/// The first move of an analysis with this effort. A forced block needs no search to be chosen.
pub fn choose_move(position: &Position, mover: Mark, effort: Effort, dice: &mut Dice) -> Cell {
    match Board::new(position, mover).situation() {
        Situation::MustBlock(block) => block,
        _ => Search::new(effort).analyse(position, mover, dice).evaluations[0].cell,
    }
}

/// The state of one move, analysis or review. Nothing outlives it, so none can sway another.
pub struct Search {
    table: TranspositionTable,
    history: History,
    /// The moves that led to the node being searched, by the number of cells that each left free.
    path: [Option<Cell>; 227],
    /// Set in a search for a *VCT*, a victory by continuous threats. This side then plays only
    /// threats, and only its wins are looked for.
    attacker: Option<Mark>,
    effort: Effort,
    /// Decides the noise in the estimates.
    salt: u64,
    /// The nodes that this run has spent, and the count at which its present stage must stop.
    nodes: u32,
    node_limit: u32,
    /// The nodes of the runs before this one.
    earlier_nodes: u32,
}

impl Search {
    pub fn new(effort: Effort) -> Self {
        Self {
            table: TranspositionTable::new(effort.nodes),
            history: History::new(),
            path: [None; _],
            attacker: None,
            effort,
            salt: 0,
            nodes: 0,
            node_limit: 0,
            earlier_nodes: 0,
        }
    }

    /// A run with the whole budget.
    pub fn analyse(&mut self, position: &Position, mover: Mark, dice: &mut Dice) -> Findings {
        self.run(position, mover, &[], self.effort.nodes_on(position.rules()), dice)
    }

    /// The nodes of all its runs together.
    pub fn nodes_spent(&self) -> u32 {
        self.earlier_nodes.saturating_add(self.nodes)
    }

    /// Runs `look` on the position after a move, which counts as one node.
    fn after<T>(
        &mut self,
        board: &Board,
        cell: Cell,
        look: impl FnOnce(&mut Self, &Board) -> Result<T, OutOfNodes>,
    ) -> Result<T, OutOfNodes> {
        if self.nodes >= self.node_limit {
            return Err(OutOfNodes);
        }
        self.nodes += 1;
        let mut next = board.clone();
        next.play(cell);
        self.path[usize::from(next.free_count())] = Some(cell);
        look(self, &next)
    }

    /// The mover's last move and the opponent's, if they were made in this search.
    fn last_moves(&self, board: &Board) -> [Option<Cell>; 2] {
        let free = usize::from(board.free_count());
        [self.path[free + 1], self.path[free]]
    }

    /// The model's estimate plus noise, so that different seeds give different games. Within one run
    /// a position always gets the same noise.
    fn estimate(&self, board: &Board) -> Score {
        let most = i32::from(LIKELY_WIN - 1);
        let estimate = (board.estimate() + self.noise(board)).clamp(-most, most);
        Score::try_from(estimate).unwrap_or_default()
    }

    fn noise(&self, board: &Board) -> i32 {
        // Multiplying by a large odd number stirs every bit into the top byte.
        let stirred = (board.hash() ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let luck: i8 = stirred.to_be_bytes()[0].cast_signed();
        i32::from(luck) * self.effort.noise / 128
    }
}
