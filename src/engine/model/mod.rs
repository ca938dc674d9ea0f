//! The engine's judgement of positions and moves, fitted to self-play by `benches/fit`.
//!
//! Both are networks of one hidden layer. Each feature has a row of weights, the rows of the
//! features that hold are added up, and `Row::output` turns the sum into a number.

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
