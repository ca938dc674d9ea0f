//! The engine's judgement of positions and moves, fitted to self-play by `benches/fit`.
//!
//! For each side, a free cell has a *cross*: the four patterns that a mark there would make, one on
//! each line through it. Each pair of patterns in a cross is a *feature*, and each feature has a
//! [`Row`] of 16 weights. To judge something, the rows of all its features are added up, and
//! [`Row::output`] turns that sum into one number. This is a network with one hidden layer, and there
//! are two of them, each called a [`Head`]. The *value* head judges a position, from the crosses of all
//! free cells. The *policy* head judges a move, from the crosses of its own cell.
//!
//! ```text
//!  . . . . . . .     X's cross at *     its features            their rows
//!  . . . . . . .     ─  WideThree       WideThree + WideTwo     [ 16 weights ]
//!  . X X * . . .     │  WideTwo         WideThree + Lone, ×2    [ 16 weights ] ×2
//!  . . . X . . .     ╲  Lone            …                       …
//!  . . . . . . .     ╱  Lone                                    ─────────────────
//!                                                               sum → output → a number
//! ```
//!
//! A move changes only the crosses on its four lines. So a board keeps each side's total of value rows,
//! its [`Sums`], and swaps just the rows that change. A side weighs differently when it is to move, so
//! there is one total for each [`Role`].

mod feature;

use std::{array, collections::HashMap, ops::Add, sync::LazyLock};

pub use feature::{Feature, Head, Role};

use super::pattern::{Cross, Pattern, Threat};

/// The size of the hidden layer.
pub const LANES: usize = 16;
/// Each this much of an output multiplies the odds by e, about 2.7.
pub const UNIT: i16 = 512;

static WEIGHTS: [[i16; LANES]; Feature::ROWS] = include!("weights.in");

/// A weight for each lane of the hidden layer, aligned for vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Row([i16; LANES]);

/// The value rows of all of one side's cells, added up for each [`Role`] that it can have.
pub type Sums = [Row; 2];

/// A cross without its directions, which make no difference to its worth.
#[derive(Clone, Copy)]
pub struct CrossKind {
    /// Its place in the model's `value` and `policy`.
    number: u16,
    pub threat: Threat,
}

/// The weights, added up beforehand for every kind of cross.
pub struct Model {
    /// The kind of every cross, by the cross's index.
    kinds: Vec<CrossKind>,
    /// For each kind and [`Role`], what a cell adds to the estimate.
    value: Vec<[Row; 2]>,
    /// For each kind and [`Role`], what a cell adds to the rating of a move there.
    policy: Vec<[Row; 2]>,
}

impl Model {
    pub fn get() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(Model::new);
        &MODEL
    }

    fn new() -> Self {
        let kinds = vec![CrossKind { number: 0, threat: Threat::Nothing }; 1 << u16::BITS];
        let mut model = Self { kinds, value: Vec::new(), policy: Vec::new() };
        let mut known: HashMap<[Pattern; 4], CrossKind> = HashMap::new();
        for cross in Cross::all() {
            let kind = known.entry(cross.sorted()).or_insert_with_key(|&key| model.add_kind(key));
            model.kinds[cross.index()] = *kind;
        }
        model
    }

    fn add_kind(&mut self, patterns: [Pattern; 4]) -> CrossKind {
        let number = u16::try_from(self.value.len()).expect("there are fewer kinds than crosses");
        let rows = |head: Head| {
            Role::ALL.map(|role| Row::default().with(head, role, Feature::of_cross(head, patterns)))
        };
        self.value.push(rows(Head::Value));
        self.policy.push(rows(Head::Policy));
        CrossKind { number, threat: Threat::of(patterns[0], patterns[1]) }
    }

    pub fn kind(&self, cross: Cross) -> CrossKind {
        self.kinds[cross.index()]
    }

    /// Brings a side's sums up to date after one of its cells has changed.
    #[inline]
    pub fn replace(&self, sums: &mut Sums, before: CrossKind, after: CrossKind) {
        let before = &self.value[usize::from(before.number)];
        let after = &self.value[usize::from(after.number)];
        for role in 0..2 {
            sums[role] = sums[role].zip(before[role], i16::wrapping_sub) + after[role];
        }
    }

    /// One side's part in the rating of a move, from its cross there and the move's offset.
    #[inline]
    pub fn policy(&self, role: Role, cross: Cross, offset: Feature) -> Row {
        self.policy[usize::from(self.kind(cross).number)][role as usize]
            + Row(WEIGHTS[offset.row(Head::Policy, role)])
    }
}

impl Row {
    /// This row plus those of the `features`.
    #[inline]
    #[must_use]
    pub fn with(self, head: Head, role: Role, features: impl Iterator<Item = Feature>) -> Self {
        features.fold(self, |sum, feature| sum + Self(WEIGHTS[feature.row(head, role)]))
    }

    fn zip(self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        Self(array::from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }

    /// The network's answer. A lane counts only when it is above zero. The first half of the lanes
    /// add to the answer, and the others take from it.
    pub fn output(self) -> i32 {
        let (pro, contra) = self.0.split_at(LANES / 2);
        pro.iter().zip(contra).map(|(&pro, &contra)| i32::from(pro.max(0) - contra.max(0))).sum()
    }
}

impl Add for Row {
    type Output = Self;

    /// Wraps, so that taking a row away again always restores the sum.
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }
}
