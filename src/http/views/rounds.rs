use serde::Serialize;
use utoipa::ToSchema;

use super::{
    game::{numbers, winning_lines},
    names::{Difficulty, EndedBy, Mark, RoundResult, Status},
};
use crate::game::{self, NumberedRound};

/// A game's finished rounds.
#[derive(Serialize, ToSchema)]
pub struct Rounds {
    /// The last 20, oldest first.
    #[schema(max_items = 20)]
    rounds: Vec<FinishedRound>,
}

/// A round as the game had it when it ended.
#[derive(Serialize, ToSchema)]
struct FinishedRound {
    /// Its number, which a review takes.
    #[schema(minimum = 1)]
    round: u32,
    /// The mark that opened.
    first: Mark,
    /// Its cells in the order played. They alternate from `first`.
    moves: Vec<u16>,
    status: Status,
    /// Null for a draw.
    #[schema(required)]
    winner: Option<Mark>,
    ended_by: EndedBy,
    /// Every completed line, each as its whole run of cells in rising order. The lines are sorted.
    winning_lines: Vec<Vec<u16>>,
    /// Null unless `mode` is `computer`.
    #[schema(required)]
    result: Option<RoundResult>,
    /// Null unless `mode` is `computer`.
    #[schema(required)]
    difficulty: Option<Difficulty>,
    /// How many times a move was taken back.
    #[schema(format = Int64)]
    undos: u32,
    /// How many of `moves`, from the first on, came with the create.
    given_moves: u8,
}

impl Rounds {
    pub fn new(rounds: &[NumberedRound]) -> Self {
        Self { rounds: rounds.iter().filter_map(FinishedRound::new).collect() }
    }
}

impl FinishedRound {
    fn new(NumberedRound { number, round, undos, computer }: &NumberedRound) -> Option<Self> {
        let position = round.position();
        let ending = round.ending_at(&position)?;
        Some(Self {
            round: *number,
            first: round.first().into(),
            moves: numbers(round.moves().iter().copied()),
            status: game::Status::Ended(ending).into(),
            winner: ending.winner().map(Mark::from),
            ended_by: ending.into(),
            winning_lines: winning_lines(&position),
            result: computer.map(|computer| ending.result_for(computer.player).into()),
            difficulty: computer.map(|computer| computer.difficulty.into()),
            undos: *undos,
            given_moves: round.given_moves(),
        })
    }
}
