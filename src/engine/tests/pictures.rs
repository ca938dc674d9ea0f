//! The boards that are drawn in the documentation of the patterns show what they say.

use strum::VariantArray;

use super::*;
use crate::engine::{board::Board, pattern::Pattern};

#[test]
fn each_drawn_line_has_the_pattern_that_is_named_beside_it() {
    let pictures = include_str!("../pattern/mod.rs").lines().filter(|line| line.contains(" * "));
    let mut drawn = Vec::new();
    for picture in pictures {
        let words: Vec<_> = picture.split_whitespace().skip(1).collect();
        let (symbols, caption) = words.split_at(words.iter().position(|it| it.len() > 1).unwrap());
        let mut marks = vec![None; 225];
        for (held, symbol) in marks[3..].iter_mut().zip(symbols) {
            *held = Mark::ALL.into_iter().find(|mark| mark.to_string() == *symbol);
        }
        let position = Position::arranged(gomoku(&[]).rules(), &marks, Mark::X).unwrap();
        let star = symbols.iter().zip(3..).find(|(symbol, _)| **symbol == "*").unwrap().1;
        let pattern = Board::new(&position, Mark::X).cross(Mark::X, cell(star)).pattern(0);
        assert_eq!(format!("{pattern:?}"), caption[0], "{picture}");
        drawn.push(pattern);
    }
    assert_eq!(drawn, Pattern::VARIANTS);
}
