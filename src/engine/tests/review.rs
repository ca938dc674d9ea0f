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
    let ReviewedMove { mark, played, best } = moves[1];
    assert_eq!((mark, played.cell.number(), played.verdict), (Mark::O, 1, Verdict::Lose(6)));
    assert_eq!((best.cell.number(), best.verdict), (4, Verdict::Draw));
}

#[test]
fn a_review_ends_at_a_move_that_is_not_legal() {
    let start = empty(9, 9, 5);
    assert_eq!(review(&start, &cells(start.shape(), &[40, 41, 40, 42]), seed(0)).len(), 2);
}

#[test]
fn a_review_names_the_move_that_lost_a_real_game() {
    for game in 0..4 {
        let (start, mut moves): (Position, Vec<Cell>) = (empty(15, 15, 5), Vec::new());
        let outcome = play_out(start, |position, mover| {
            let level = if mover == Mark::X { Difficulty::Medium } else { Difficulty::Hard };
            moves.extend(choose_move(position, level, seed(game)));
            moves[moves.len() - 1]
        });
        assert_eq!(outcome, Outcome::Win(Mark::O));
        let reviewed = review(&start, &moves, seed(game));
        assert!(reviewed.iter().map(|each| each.played.cell).eq(moves.iter().copied()));
        assert!(reviewed.iter().all(|each| each.best.verdict >= each.played.verdict));

        // From the last mistake on, every move is proved, and a full search agrees with the first.
        let losing =
            reviewed.iter().rposition(|each| each.mark == Mark::X && each.is_mistake()).unwrap();
        assert!(matches!(reviewed[losing].played.verdict, Verdict::Lose(6..)), "{reviewed:?}");
        let after = start.play_all(&moves[..=losing]).unwrap();
        assert!(matches!(evaluations(&after)[0].verdict, Verdict::Win(_)));
    }
}
