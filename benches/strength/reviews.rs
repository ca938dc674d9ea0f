//! Whether the mistakes that reviews name stand up to analysis.

use std::time::Instant;

use tictactoe::internals::{
    Cell, Difficulty, Position, Seed, Verdict, analyse, choose_move, review,
};

use crate::{gomoku, matches::Clock};

/// A 15×15 game as cell numbers with spaces between. The last mover counts as the winner.
pub fn read(line: &str) -> Vec<Cell> {
    let cell = |number: &str| gomoku().shape().cell(number.parse().ok()?);
    line.split_whitespace().map(|number| cell(number).expect("a cell's number")).collect()
}

/// `medium` or `hard` against `expert`, with either colour.
pub fn loss_to_expert(game: u32) -> Vec<Cell> {
    let mut levels = [Difficulty::Expert, Difficulty::ALL[1 + game as usize % 2]];
    levels.rotate_left(game as usize / 2 % 2);
    let mut position = gomoku();
    let play = |&level: &Difficulty| {
        let cell = choose_move(&position, level, Seed { game, round: 1 })?;
        position = position.play(cell).ok()?;
        Some(cell)
    };
    levels.iter().cycle().map_while(play).collect()
}

pub fn check(games: impl Iterator<Item = Vec<Cell>>) {
    let [mut count, mut blamed, mut mistakes, mut winning, mut lost, mut no_better] = [0_u32; 6];
    let mut clock = Clock::default();
    for moves in games {
        let started = Instant::now();
        let reviewed = review(&gomoku(), &moves, Seed { game: 0, round: 1 });
        clock.add(started.elapsed());
        count += 1;
        blamed += u32::from(reviewed.iter().rev().skip(1).step_by(2).any(|it| it.is_mistake()));
        for (index, each) in reviewed.iter().enumerate().filter(|(_, it)| it.is_mistake()) {
            let position = gomoku().play_all(&moves[..index]).expect("they were reviewed");
            let verdicts = |cell: Cell| {
                let after = position.play(cell).expect("a legal move");
                (verdict(&position, Some(cell)), verdict(&after, None))
            };
            let (played, best) = (verdicts(each.played.cell), verdicts(each.best.cell));
            mistakes += 1;
            winning += u32::from(matches!(played, (Verdict::Win(_), _) | (_, Verdict::Lose(_))));
            lost += u32::from(matches!(verdict(&position, None), Verdict::Lose(_)));
            if matches!(best, (Verdict::Lose(_), _) | (_, Verdict::Win(_))) {
                println!("game {count}, move {}: hints give its best {best:?}", index + 1);
                no_better += 1;
            }
        }
    }
    println!("{blamed} of {count} games name a mistake of the loser's; reviews: {clock}");
    println!(
        "{mistakes} mistakes: {winning} win, {lost} were lost, {no_better} have a losing best"
    );
}

/// A hint's verdict on a move, or on the best one. Its seed is not the review's.
fn verdict(position: &Position, cell: Option<Cell>) -> Verdict {
    let analysis = analyse(position, Difficulty::Expert, Seed { game: 7, round: 1 });
    let mut evaluations = analysis.into_iter().flat_map(|analysis| analysis.evaluations);
    let found = evaluations.find(|each| cell.is_none_or(|cell| cell == each.cell));
    found.map_or(Verdict::Unknown, |each| each.verdict)
}
