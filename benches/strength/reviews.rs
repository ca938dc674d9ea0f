//! Whether the mistakes that reviews name stand up to analysis.

use std::time::Instant;

use tictactoe::internals::{
    AnalysisQuestion, Cell, Difficulty, Mark, Seed, Verdict, choose_move, review,
};

use crate::{
    gomoku,
    hints::{SEED, hint},
    matches::Clock,
};

/// A 15×15 game as cell numbers with spaces between. The last mover counts as the winner.
pub fn read(line: &str) -> Vec<Cell> {
    let cell = |number: &str| gomoku().shape().cell(number.parse().ok()?);
    line.split_whitespace().map(|number| cell(number).expect("a cell's number")).collect()
}

/// `medium` or `hard` against `expert`, with either colour.
pub fn loss_to_expert(game: u32) -> Vec<Cell> {
    let level = [Difficulty::Medium, Difficulty::Hard][game as usize % 2];
    game_against_expert(level, Mark::ALL[game as usize / 2 % 2], game)
}

pub fn game_against_expert(level: Difficulty, expert: Mark, game: u32) -> Vec<Cell> {
    let levels = Mark::ALL.map(|mark| if mark == expert { Difficulty::Expert } else { level });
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
        let reviewed = review(&gomoku(), &moves, SEED);
        clock.add(started.elapsed());
        count += 1;
        blamed += u32::from(reviewed.iter().rev().skip(1).step_by(2).any(|it| it.is_mistake()));
        for (index, each) in reviewed.iter().enumerate().filter(|(_, it)| it.is_mistake()) {
            let before = &moves[..index];
            let hints = hint(&gomoku(), before).evaluations;
            // The hints' verdicts on a move, and on the best reply to it.
            let verdicts = |cell: Cell| {
                let own = hints.iter().find(|it| it.cell == cell).expect("a legal move");
                (own.verdict, best_verdict(&[before, &[cell]].concat()))
            };
            let (played, best) = (verdicts(each.played.cell), verdicts(each.best.cell));
            mistakes += 1;
            winning += u32::from(played.0.is_win() || played.1.is_loss());
            lost += u32::from(hints[0].verdict.is_loss());
            if best.0.is_loss() || best.1.is_win() {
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

/// The first hint's verdict after these moves, unless they end the game.
fn best_verdict(moves: &[Cell]) -> Verdict {
    let analysis = AnalysisQuestion::of_round(&gomoku(), moves, SEED, false).answer();
    analysis.map_or(Verdict::Unknown, |analysis| analysis.evaluations[0].verdict)
}
