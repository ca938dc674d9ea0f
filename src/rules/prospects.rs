//! Whether a side has any way left to win, however badly the other one plays.

use super::{Cell, CellSet, Direction, Mark, Outcome, Position, Shape};

/// How many of the opponent's moves are tried in all. More than a few are needed only where nearly
/// every free cell would win for the opponent.
const TRIES: u32 = 1_000;

impl Position {
    /// False only if no legal moves from here give `mark` a line.
    ///
    /// ```text
    /// X O X
    /// X O O      O is to move. X has the left column open, but O cannot play
    /// . . X      anywhere else without winning first. So X cannot win.
    /// ```
    pub fn can_still_win(&self, mark: Mark) -> bool {
        let mut tries = TRIES;
        let starts = self.shape().cells();
        starts
            .flat_map(|start| Shape::DIRECTIONS.map(|direction| (start, direction)))
            .filter_map(|(start, direction)| self.gaps_in_line(mark, start, direction))
            .any(|gaps| self.can_fill(mark, gaps, &mut tries))
    }

    /// The free cells of the line from `start`, if holding them all would win for `mark`.
    fn gaps_in_line(&self, mark: Mark, start: Cell, (down, right): Direction) -> Option<CellSet> {
        let length = usize::from(self.rules.win_length());
        let ray = || self.shape().ray(start, (down, right));
        let line: CellSet = ray().take(length).collect();
        let is_blocked = line.len() < length || !(line & self.cells_of(!mark)).is_empty();
        let beyond_ends = [self.shape().ray(start, (-down, -right)).nth(1), ray().nth(length)];
        let is_too_long = self.rules.is_exact()
            && beyond_ends.into_iter().flatten().any(|cell| self.cells_of(mark).contains(cell));
        (!is_blocked && !is_too_long).then(|| line - self.occupied())
    }

    /// Whether `mark` can take all the `gaps` while its opponent plays elsewhere and does not win.
    /// Once the `tries` have run out, it is assumed that it can.
    fn can_fill(&self, mark: Mark, gaps: CellSet, tries: &mut u32) -> bool {
        let Some(turn) = self.turn() else { return self.outcome() == Some(Outcome::Win(mark)) };
        let missing = gaps - self.occupied();
        let free = usize::from(self.free_count());
        let moves_left = if turn == mark { free.div_ceil(2) } else { free / 2 };
        if missing.len() > moves_left {
            return false;
        }
        let can_after = |cell: Cell, tries: &mut u32| {
            self.play(cell).is_ok_and(|next| next.can_fill(mark, gaps, tries))
        };
        if turn == mark {
            return missing.first().is_some_and(|cell| can_after(cell, tries));
        }
        self.legal_moves().filter(|&cell| !gaps.contains(cell)).any(|cell| {
            *tries = tries.saturating_sub(1);
            *tries == 0 || can_after(cell, tries)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    use super::*;
    use crate::rules::Rules;

    fn some_game_is_won_by(mark: Mark, position: &Position) -> bool {
        position.outcome() == Some(Outcome::Win(mark))
            || position
                .legal_moves()
                .any(|cell| some_game_is_won_by(mark, &position.play(cell).unwrap()))
    }

    #[test]
    fn it_agrees_with_playing_every_game_out() {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        let exact = Rules::new(3, 7, 5).unwrap().with_exact(true).unwrap();
        for rules in [Rules::CLASSIC, Rules::new(4, 4, 4).unwrap(), exact] {
            let mut answers = [0, 0];
            for _ in 0..400 {
                let mut position = Position::empty(rules, Mark::X);
                while let Some(cell) = position.legal_moves().choose(&mut dice) {
                    for mark in Mark::ALL.into_iter().filter(|_| position.free_count() <= 6) {
                        let expected = some_game_is_won_by(mark, &position);
                        assert_eq!(position.can_still_win(mark), expected, "{mark} {position:?}");
                        answers[usize::from(expected)] += 1;
                    }
                    position = position.play(cell).unwrap();
                }
            }
            assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
        }
    }
}
