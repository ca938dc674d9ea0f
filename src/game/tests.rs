use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::{
    engine::Difficulty,
    rules::{Mark, Rules},
};

const NOW: Moment = Moment { now: Timestamp(100), ttl_seconds: 900 };
const RESTART: Action = Action::Restart { first: None, difficulty: None };

fn mode(players: Players) -> Result<Mode, Refusal> {
    Ok(players.into_mode(&mut Xoshiro256PlusPlus::seed_from_u64(1))?.0)
}

fn timed(players: Players, first_move_seconds: Option<i64>) -> Game {
    let mode = mode(players).unwrap();
    let clock = Clock::new(mode.kind(), Some(30), first_move_seconds, NOW.ttl_seconds).unwrap();
    let round = Round::new(Rules::CLASSIC, Mark::X);
    Game::new(mode, round.with_clock(clock), NOW)
}

fn cell(number: i64) -> RequestedCell {
    RequestedCell::Cell(NumberOrName::Number(number))
}

fn players(kind: ModeKind) -> Players {
    Players { kind: Some(kind), ..Players::default() }
}

fn new(players: Players) -> Game {
    from(players, None, &[]).unwrap()
}

fn from(players: Players, board: Option<&str>, moves: &[i64]) -> Result<Game, SetupError> {
    let cell = |symbol| Mark::ALL.into_iter().find(|mark| mark.to_string() == String::from(symbol));
    let board = board.map(|text| text.chars().map(cell).collect());
    let start = Setup {
        rules: Rules::CLASSIC,
        board,
        moves: moves.iter().copied().map(self::cell).collect(),
    };
    let mode = mode(players).unwrap();
    let round = start.round(None, &mode)?;
    Ok(Game::new(mode, round, NOW))
}

fn join() -> Action {
    Action::Join { token: Token::from_random_bytes([7; 24]), name: None }
}

fn online() -> Game {
    act(&new(players(ModeKind::Online)), &join(), None)
}

fn to(number: i64) -> Action {
    Action::Move { target: cell(number), mark: None }
}

fn act(game: &Game, action: &Action, seat: Option<Mark>) -> Game {
    game.after(action, seat, NOW).unwrap().unwrap().with_reply(NOW)
}

fn refusal(game: &Game, action: &Action, seat: Option<Mark>) -> Refusal {
    game.after(action, seat, NOW).unwrap_err()
}

fn score(game: &Game) -> Score {
    game.history().score().with(game.round().ending())
}

fn play(game: Game, cells: &[i64]) -> Game {
    cells.iter().fold(game, |game, &cell| act(&game, &to(cell), None))
}

#[test]
fn by_default_the_creator_is_x_and_opens_against_the_expert() {
    let game = new(Players::default());
    let computer = game.mode().computer().unwrap();
    assert_eq!((computer.player, computer.difficulty), (Mark::X, Difficulty::Expert));
    assert_eq!(game.status().turn(), Some(Mark::X));
    for kind in [ModeKind::Computer, ModeKind::Online] {
        let game = new(Players { player: Some(Mark::O), ..players(kind) });
        assert_eq!(game.round().first(), Mark::O);
    }
}

#[test]
fn a_choice_that_the_mode_has_no_use_for_is_refused() {
    use ModeKind::{Local, Online};
    let difficulty = Some(Difficulty::Easy);
    for (players, choice, kind) in [
        (Players { difficulty, ..players(Local) }, Choice::Difficulty, Local),
        (Players { seed: Some(1), ..players(Online) }, Choice::Seed, Online),
        (Players { player: Some(Mark::O), ..players(Local) }, Choice::Player, Local),
    ] {
        assert_eq!(mode(players), Err(Refusal::UselessChoice { choice, mode: kind }));
    }
}

#[test]
fn a_change_raises_the_version_and_a_repeated_join_is_no_change() {
    let game = online();
    assert_eq!(game.version(), 2);
    assert_eq!(game.after(&join(), None, NOW), Ok(None));
}

#[test]
fn a_move_is_checked_for_the_end_the_turn_the_range_and_the_cell_in_that_order() {
    let game = act(&online(), &to(4), Some(Mark::X));
    let resigned = act(&game, &Action::Resign, Some(Mark::X));
    assert_eq!(refusal(&resigned, &to(9), Some(Mark::X)), Refusal::GameOver);
    assert!(matches!(refusal(&game, &to(9), Some(Mark::X)), Refusal::NotYourTurn { .. }));
    assert!(matches!(refusal(&game, &to(9), Some(Mark::O)), Refusal::OutOfRange { .. }));
    assert!(matches!(refusal(&game, &to(4), Some(Mark::O)), Refusal::Occupied { .. }));
}

#[test]
fn an_undo_takes_back_the_computers_reply_too_and_takes_the_round_out_of_the_score() {
    let lost = play(new(Players::default()), &[0, 1, 3]);
    assert_eq!(score(&lost), Score { x: 0, o: 1, draws: 0 });
    let undone = act(&lost, &Action::Undo, None);
    assert_eq!((undone.round().moves().len(), score(&undone)), (4, Score::default()));
    assert_eq!(refusal(&new(Players::default()), &Action::Undo, None), Refusal::NothingToUndo);
}

#[test]
fn a_rematch_needs_both_seats_and_changes_the_opener() {
    assert_eq!(refusal(&online(), &RESTART, Some(Mark::X)), Refusal::RoundInProgress);
    let ended = act(&online(), &Action::Resign, Some(Mark::O));
    let asked = act(&ended, &RESTART, Some(Mark::O));
    assert_eq!(asked.after(&RESTART, Some(Mark::O), NOW), Ok(None));
    let next = act(&asked, &RESTART, Some(Mark::X));
    assert_eq!((next.round_number(), next.round().first()), (2, Mark::O));
    assert_eq!(next.history().score(), Score { x: 1, o: 0, draws: 0 });
}

#[test]
fn parts_that_contradict_each_other_are_no_game() {
    let restore = |game: Game| {
        let Game { version, incarnation, expires_at, mode, round, undos, history } = game;
        UncheckedGame { version, incarnation, expires_at, mode, round, undos, history }.check()
    };
    assert_eq!(restore(online()), Ok(online()));
    let unanswered = new(Players::default()).after(&to(0), None, NOW).unwrap().unwrap();
    assert_eq!(restore(unanswered), Err(Inconsistency::NoReply));
}

#[test]
fn a_timeout_is_a_version_that_keeps_the_games_expiry() {
    let joined = act(&timed(players(ModeKind::Online), None), &join(), None);
    let game = act(&joined, &to(4), Some(Mark::X));
    assert_eq!(game.deadline(), Some(Timestamp(130)));
    let ended = game.timed_out();
    assert_eq!(ended.status().ending(), Some(Ending::Timeout { winner: Mark::X }));
    assert_eq!((ended.version(), ended.deadline(), ended.expires_at()), (4, None, Timestamp(1030)));
    assert_eq!(act(&game, &Action::Resign, Some(Mark::X)).deadline(), None);
}

#[test]
fn with_a_limit_on_the_first_move_a_deadline_stands_whenever_anyone_is_to_move() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let others = [
        join(),
        Action::Undo,
        Action::Resign,
        RESTART,
        Action::Cancel(Offer::Rematch),
        Action::Leave,
    ];
    for kind in [ModeKind::Computer, ModeKind::Local, ModeKind::Online].repeat(100) {
        let mut game = timed(players(kind), Some(200));
        for _ in 0..60 {
            let seconds = if game.round().moves().is_empty() { 200 } else { 30 };
            assert_eq!(game.deadline(), game.status().turn().map(|_| NOW.now.plus(seconds)));
            let choice = dice.random_range(0..24);
            let action = others.get(choice).cloned().unwrap_or(to(dice.random_range(0..9)));
            let seat = game.mode().seats().map(|_| Mark::ALL[dice.random_range(0..2)]);
            if let Ok(Some(next)) = game.after(&action, seat, NOW) {
                game = next.with_reply(NOW);
            }
        }
    }
}

#[test]
fn the_computers_thinking_takes_none_of_the_persons_time() {
    let moved = timed(Players::default(), None).after(&to(0), None, NOW).unwrap().unwrap();
    let replied = moved.with_reply(NOW).with_time_from(Moment { now: Timestamp(150), ..NOW });
    assert_eq!(replied.deadline(), Some(Timestamp(180)));
}

#[test]
fn a_limit_is_shorter_than_the_time_to_live() {
    for (seconds, fits) in [(-1, false), (0, false), (1, true), (899, true), (900, false)] {
        assert_eq!(
            Clock::new(ModeKind::Local, Some(seconds), None, 900).is_ok(),
            fits,
            "{seconds}"
        );
        assert_eq!(
            Clock::new(ModeKind::Local, Some(1), Some(seconds), 900).is_ok(),
            fits,
            "{seconds}"
        );
    }
}

#[test]
fn undo_stops_at_the_starting_board_and_a_restart_returns_to_it() {
    let game = from(players(ModeKind::Local), Some("XX...O..."), &[2]).unwrap();
    assert_eq!((game.round().first(), game.round().moves().len()), (Mark::O, 1));
    let undone = act(&game, &Action::Undo, None);
    assert_eq!(refusal(&undone, &Action::Undo, None), Refusal::NothingToUndo);
    assert_eq!(act(&game, &RESTART, None).round(), undone.round());
    assert_eq!(undone.round().position().occupied().len(), 3);
}

#[test]
fn a_start_that_cannot_be_played_says_why() {
    let fault = |board, moves| from(Players::default(), board, moves).unwrap_err();
    for board in ["XXX......", "XXXOOO...", "XOXXOOOXX"] {
        assert_eq!(fault(Some(board), &[]), SetupError::Finished);
    }
    assert!(matches!(fault(None, &[0, 1, 0]), SetupError::Move { index: 2, .. }));
}

#[test]
fn a_name_is_trimmed_and_may_be_in_any_script_but_cannot_disturb_the_text_around_it() {
    for name in ["Zoë", "李雷", "ليلى", "👩‍👩‍👧", &"😀".repeat(40)] {
        assert_eq!(Name::parse(&format!(" {name}\n")).unwrap().expose(), name);
    }
    for name in
        ["", &"a".repeat(41), "a\nb", "a\u{1b}[2J", "a\u{202e}b", "a\u{2066}b", "a\u{2028}b"]
    {
        assert_eq!(Name::parse(name), None);
    }
}
