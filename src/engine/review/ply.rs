//! One position of a round that is under review.

use std::cmp::Reverse;

use super::ReviewedMove;
use crate::{
    engine::{
        Difficulty, Evaluation, Hint, Piecewise, Seed, Verdict, analyse,
        score::{self, DRAW, Score},
        search::Findings,
    },
    rules::{Cell, Mark, Position},
};

/// A position with a side to move, and what is known of it.
pub struct Ply {
    pub position: Position,
    pub mover: Mark,
    /// `None` in the last position of a round that no mark has ended.
    pub played: Option<Cell>,
    /// Every move, in the search's order of preference.
    pub evaluations: Vec<Evaluation>,
    pub score: Score,
    pub stage: Stage,
}

/// How closely a position has been looked at.
pub enum Stage {
    Unseen,
    /// It has had a brief search.
    Glanced,
    /// It has had a full search.
    Searched,
    /// Its hint is under way.
    Hinting(Box<Hint>),
    /// Its hint has put this move first.
    Hinted(Cell),
}

impl Ply {
    /// The positions of a round, up to its end or its first illegal move.
    pub fn all(start: &Position, moves: &[Cell]) -> Vec<Self> {
        let mut plies: Vec<Self> = Vec::new();
        let mut position = *start;
        while let Some(mover) = position.turn() {
            if let Some(&cell) = moves.get(plies.len())
                && let Ok(next) = position.play(cell)
            {
                plies.push(Self::unseen(position, mover, Some(cell)));
                position = next;
            } else {
                plies.push(Self::unseen(position, mover, None));
                break;
            }
        }
        plies
    }

    fn unseen(position: Position, mover: Mark, played: Option<Cell>) -> Self {
        let unknown = |cell: Cell| Evaluation { cell, verdict: Verdict::Unknown };
        let evaluations = position.legal_moves().map(unknown).collect();
        Self { position, mover, played, evaluations, score: DRAW, stage: Stage::Unseen }
    }

    /// On a small board the best move is the one that the expert would play.
    pub fn solve(&self, seed: Seed) -> Option<ReviewedMove> {
        let analysis = analyse(&self.position, Difficulty::Expert, seed)?;
        let find = |cell: Cell| analysis.evaluations.iter().copied().find(|each| each.cell == cell);
        let played = find(self.played?)?;
        let best = find(analysis.suggestion)?;
        let estimate = score::estimate(self.mover, played.verdict, DRAW);
        Some(ReviewedMove { mark: self.mover, played, best, estimate })
    }

    /// Does a piece of the position's hint, and gives the nodes that it spent. After the last piece it
    /// takes in what the hint has proved.
    pub fn advance_hint(&mut self) -> u32 {
        let Stage::Hinting(hint) = &mut self.stage else { return 0 };
        let nodes_before = hint.findings().nodes;
        let has_more = hint.advance();
        let Findings { evaluations, score, nodes } = hint.findings().clone();
        if !has_more {
            for &Evaluation { cell, verdict } in &evaluations {
                self.learn(cell, verdict);
            }
            self.score = score;
            self.stage = Stage::Hinted(evaluations[0].cell);
        }
        nodes - nodes_before
    }

    /// The move with the best verdict. Of equal ones, it is the hint's, or else the one that the search
    /// prefers. The hint's win also goes before a faster one.
    pub fn best(&self) -> Evaluation {
        let rank = |each: &&Evaluation| {
            let is_hinted = matches!(self.stage, Stage::Hinted(first) if first == each.cell);
            Reverse((is_hinted && each.verdict.is_win(), each.verdict, is_hinted))
        };
        *self.evaluations.iter().min_by_key(rank).expect("the game is on")
    }

    pub fn played_verdict(&self) -> Option<Verdict> {
        Some(self.evaluations.iter().find(|each| Some(each.cell) == self.played)?.verdict)
    }

    pub fn evaluation_mut(&mut self, cell: Cell) -> Option<&mut Evaluation> {
        self.evaluations.iter_mut().find(|each| each.cell == cell)
    }

    pub fn learn(&mut self, cell: Cell, verdict: Verdict) {
        if let Some(known) = self.evaluation_mut(cell) {
            known.verdict.tighten(verdict);
        }
    }
}
