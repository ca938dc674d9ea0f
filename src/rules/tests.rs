use std::collections::HashSet;

use super::*;

fn board(text: &str) -> Vec<Option<Mark>> {
    let mark = |symbol| Mark::ALL.into_iter().find(|mark| mark.to_string() == format!("{symbol}"));
    text.chars().filter(|&symbol| symbol != '/').map(mark).collect()
}

/// The position drawn as rows separated by `/`, with X as the opener.
pub fn position(text: &str, win_length: i64) -> Position {
    let size = |count: usize| i64::try_from(count).unwrap();
    let rules =
        Rules::new(size(text.split('/').count()), size(text.find('/').unwrap()), win_length);
    Position::from_board(rules.unwrap(), &board(text), Mark::X).unwrap()
}

/// Every position that play can reach, in a fixed order.
pub fn reachable(rules: Rules, first: Mark) -> Vec<Position> {
    let mut found = vec![Position::empty(rules, first)];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&position) = found.get(next) {
        found.extend(successors(position).filter(|&after| seen.insert(after)));
        next += 1;
    }
    found
}

fn successors(position: Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(move |cell| position.play(cell).unwrap())
}

fn walk(position: Position, visit: &mut impl FnMut(&Position)) {
    visit(&position);
    successors(position).for_each(|after| walk(after, visit));
}

fn tally(outcomes: &[Outcome]) -> [usize; 3] {
    [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw]
        .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count())
}

fn lines_after(text: &str, win_length: i64, cell: u8) -> Vec<Vec<u8>> {
    let lines = position(text, win_length).play(Cell(cell)).unwrap().winning_lines();
    lines.iter().map(|line| line.iter().map(|cell| cell.number()).collect()).collect()
}

#[test]
fn move_sequences_and_whole_games_match_the_known_counts() {
    let (mut sequences, mut outcomes) = ([0; 10], Vec::new());
    walk(Position::empty(Rules::CLASSIC, Mark::X), &mut |position| {
        sequences[position.occupied().len()] += 1;
        outcomes.extend(position.outcome());
    });
    assert_eq!(sequences[1..], [9, 72, 504, 3024, 15_120, 54_720, 148_176, 200_448, 127_872]);
    assert_eq!(outcomes.len(), 255_168);
    assert_eq!(tally(&outcomes), [131_184, 77_904, 46_080]);
}

#[test]
fn reachable_positions_match_the_known_counts() {
    let positions = reachable(Rules::CLASSIC, Mark::X);
    let outcomes: Vec<_> = positions.iter().filter_map(Position::outcome).collect();
    assert_eq!((positions.len(), outcomes.len()), (5478, 958));
    assert_eq!(tally(&outcomes), [626, 316, 16]);
    assert_eq!(positions.iter().filter(|position| position.winning_lines().len() == 2).count(), 22);
}

#[test]
fn every_conceivable_move_is_accepted_exactly_when_it_is_listed() {
    for position in reachable(Rules::CLASSIC, Mark::O) {
        let accepted = (0..=u8::MAX).map(Cell).filter(|&cell| position.play(cell).is_ok());
        assert!(accepted.eq(position.legal_moves()), "{position:?}");
    }
}

#[test]
fn validation_accepts_exactly_the_boards_that_play_reaches() {
    for (rules, first) in [(Rules::CLASSIC, Mark::O), (Rules::new(3, 4, 3).unwrap(), Mark::X)] {
        let cells = u32::from(rules.shape().cell_count());
        let accepted: HashSet<_> = (0..3_usize.pow(cells))
            .filter_map(|code| {
                let digit = |place| Mark::ALL.get(code / 3_usize.pow(place) % 3).copied();
                Position::from_board(rules, &(0..cells).map(digit).collect::<Vec<_>>(), first).ok()
            })
            .collect();
        assert!(accepted == reachable(rules, first).into_iter().collect(), "{rules:?}");
    }
}

#[test]
fn an_impossible_board_says_why() {
    let fault = |text| Position::from_board(Rules::CLASSIC, &board(text), Mark::X).unwrap_err();
    assert_eq!(fault("XX.......").to_string(), "it has too many X: 2 against 0 O, and X opened");
    assert_eq!(fault("XXXOOO..."), BoardError::BothWon);
    assert_eq!(fault("O.OXXX.O."), BoardError::PlayedOn(Mark::X));
    assert_eq!(fault("X"), BoardError::WrongSize(1));
}

#[test]
fn an_arranged_board_may_have_any_numbers_of_marks() {
    let arranged = |text, turn| Position::arranged(Rules::CLASSIC, &board(text), turn);
    let won = arranged("XX.......", Mark::X).unwrap().play(Cell(2)).unwrap();
    assert_eq!(won.outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(arranged("XXX......", Mark::O), Ok(won));
    assert_eq!(arranged("XXXOOO...", Mark::X), Err(BoardError::BothWon));
}

#[test]
fn a_win_on_the_last_cell_is_no_draw() {
    assert_eq!(lines_after("XOO/XOX/.XO", 3, 6), [[0, 3, 6]]);
}

#[test]
fn one_move_can_complete_two_lines() {
    assert_eq!(lines_after("XOX/O.O/XOX", 3, 4), [[0, 4, 8], [2, 4, 6]]);
}

#[test]
fn a_longer_run_wins_and_is_reported_whole() {
    assert_eq!(lines_after("XX.XX/...../OO.OO", 3, 2), [[0, 1, 2, 3, 4]]);
}

#[test]
fn a_line_does_not_wrap_around_the_edge() {
    assert!(lines_after("..XX/..../O..O", 3, 4).is_empty());
}

#[test]
fn the_rules_take_their_defaults_from_what_is_given() {
    let rules = |rows, cols| Rules::on(Shape::with_defaults(rows, cols)?, None);
    assert_eq!(rules(None, None), Ok(Rules::CLASSIC));
    assert_eq!(rules(None, Some(15)), Rules::new(15, 15, 5));
    assert_eq!(rules(Some(4), Some(9)), Rules::new(4, 9, 4));
    assert_eq!(rules(None, Some(16)), Err(ShapeError::Cols.into()));
    assert_eq!(rules(Some(259), None), Err(ShapeError::Rows.into()));
    assert_eq!(Rules::new(3, 4, 5), Err(RulesError::WinLength { longer_side: 4 }));
}

fn exact(text: &str) -> Result<Position, BoardError> {
    let rules = Rules::new(3, 8, 5).unwrap().with_exact(true).unwrap();
    Position::from_board(rules, &board(text), Mark::X)
}

#[test]
fn under_the_exact_rule_six_do_not_win_and_five_do() {
    let six = exact("XXX.XX../OOO.O.../O.......").unwrap().play(Cell(3)).unwrap();
    assert_eq!((six.turn(), six.winning_lines().len()), (Some(Mark::O), 0));
    assert_eq!(exact("XXXXXX../OOO.O.../O......."), Ok(six));
    let five = six.play(Cell(11)).unwrap();
    assert_eq!(five.winning_lines(), [[8, 9, 10, 11, 12].map(Cell)]);
    assert_eq!(exact("XXXXXX../OOOOO.../O......."), Ok(five));
}

#[test]
fn only_lines_of_five_or_more_can_be_exact() {
    let four = Rules::new(9, 9, 4).unwrap();
    assert_eq!((four.with_exact(true), four.with_exact(false)), (Err(RulesError::Exact), Ok(four)));
}

#[test]
fn the_overlines_of_both_sides_are_listed_whole_and_in_order() {
    let both = exact("OOOOOOO./X......./..XXXXXX").unwrap();
    assert_eq!(
        both.overlines(),
        [(0..7).map(Cell).collect::<Vec<_>>(), (18..24).map(Cell).collect()]
    );

    let won = exact("XXXXXX../OOOOO.../O.......").unwrap();
    assert_eq!(won.overlines(), [[0, 1, 2, 3, 4, 5].map(Cell)]);
}

#[test]
fn an_overline_is_found_in_every_direction() {
    let rules = Rules::new(6, 6, 5).unwrap().with_exact(true).unwrap();
    for (start, step) in [(6, 1), (2, 6), (0, 7), (5, 5)] {
        let run: Vec<Cell> = (0..6).map(|place| Cell(start + place * step)).collect();
        let board: Vec<_> =
            rules.shape().cells().map(|cell| run.contains(&cell).then_some(Mark::O)).collect();
        assert_eq!(Position::arranged(rules, &board, Mark::X).unwrap().overlines(), [run]);
    }
}

#[test]
fn a_long_run_that_wins_is_no_overline() {
    let won = position("XXXXXX../OOO.O.../O.......", 5);
    assert_eq!((won.winning_lines().len(), won.overlines().len()), (1, 0));
}

#[test]
fn threats_are_where_the_waiting_side_would_complete_a_line() {
    assert_eq!(position("XX./OO./X..", 3).threats(), [Cell(2)]);
    assert_eq!(position("XO./XX./..O", 3).threats(), [Cell(5), Cell(6)]);
    assert_eq!(exact("XXX.XX../OOO...../O.......").unwrap().threats(), []);
    assert_eq!(position("XXX.XX../OOO...../O.......", 5).threats(), [Cell(3)]);
}

#[test]
fn a_finished_game_has_no_threats() {
    assert_eq!(position("XXX/OO./...", 3).threats(), []);
    assert_eq!(position("XXX/OXO/O..", 3).threats(), []);
}
