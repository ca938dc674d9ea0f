use super::*;

fn explained(position: &Position) -> Analysis {
    AnalysisQuestion::of_board(*position, Difficulty::Expert, seed(0), true).answer().unwrap()
}

#[test]
fn a_proved_line_runs_to_the_winning_mark_within_its_plies() {
    let mut long_lines = 0;
    for (start, level, games) in [
        (empty(3, 3, 3), Difficulty::Easy, 10),
        (empty(4, 4, 3), Difficulty::Easy, 5),
        (empty(5, 5, 4), Difficulty::Easy, 3),
        (empty(7, 7, 4), Difficulty::Medium, 3),
        (empty(15, 15, 5), Difficulty::Hard, 2),
        (exact(15, 15, 5), Difficulty::Medium, 1),
    ] {
        let positions = self_play(start, level, games);
        // The proofs are near the ends of the games.
        let games = positions.chunk_by(|one, next| one.occupied().len() < next.occupied().len());
        for &position in games.flat_map(|game| game[3..].iter().rev().take(14)) {
            let Analysis { evaluations, estimate, line, .. } = explained(&position);
            let (mover, end) = (position.turn().unwrap(), position.play_all(&line).unwrap());
            assert_eq!(line[0], evaluations[0].cell);
            let (winner, plies) = match evaluations[0].verdict {
                Verdict::Win(plies) => (mover, plies),
                Verdict::Lose(plies) => (!mover, plies),
                verdict => {
                    assert!(estimate > 0.0 && estimate < 1.0, "{position:?}");
                    assert_eq!(estimate.total_cmp(&0.5).is_eq(), verdict == Verdict::Draw);
                    continue;
                }
            };
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{line:?} in {position:?}");
            assert!(line.len() <= usize::from(plies));
            assert!(estimate.total_cmp(&f64::from(winner == Mark::X)).is_eq());
            long_lines += usize::from(line.len() > 8);
        }
    }
    assert!(long_lines > 8, "only {long_lines} long lines were met");
}

#[test]
fn the_line_of_a_solved_draw_keeps_the_draw() {
    for start in [empty(3, 3, 3), empty(4, 4, 4), empty(4, 5, 4)] {
        let line = explained(&start).line;
        assert_eq!(line.len(), 9);
        let last = evaluations(&start.play_all(&line[..8]).unwrap());
        assert!(last.contains(&Evaluation { cell: line[8], verdict: Verdict::Draw }));
    }
}

#[test]
fn the_estimate_is_for_x_whoever_is_to_move() {
    // A reply in the corner, and an opening there.
    assert!(explained(&gomoku(&[112, 0])).estimate > 0.7);
    assert!(explained(&gomoku(&[112, 0, 113])).estimate > 0.7);
    assert!(explained(&gomoku(&[0, 112, 14])).estimate < 0.3);
}

#[test]
fn explaining_changes_nothing_else() {
    let position = gomoku(&[112, 113, 96]);
    let plain = analyse(&position, Difficulty::Expert, seed(0)).unwrap();
    assert_eq!(Analysis { line: Vec::new(), ..explained(&position) }, plain);
}
