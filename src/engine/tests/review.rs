use super::*;

fn cells(shape: Shape, numbers: &[i64]) -> Vec<Cell> {
    numbers.iter().map(|&number| shape.cell(number).unwrap()).collect()
}

#[test]
fn only_the_move_that_changes_the_outcome_is_a_mistake() {
    let start = empty(3, 3, 3);
    let moves = review(&start, &cells(start.shape(), &[0, 1, 4, 8, 6, 3, 2]), seed(0));
    let mistakes: Vec<bool> = moves.iter().map(ReviewedMove::is_mistake).collect();
    assert_eq!(mistakes, [false, true, false, false, false, false, false]);
    let ReviewedMove { mark, played, best } = moves[1];
    assert_eq!((mark, played.cell.number(), played.verdict), (Mark::O, 1, Verdict::Lose(6)));
    assert_eq!((best.cell.number(), best.verdict), (4, Verdict::Draw));
}
