use rand::SeedableRng;

use super::*;
use crate::rules::position;

fn winning_cells(position: &Position, mark: Mark) -> Vec<Cell> {
    position.legal_moves().filter(|&cell| position.completes_line(mark, cell)).collect()
}

/// Positions from careless games, which are full of threats.
fn careless_positions(start: Position, games: u32) -> Vec<Position> {
    let mut positions = Vec::new();
    for game in 0..games {
        play_out(start, |position, _| {
            positions.push(*position);
            choose_move(position, Difficulty::Easy, seed(game)).unwrap()
        });
    }
    positions
}

/// The mover's fours, each with the position after the one reply that it allows. A four that has no
/// single reply comes with `None`.
fn fours(position: &Position) -> Vec<(Cell, Option<Position>)> {
    let mover = position.turn().unwrap();
    let four = |cell| {
        let after = position.play(cell).unwrap();
        match winning_cells(&after, mover)[..] {
            [] => None,
            _ if !winning_cells(&after, !mover).is_empty() => None,
            [block] => Some((cell, Some(after.play(block).unwrap()))),
            _ => Some((cell, None)),
        }
    };
    position.legal_moves().filter_map(four).collect()
}

/// Whether the mover, who has no line to complete, wins within `plies` by fours alone.
fn wins_by_fours(position: &Position, plies: u8) -> bool {
    plies >= 3
        && position.turn().is_some()
        && fours(position)
            .iter()
            .any(|(_, after)| after.is_none_or(|after| wins_by_fours(&after, plies - 2)))
}

#[test]
fn expert_takes_every_win_and_blocks_every_single_threat() {
    let (mut wins, mut blocks) = (0, 0);
    for start in
        [empty(5, 5, 4), empty(3, 15, 4), empty(9, 9, 5), empty(15, 15, 5), empty(12, 7, 6)]
    {
        for position in careless_positions(start, 8) {
            let mover = position.turn().unwrap();
            match (&winning_cells(&position, mover)[..], &winning_cells(&position, !mover)[..]) {
                ([], &[threat]) => {
                    assert_eq!(expert(&position, 0), threat, "{position:?}");
                    blocks += 1;
                }
                ([], _) => {}
                (own, _) => {
                    assert!(own.contains(&expert(&position, 0)), "{position:?}");
                    wins += 1;
                }
            }
        }
    }
    assert!(wins >= 25 && blocks >= 10, "only {wins} wins and {blocks} blocks were tried");
}

#[test]
fn expert_answers_an_open_three_in_time() {
    for board in [
        "O......../........./........./........./...XXX.../........./........./........./........O",
        "O......../........./..X....../........./....X..../.....X.../........./........./.O.......",
        "........./....X..../....X..../....X..../...O.O.../........./........./........./.........",
    ] {
        let before = position(board, 5);
        assert!(!wins_by_fours(&before.play(expert(&before, 0)).unwrap(), 3), "{board}");
        let far_away = before.legal_moves().last().unwrap();
        assert!(wins_by_fours(&before.play(far_away).unwrap(), 3), "{board} holds no open three");
    }
}

#[test]
fn expert_finds_and_plays_out_long_wins_by_fours() {
    let mut dice = Dice::seed_from_u64(5);
    let needs_eleven_plies = |position: &Position| {
        winning_cells(position, Mark::X).is_empty()
            && !wins_by_fours(position, 9)
            && wins_by_fours(position, 11)
    };
    let samples = (0..3000).filter_map(|_| random_position(empty(9, 9, 5), 28, &mut dice));
    let puzzles: Vec<_> = samples.filter(needs_eleven_plies).take(6).collect();
    assert_eq!(puzzles.len(), 6);
    for puzzle in puzzles {
        assert!(matches!(evaluations(&puzzle)[0].verdict, Verdict::Win(..=11)), "{puzzle:?}");
        let mut plies = 0;
        let outcome = play_out(puzzle, |position, _| {
            plies += 1;
            expert(position, 0)
        });
        assert_eq!((outcome, plies <= 11), (Outcome::Win(Mark::X), true), "{puzzle:?}");
    }
}

#[test]
fn every_claim_on_a_late_position_survives_an_exhaustive_search() {
    let mut dice = Dice::seed_from_u64(2);
    let mut claims = [0; 3];
    for start in [empty(5, 5, 4), empty(3, 6, 3), empty(6, 6, 4), empty(6, 6, 5), empty(4, 7, 4)] {
        let moves = usize::from(start.shape().cell_count()) - 10;
        for position in (0..30).filter_map(|_| random_position(start, moves, &mut dice)) {
            let mut solver = PlainSolver::default();
            for Evaluation { cell, verdict } in evaluations(&position) {
                match (verdict, solver.verdict(&position, cell)) {
                    (Verdict::Win(claimed), Verdict::Win(plies)) if claimed >= plies => {
                        claims[0] += 1;
                    }
                    (Verdict::Lose(claimed), Verdict::Lose(plies)) if claimed >= plies => {
                        claims[1] += 1;
                    }
                    (Verdict::Draw, Verdict::Draw) => claims[2] += 1,
                    (claim, truth) => panic!("{claim:?} at {cell} is {truth:?} in {position:?}"),
                }
            }
        }
    }
    assert!(claims.iter().all(|&count| count > 50), "too few of some kind: {claims:?}");
}

#[test]
fn a_win_claimed_on_a_large_board_is_won_against_any_defence_tried() {
    let mut claims = 0;
    for position in careless_positions(empty(9, 9, 5), 4).into_iter().skip(10).step_by(5) {
        let (Verdict::Win(plies), Some(winner)) =
            (evaluations(&position)[0].verdict, position.turn())
        else {
            continue;
        };
        claims += usize::from(plies > 3);
        for defence in [Difficulty::Medium, Difficulty::Expert] {
            let outcome = play_out(position, |position, mover| {
                let difficulty = if mover == winner { Difficulty::Expert } else { defence };
                choose_move(position, difficulty, seed(0)).unwrap()
            });
            assert_eq!(outcome, Outcome::Win(winner), "{position:?}");
        }
    }
    assert!(claims >= 3, "only {claims} long wins were claimed");
}

/// The opponents are the engine itself and players that slip now and then, so that the games
/// spread. Each of the expert's moves must also come with a proof that it does not lose.
#[test]
fn expert_does_not_lose_five_by_five_with_four() {
    let start = empty(5, 5, 4);
    let every_opening = start.legal_moves().map(|cell| (start.play(cell).unwrap(), Mark::O));
    for ((start, side), game) in every_opening.chain([(start, Mark::X); 3]).zip(0..) {
        let outcome = play_out(start, |position, mover| {
            if mover != side {
                return choose_move(position, Difficulty::Hard, seed(game)).unwrap();
            }
            let Analysis { suggestion, evaluations } =
                analyse(position, Difficulty::Expert, seed(game)).unwrap();
            let verdict = evaluations.iter().find(|each| each.cell == suggestion).unwrap().verdict;
            assert!(
                matches!(verdict, Verdict::Draw | Verdict::Win(_)),
                "{verdict:?} in {position:?}"
            );
            suggestion
        });
        assert_ne!(outcome, Outcome::Win(!side));
    }
}

#[test]
fn casual_moves_stay_near_the_marks() {
    let start = empty(15, 15, 5);
    let position = start.play(start.shape().cell(0).unwrap()).unwrap();
    for game in 0..50 {
        let played = choose_move(&position, Difficulty::Easy, seed(game)).unwrap();
        assert!([1, 15, 16].contains(&played.number()), "{played}");
    }
}

#[test]
fn every_shape_can_be_played_to_its_end() {
    let sides = [3, 4, 8, 15];
    for (rows, cols) in sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols))) {
        for win_length in [3, rows.max(cols)] {
            let mut turns = 0;
            let outcome = play_out(empty(rows, cols, win_length), |position, mover| {
                turns += 1;
                let difficulty =
                    if mover == Mark::X { Difficulty::Expert } else { Difficulty::Medium };
                choose_move(position, difficulty, seed(turns)).unwrap()
            });
            assert_ne!(outcome, Outcome::Win(Mark::O), "{rows}×{cols} with {win_length}");
        }
    }
}
