use super::*;

fn cells(shape: Shape, numbers: &[i64]) -> Vec<Cell> {
    numbers.iter().map(|&number| shape.cell(number).unwrap()).collect()
}

#[test]
fn only_the_move_that_changes_the_outcome_is_a_mistake() {
    let start = empty(3, 3, 3);
    let moves = review(&start, &cells(start.shape(), &[0, 1, 4, 8, 6, 3, 2]), seed(0));
    let mistakes: Vec<bool> = moves.iter().map(|each| each.is_mistake()).collect();
    assert_eq!(mistakes, [false, true, false, false, false, false, false]);
    let ReviewedMove { mark, played, best, .. } = moves[1];
    assert_eq!((mark, played.cell.number(), played.verdict), (Mark::O, 1, Verdict::Lose(6)));
    assert_eq!((best.cell.number(), best.verdict), (4, Verdict::Draw));
}

#[test]
fn a_review_ends_at_a_move_that_is_not_legal() {
    let start = empty(9, 9, 5);
    assert_eq!(review(&start, &cells(start.shape(), &[40, 41, 40, 42]), seed(0)).len(), 2);
}

/// Reviews a game, and checks what must hold of every review.
fn reviewed(start: Position, moves: &[Cell]) -> Vec<ReviewedMove> {
    let reviewed = review(&start, moves, seed(0));
    assert!(reviewed.iter().map(|each| each.played.cell).eq(moves.iter().copied()));
    for each in &reviewed {
        assert!(each.best.verdict > each.played.verdict || each.best == each.played, "{each:?}");
        let is_proved = [0.0, 0.5, 1.0].contains(&each.estimate);
        assert_eq!(is_proved, each.played.verdict != Verdict::Unknown, "{each:?}");
    }
    for [earlier, later] in reviewed.array_windows() {
        assert_eq!(earlier.played.verdict, later.best.verdict.one_ply_earlier(), "{reviewed:?}");
    }
    reviewed
}

/// The indexes of the mistakes, none of which a hint may contradict.
fn mistakes(start: Position, moves: &[Cell]) -> Vec<usize> {
    let reviewed = reviewed(start, moves);
    let indexes: Vec<usize> = (0..moves.len()).filter(|&it| reviewed[it].is_mistake()).collect();
    for &index in &indexes {
        let position = start.play_all(&moves[..index]).unwrap();
        let reply = |to: Evaluation| {
            let moves = [&moves[..index], &[to.cell]].concat();
            let after = AnalysisQuestion::of_round(&start, &moves, seed(9), false).answer();
            after.map(|analysis| analysis.evaluations[0].verdict)
        };
        let ReviewedMove { played, best, .. } = reviewed[index];
        assert!(!matches!(evaluations(&position)[0].verdict, Verdict::Lose(_)), "{index} was lost");
        assert!(!matches!(reply(played), Some(Verdict::Lose(_))), "{index} wins");
        assert!(!matches!(reply(best), Some(Verdict::Win(_))), "{index} has no better move");
    }
    indexes
}

fn mistakes_in_gomoku(first: Mark, moves: &[i64]) -> Vec<usize> {
    let start = Position::empty(gomoku(&[]).rules(), first);
    mistakes(start, &cells(start.shape(), moves))
}

#[test]
fn a_move_that_wins_is_no_mistake() {
    let moves = [
        128, 143, 114, 142, 144, 159, 127, 160, 129, 126, 99, 84, 113, 141, 130, 131, 116, 158,
        115, 117, 112,
    ];
    assert!(!mistakes_in_gomoku(Mark::X, &moves).contains(&8));
}

#[test]
fn a_move_in_a_lost_position_passes_the_blame_back() {
    let moves = [
        159, 143, 145, 129, 173, 187, 160, 157, 131, 117, 115, 130, 161, 163, 176, 116, 174, 171,
        185, 175, 146, 191, 132, 144, 188,
    ];
    let blamed = mistakes_in_gomoku(Mark::X, &moves);
    assert!(!blamed.contains(&7) && [1, 3, 5].iter().any(|it| blamed.contains(it)), "{blamed:?}");

    let moves = [
        97, 98, 95, 112, 126, 128, 111, 83, 113, 81, 80, 96, 110, 125, 94, 142, 66, 52, 65, 50, 63,
        144, 160, 64, 79, 78, 127,
    ];
    let blamed = mistakes_in_gomoku(Mark::O, &moves);
    assert!(!blamed.contains(&11) && blamed.iter().any(|it| it % 2 == 1 && *it < 11), "{blamed:?}");
}

#[test]
fn a_proved_win_lasts_until_a_mistake() {
    let start = empty(4, 15, 4);
    let moves = cells(start.shape(), &[37, 6, 53, 5, 7, 51, 36, 3, 4, 38, 52, 35, 20]);
    let by_x: Vec<ReviewedMove> = reviewed(start, &moves).into_iter().step_by(2).collect();
    let first_win = by_x.iter().position(|each| kind(each.played.verdict) == 0).unwrap();
    assert!(first_win < 3 && kind(by_x[first_win + 1].best.verdict) == 0, "{by_x:?}");
}

#[test]
fn the_best_move_is_the_played_one_unless_another_is_proved_better() {
    for first in [0, 112] {
        assert_eq!(reviewed(gomoku(&[]), &[cell(first)])[0].best.cell, cell(first));
    }
}

fn game(start: Position, levels: [Difficulty; 2], game: u32) -> (Vec<Cell>, Outcome) {
    let mut moves: Vec<Cell> = Vec::new();
    let outcome = play_out(start, |position, mover| {
        moves.extend(choose_move(position, levels[mover.index()], seed(game)));
        moves[moves.len() - 1]
    });
    (moves, outcome)
}

#[test]
fn a_review_names_the_move_that_lost_a_real_game() {
    for (start, number) in [empty(15, 15, 5), exact(15, 15, 5)].into_iter().zip(0..) {
        let (moves, outcome) = game(start, [Difficulty::Medium, Difficulty::Hard], number);
        assert_eq!(outcome, Outcome::Win(Mark::O));
        assert_eq!(mistakes(start, &moves).last().unwrap() % 2, 0);
    }
}

#[test]
fn neighbours_agree_in_games_full_of_mistakes() {
    for (start, number) in [empty(7, 7, 4), empty(9, 9, 5), empty(6, 6, 5)].into_iter().zip(0..) {
        reviewed(start, &game(start, [Difficulty::Easy; 2], number).0);
    }
}

#[test]
fn up_to_twenty_five_cells_a_review_is_exact() {
    for (start, number) in [empty(5, 5, 4), empty(4, 6, 4), empty(3, 7, 3)].into_iter().zip(0..) {
        let (moves, _) = game(start, [Difficulty::Easy; 2], number);
        for (index, each) in reviewed(start, &moves).into_iter().enumerate() {
            let truths = evaluations(&start.play_all(&moves[..index]).unwrap());
            let played = truths.iter().find(|it| it.cell == each.played.cell).unwrap();
            assert_ne!(each.played.verdict, Verdict::Unknown);
            assert_eq!(kind(each.played.verdict), kind(played.verdict));
            assert_eq!(kind(each.best.verdict), kind(truths[0].verdict));
        }
    }
}

#[test]
fn a_review_goes_in_pieces() {
    let moves = [111, 97, 112, 0, 113, 14, 114, 110, 115].map(cell);
    let mut review = Review::new(&gomoku(&[]), &moves, seed(0));
    assert!(review.advance() && review.advance());
}
