//! Scores, from the view of the side to move: estimates around zero, proved results beyond them.
//!
//! A win is worth more the more cells it leaves free. So the fastest is the best, and a score
//! means the same wherever in a search its position is met.

use std::ops::Range;

use super::Verdict;
use crate::rules::Mark;

pub type Score = i16;

/// How much further a line is searched. A likely move uses up less of it than an unlikely one.
pub type Depth = i32;

/// Alpha and beta. A score strictly between them is exact, and any other is a bound.
pub type Bounds = Range<Score>;

/// Each this much of an estimate multiplies the odds of winning by e, about 2.7.
pub const SCORE_UNIT: Score = 128;
pub const DRAW: Score = 0;
/// A win against every defence that was tried, though not all were. Estimates are lower, and
/// proved wins higher.
pub const LIKELY_WIN: Score = 20_000;
/// A proved win that fills the board.
const WIN: Score = 20_100;
pub const INFINITY: Score = 21_000;
pub const UNBOUNDED: Bounds = -INFINITY..INFINITY;

/// A win in `plies` from a position with `free` cells. Its negation is the loss.
pub fn win_in(plies: u8, free: u8) -> Score {
    WIN + Score::from(free) - Score::from(plies)
}

/// Whether the score is a proved win. For a proved loss, ask this of its negation.
pub fn is_win(score: Score) -> bool {
    score > LIKELY_WIN
}

/// The same bounds as the opponent sees them.
pub fn opposite(bounds: &Bounds) -> Bounds {
    -bounds.end..-bounds.start
}

/// What a move's score proves in a position with `free` cells. Outside the bounds that it was
/// searched in, a score proves a result on one side only.
pub fn verdict(score: Score, bounds: &Bounds, free: u8) -> Verdict {
    let Ok(plies) = u8::try_from(win_in(0, free) - score.abs()) else { return Verdict::Unknown };
    if is_win(score) && score > bounds.start {
        Verdict::Win(plies)
    } else if is_win(-score) && score < bounds.end {
        Verdict::Lose(plies)
    } else {
        Verdict::Unknown
    }
}

/// X's share of the point in a finished game. With no winner it is a half.
pub fn share_of_x(winner: Option<Mark>) -> f64 {
    match winner {
        Some(Mark::X) => 1.0,
        Some(Mark::O) => 0.0,
        None => 0.5,
    }
}

/// X's expected share of the point, to three decimals, after a move of this verdict and score. Only a
/// proof gives 0, 0.5 or 1.
pub fn estimate(mover: Mark, verdict: Verdict, score: Score) -> f64 {
    match verdict {
        Verdict::Win(_) => share_of_x(Some(mover)),
        Verdict::Lose(_) => share_of_x(Some(!mover)),
        Verdict::Draw => share_of_x(None),
        Verdict::Unknown => {
            let odds = (f64::from(score.unsigned_abs()) / f64::from(SCORE_UNIT)).exp();
            // How far the leader is above a half, in thousandths.
            let lead = (500.0 - 1000.0 / (1.0 + odds)).round().clamp(1.0, 490.0);
            let leader = if score >= 0 { mover } else { !mover };
            let thousandths = if leader == Mark::X { 500.0 + lead } else { 500.0 - lead };
            thousandths / 1000.0
        }
    }
}
