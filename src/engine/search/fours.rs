//! The search for a win by continuous fours. Every reply is forced, so it sees far for few nodes.

use super::Search;
use crate::{
    engine::{
        board::{Board, Situation, Threat},
        score::{Score, is_win},
        table::OutOfNodes,
    },
    rules::{Cell, CellSet},
};

pub struct Win {
    pub score: Score,
    /// The cells on which one more opposing mark might spoil it. Anywhere else, one cannot.
    pub spoilers: CellSet,
}

impl Search {
    /// The mover's win by fours, each of which makes the next one possible.
    pub(super) fn win_by_fours(&mut self, board: &Board) -> Result<Option<Win>, OutOfNodes> {
        self.attack(board, self.effort.fours, CellSet::EMPTY)
    }

    /// The win by fours that the opponent would have if the mover passed.
    pub(super) fn threat_of_fours(&mut self, board: &Board) -> Result<Option<Win>, OutOfNodes> {
        if board.cells_from(!board.mover(), Threat::FourAndMore).is_empty() {
            return Ok(None);
        }
        let mut passed = board.clone();
        passed.pass();
        self.win_by_fours(&passed)
    }

    /// The `stale` fours could have been played before the last one, and are not tried again.
    fn attack(
        &mut self,
        board: &Board,
        fours: u8,
        stale: CellSet,
    ) -> Result<Option<Win>, OutOfNodes> {
        let (us, them) = (board.mover(), !board.mover());
        let promising = board.cells(us, Threat::FourAndMore);
        // With a mark on one of these cells, the opponent would have a four of its own.
        let or_counter = |spoilers: CellSet| spoilers | board.cells_from(them, Threat::Four);
        let attacks: [CellSet; 2] = match board.situation() {
            Situation::Decided(score) => {
                let fork = board.cells(us, Threat::Fork).first().filter(|_| is_win(score));
                return Ok(
                    fork.map(|fork| Win { score, spoilers: or_counter(board.spoilers(us, fork)) })
                );
            }
            _ if fours == 0 => return Ok(None),
            Situation::MustBlock(block) => {
                [board.cells_from(us, Threat::Four) & CellSet::from_iter([block]), CellSet::EMPTY]
            }
            _ => [board.cells(us, Threat::FourThree), promising - stale],
        };
        for cell in attacks.into_iter().flatten() {
            if let Some(Win { score, mut spoilers }) =
                self.follow_four(board, cell, fours - 1, promising)?
            {
                spoilers.insert(cell);
                return Ok(Some(Win { score, spoilers: or_counter(spoilers) }));
            }
        }
        Ok(None)
    }

    fn follow_four(
        &mut self,
        board: &Board,
        four: Cell,
        fours: u8,
        stale: CellSet,
    ) -> Result<Option<Win>, OutOfNodes> {
        self.after(board, four, |search, board| {
            let gaps = board.cells(!board.mover(), Threat::Five);
            Ok(match board.situation() {
                Situation::Decided(score) if is_win(-score) => {
                    Some(Win { score: -score, spoilers: gaps })
                }
                Situation::MustBlock(block) => search
                    .after(board, block, |search, board| search.attack(board, fours, stale))?
                    .map(|win| Win { spoilers: win.spoilers | gaps, ..win }),
                _ => None,
            })
        })
    }
}
