use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::rules::Shape;

const EXPIRY: Timestamp = Timestamp(1000);
const RESTART: Action = Action::Restart { first: None, difficulty: None };

fn mode(players: Players) -> Result<Mode, Refusal> {
    Ok(players.into_mode(&mut Xoshiro256PlusPlus::seed_from_u64(1))?.0)
}

fn players(kind: ModeKind) -> Players {
    Players { kind: Some(kind), ..Players::default() }
}

fn new(players: Players) -> Game {
    Game::new(Setup::new(mode(players).unwrap(), Shape::CLASSIC, None), EXPIRY)
}

fn join() -> Action {
    Action::Join(Token::from_random_bytes([7; 24]))
}

fn online() -> Game {
    act(&new(players(ModeKind::Online)), &join(), None)
}

fn to(cell: i64) -> Action {
    Action::Move { target: Target::Cell(cell), mark: None }
}

fn act(game: &Game, action: &Action, seat: Option<Mark>) -> Game {
    let mut next = game.after(action, seat, EXPIRY).unwrap().unwrap();
    next.let_computer_move();
    next
}

fn refusal(game: &Game, action: &Action, seat: Option<Mark>) -> Refusal {
    game.after(action, seat, EXPIRY).unwrap_err()
}

fn play(game: Game, cells: &[i64]) -> Game {
    cells.iter().fold(game, |game, &cell| act(&game, &to(cell), None))
}

#[test]
fn by_default_the_creator_is_x_and_opens_against_the_expert() {
    let game = new(Players::default());
    let computer = game.mode().computer().unwrap();
    assert_eq!((computer.player, computer.difficulty), (Mark::X, Difficulty::Expert));
    assert_eq!(game.standing().turn, Some(Mark::X));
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
    assert_eq!(game.after(&join(), None, EXPIRY), Ok(None));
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
    assert_eq!(lost.standing().score, Score { x: 0, o: 1, draws: 0 });
    let undone = act(&lost, &Action::Undo, None);
    assert_eq!((undone.round().moves().len(), undone.standing().score), (4, Score::default()));
    assert_eq!(refusal(&new(Players::default()), &Action::Undo, None), Refusal::NothingToUndo);
}

#[test]
fn a_rematch_needs_both_seats_and_changes_the_opener() {
    assert_eq!(refusal(&online(), &RESTART, Some(Mark::X)), Refusal::RoundInProgress);
    let ended = act(&online(), &Action::Resign, Some(Mark::O));
    let asked = act(&ended, &RESTART, Some(Mark::O));
    assert_eq!(asked.after(&RESTART, Some(Mark::O), EXPIRY), Ok(None));
    let next = act(&asked, &RESTART, Some(Mark::X));
    assert_eq!((next.round_number(), next.round().first()), (2, Mark::O));
    assert_eq!(next.earlier_score(), Score { x: 1, o: 0, draws: 0 });
}

#[test]
fn parts_that_contradict_each_other_are_no_game() {
    let restore = |game: Game| {
        let Game { version, expires_at, mode, round, round_number, earlier_score } = game;
        Game::restore(Parts { version, expires_at, mode, round, round_number, earlier_score })
    };
    assert_eq!(restore(online()), Ok(online()));
    let unanswered = new(Players::default()).after(&to(0), None, EXPIRY).unwrap().unwrap();
    assert_eq!(restore(unanswered), Err(Inconsistency::NoReply));
}
