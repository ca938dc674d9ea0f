//! The facts about a position or a move that have a row of weights.

use strum::VariantArray;

use crate::{
    engine::pattern::{Pattern, Threat},
    rules::{Cell, Shape},
};

const PAIRS: usize = triangle(Pattern::VARIANTS.len());
/// Moves that are this many rows or columns apart, or more, are simply far apart.
const FAR: u8 = 5;
const OFFSETS: usize = triangle(FAR as usize + 1);
/// The threats whose mere presence counts. Greater ones are left to the search.
const NOTED: [Threat; 6] = [
    Threat::OpenThree,
    Threat::DoubleThree,
    Threat::Four,
    Threat::FourAndMore,
    Threat::FourThree,
    Threat::Fork,
];
const ROWS_A_SIDE: usize = 1 + NOTED.len() + PAIRS + OFFSETS;

/// The two things that the model judges.
#[derive(Clone, Copy)]
pub enum Head {
    /// How good a position is.
    Value,
    /// How likely a move is to be the best.
    Policy,
}

/// Whose patterns they are. The mover gets to use its own first, so they weigh differently.
#[derive(Clone, Copy)]
pub enum Role {
    Mover,
    Opponent,
}

/// A fact about one side.
#[derive(Clone, Copy)]
pub enum Feature {
    /// Holds in every position, and so gives the network its bias.
    Always,
    /// The side can make this one of the noted threats somewhere.
    Has(usize),
    /// Two of the side's patterns meet at a cell. The first is the stronger.
    Pair(Pattern, Pattern),
    /// A move is this far from the side's last one, along the longer and the shorter axis.
    Offset(u8, u8),
}

impl Role {
    pub const ALL: [Self; 2] = [Self::Mover, Self::Opponent];
}

impl Feature {
    pub const ROWS: usize = 4 * ROWS_A_SIDE;

    /// Its place among the weights. Each head has a block of rows for each role.
    pub fn row(self, head: Head, role: Role) -> usize {
        let row = match self {
            Self::Always => 0,
            Self::Has(threat) => 1 + threat,
            Self::Pair(strong, weak) => 1 + NOTED.len() + triangle(strong as usize) + weak as usize,
            Self::Offset(long, short) => {
                1 + NOTED.len() + PAIRS + triangle(long.into()) + usize::from(short)
            }
        };
        (2 * head as usize + role as usize) * ROWS_A_SIDE + row
    }

    /// What holds for a side that `can_make` these threats somewhere.
    pub fn of_side(can_make: impl Fn(Threat) -> bool) -> impl Iterator<Item = Self> {
        let has = move |&threat: &usize| can_make(NOTED[threat]);
        (0..NOTED.len()).filter(has).map(Self::Has).chain([Self::Always])
    }

    /// The pairs among a cell's sorted patterns. The value leaves out those that have no marks
    /// in them, so that it does not grow with the board.
    pub fn of_cross(head: Head, [a, b, c, d]: [Pattern; 4]) -> impl Iterator<Item = Self> {
        [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)]
            .into_iter()
            .filter(move |&(strong, _)| matches!(head, Head::Policy) || strong > Pattern::Lone)
            .map(|(strong, weak)| Self::Pair(strong, weak))
    }

    /// How far `cell` is from a side's `last` move. With no such move it counts as far.
    #[inline]
    pub fn offset(shape: Shape, cell: Cell, last: Option<Cell>) -> Self {
        last.map_or(Self::Offset(FAR, FAR), |last| {
            let (rows, cols) = shape.distance(cell, last);
            Self::Offset(rows.max(cols).min(FAR), rows.min(cols).min(FAR))
        })
    }
}

/// How many unordered pairs, with repeats, there are of `count` things.
const fn triangle(count: usize) -> usize {
    count * (count + 1) / 2
}
