//! Scores, from the view of the side to move: estimates around zero, proved results beyond them.

use crate::engine::Verdict;

pub type Score = i16;

pub const INFINITY: Score = 30_001;
pub const DRAW: Score = 0;
pub const MAX_ESTIMATE: Score = 20_000;
const WIN: Score = 30_000;

/// A win by the move that is `plies` from the root. Its negation is the loss.
pub fn win_at(plies: u8) -> Score {
    WIN - Score::from(plies)
}

pub fn is_win(score: Score) -> bool {
    score > MAX_ESTIMATE
}

/// Counts a win or a loss from `plies` further along, and leaves an estimate as it is.
pub fn shift(score: Score, plies: Score) -> Score {
    if is_win(score.abs()) { score + plies * score.signum() } else { score }
}

/// What a root move's score proves, given the window that it was searched in. Outside the window
/// a score is a bound, which proves a result on one side only.
pub fn verdict(score: Score, alpha: Score, beta: Score) -> Verdict {
    match u8::try_from(WIN - score.abs()) {
        Ok(plies) if score > alpha.max(DRAW) => Verdict::Win(plies),
        Ok(plies) if score < beta.min(DRAW) => Verdict::Lose(plies),
        _ => Verdict::Unknown,
    }
}
