//! The search for a *VCF*, a victory by continuous fours. A four is a line that is one mark short,
//! so every reply is forced, and the search sees far for few nodes.
//!
//! ```text
//! . . . . . . .
//! O X X X 1 2 .
//! . . . . X . .      X makes a four at 1, and O must block at 2.
//! . . . . X . .      Then 3 makes an open four in the column,
//! . . . . 3 . .      which O can block at one end only.
//! . . . . . . .
//! ```

use super::Search;
use crate::{
    engine::{
        board::{Board, Situation},
        pattern::Threat,
        score::{Score, is_win},
        table::OutOfNodes,
    },
    rules::{Cell, CellSet},
};

pub struct Vcf {
    /// The score of the win, for the attacker.
    pub score: Score,
    /// The cells on which one more opposing mark might spoil it. Anywhere else, one cannot.
    pub spoilers: CellSet,
}

impl Search {
    /// The mover's VCF, in which each four makes the next one possible.
    pub(super) fn vcf(&mut self, board: &Board) -> Result<Option<Vcf>, OutOfNodes> {
        self.attack(board, self.effort.vcf_length, CellSet::EMPTY)
    }

    /// The VCF that the opponent would have if the mover passed.
    pub(super) fn threatened_vcf(&mut self, board: &Board) -> Result<Option<Vcf>, OutOfNodes> {
        if board.cells_from(!board.mover(), Threat::FourAndMore).is_empty() {
            return Ok(None);
        }
        let mut passed = board.clone();
        passed.pass();
        self.vcf(&passed)
    }

    /// Looks for a win with at most this many more `fours`. The `stale` ones could have been played
    /// before the last one, and are not tried again.
    fn attack(
        &mut self,
        board: &Board,
        fours: u8,
        stale: CellSet,
    ) -> Result<Option<Vcf>, OutOfNodes> {
        let us = board.mover();
        let them = !us;
        let promising = board.cells(us, Threat::FourAndMore);
        // With a mark on one of these cells, the opponent would have a four of its own.
        let with_counter_fours =
            |spoilers: CellSet| spoilers | board.cells_from(them, Threat::Four);
        let attacks: [CellSet; 2] = match board.situation() {
            Situation::Decided(score) => {
                return Ok(match board.cells(us, Threat::Fork).first() {
                    Some(fork) if is_win(score) => {
                        Some(Vcf { score, spoilers: with_counter_fours(board.spoilers(us, fork)) })
                    }
                    _ => None,
                });
            }
            _ if fours == 0 => return Ok(None),
            // The attack goes on only if the block makes a four too.
            Situation::MustBlock(block) => {
                [board.cells_from(us, Threat::Four) & CellSet::from_iter([block]), CellSet::EMPTY]
            }
            // A four with an open three is the likeliest to win, so those go first.
            _ => [board.cells(us, Threat::FourThree), promising - stale],
        };
        for cell in attacks.into_iter().flat_map(CellSet::iter) {
            if let Some(Vcf { score, mut spoilers }) =
                self.follow_four(board, cell, fours - 1, promising)?
            {
                spoilers.insert(cell);
                return Ok(Some(Vcf { score, spoilers: with_counter_fours(spoilers) }));
            }
        }
        Ok(None)
    }

    /// Plays a four and the block that it forces, and goes on with the attack.
    fn follow_four(
        &mut self,
        board: &Board,
        four: Cell,
        fours: u8,
        stale: CellSet,
    ) -> Result<Option<Vcf>, OutOfNodes> {
        self.after(board, four, |search, board| {
            let gaps = board.cells(!board.mover(), Threat::Five);
            Ok(match board.situation() {
                Situation::Decided(score) if is_win(-score) => {
                    Some(Vcf { score: -score, spoilers: gaps })
                }
                Situation::MustBlock(block) => {
                    let rest = search
                        .after(board, block, |search, board| search.attack(board, fours, stale))?;
                    rest.map(|vcf| Vcf { spoilers: vcf.spoilers | gaps, ..vcf })
                }
                _ => None,
            })
        })
    }
}
