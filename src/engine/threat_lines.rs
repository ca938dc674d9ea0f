//! The fours and open threes on a board, as a person would point them out. No search is involved.
//!
//! ```text
//! O X X X X * . .      a four, with a star on its answer
//! . * X X X X * .      an open four: only one of its two ends can be blocked
//! . . * X X X * . .    an open three
//! O * X X X * * .      with less room, it can be stopped from further off
//! . * X X * X * .      an open three with a gap
//! ```

use super::solver::window_from;
use crate::rules::{Cell, CellSet, Direction, Mark, Position, Shape};

/// The names are those of five in a row, whatever the win length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreatKind {
    /// One mark short of a winning line.
    Four,
    /// One mark short of an open four, which can be completed at either end.
    OpenThree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreatLine {
    pub mark: Mark,
    pub kind: ThreatKind,
    pub stones: CellSet,
    /// The cells that complete a four, or those on which an opposing mark stops an open three.
    pub answers: CellSet,
}

/// A run of `win_length` cells that a side can still fill to win.
struct Window {
    stones: CellSet,
    gaps: CellSet,
}

/// The threats of both sides in a game that is on. The fours come first.
pub fn threat_lines(position: &Position) -> Vec<ThreatLine> {
    let shape = position.shape();
    let mut threats: Vec<ThreatLine> = Vec::new();
    for mark in Mark::ALL {
        for direction @ (down, right) in Shape::DIRECTIONS {
            let starts_a_line = |&cell: &Cell| shape.ray(cell, (-down, -right)).nth(1).is_none();
            for edge in shape.cells().filter(starts_a_line) {
                threats.extend(threats_in(mark, &windows_along(position, mark, edge, direction)));
            }
        }
    }
    threats.sort_by_key(|threat| threat.kind);
    threats
}

/// The windows of `mark` on the line that crosses the board from `edge`, in order.
fn windows_along(position: &Position, mark: Mark, edge: Cell, direction: Direction) -> Vec<Window> {
    let shape = position.shape();
    let length = usize::from(position.rules().win_length());
    let window = |start: Cell| {
        let gaps = window_from(position, mark, start, direction)?.gaps;
        let cells: CellSet = shape.ray(start, direction).take(length).collect();
        Some(Window { stones: cells - gaps, gaps })
    };
    shape.ray(edge, direction).filter_map(window).collect()
}

/// The threats in the `windows` of one line. Neighbours that hold the same stones are one threat.
fn threats_in(mark: Mark, windows: &[Window]) -> impl Iterator<Item = ThreatLine> {
    let is_part_of_a_four = |stones: CellSet| {
        windows.iter().any(|window| window.gaps.len() == 1 && (stones - window.stones).is_empty())
    };
    windows.chunk_by(|one, next| one.stones == next.stones).filter_map(move |group| {
        let Window { stones, gaps } = group[0];
        let (kind, answers) = match gaps.len() {
            1 => (ThreatKind::Four, group.iter().flat_map(|window| window.gaps.iter()).collect()),
            2 if !is_part_of_a_four(stones) => {
                // Each two neighbours are one way to an open four, and an answer spoils every way.
                let ways = group.array_windows().map(|[one, next]| one.gaps | next.gaps);
                (ThreatKind::OpenThree, ways.reduce(|common, way| common & way)?)
            }
            _ => return None,
        };
        Some(ThreatLine { mark, kind, stones, answers })
    })
}
