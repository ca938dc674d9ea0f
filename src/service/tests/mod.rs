//! The service without HTTP. Here the date stands still until a test moves it.

mod clock;
mod outages;

use std::{net::IpAddr, pin::pin};

use clap::{Args, Command, FromArgMatches};
use futures_util::{FutureExt, future::Either};

use super::*;
use crate::{
    game::{
        Action, Clock, Ending, Mode, ModeKind, NumberOrName, Players, RequestedCell, Round,
        Timestamp, Token, TokenError,
    },
    rules::{Mark, Rules},
};

fn client() -> Client {
    IpAddr::from([127, 0, 0, 1]).into()
}

/// It has one thread for searches.
async fn start(store: &str) -> Arc<Service> {
    let flags = Settings::augment_args(Command::new("test")).mut_args(|flag| flag.env(None));
    let flags = flags.get_matches_from(["test", "--workers", "1", "--store", store]);
    let settings = Settings::from_arg_matches(&flags).unwrap();
    Arc::new(Service::open(&settings, Arc::default()).await.unwrap())
}

/// Lets time pass while the service runs.
fn pass(service: &Service, seconds: u32) {
    for _ in 0..seconds * 2 {
        crate::clock::jump(Duration::from_millis(500));
        service.store.uptime.pulse();
    }
}

/// Lets time pass in which nothing runs.
fn freeze(seconds: u64) {
    crate::clock::jump(Duration::from_secs(seconds));
}

fn now() -> Timestamp {
    crate::clock::now()
}

fn move_to(cell: i64) -> Action {
    Action::Move { target: RequestedCell::Cell(NumberOrName::Number(cell)), mark: None }
}

/// A game in which every move has this many seconds. It is 4×4, where the computer's reply takes a
/// search. Online, the caller is X, who opens.
async fn create(service: &Arc<Service>, kind: ModeKind, seconds: Option<i64>) -> (Caller, Game) {
    let players = Players { kind: Some(kind), ..Players::default() };
    let (mode, token) = players.into_mode(&mut rand::rng()).unwrap();
    let clock = Clock::new(kind, seconds, seconds, 6000).unwrap();
    let round = Round::new(Rules::new(4, 4, 4).unwrap(), Mark::X).with_clock(clock);
    let game = Game::new(mode, round, service.moment());
    let (id, mut game) = service.create(client(), None, game).await.unwrap();
    let token = token.ok_or(TokenError::Missing);
    let caller = Caller { id, client: client(), token, revisions: None };
    if kind == ModeKind::Online {
        let join = Action::Join { token: Token::from_random_bytes([7; 24]), name: None };
        game = service.act(&caller, &join).await.unwrap();
    }
    (caller, game)
}

fn is_lost_on_time(game: &Game) -> bool {
    matches!(game.round().ending(), Some(Ending::Timeout { .. }))
}

#[tokio::test]
async fn a_move_overtakes_a_review_which_is_then_not_searched_again() {
    let service = start("memory").await;
    let (caller, _) = create(&service, ModeKind::Computer, None).await;
    let rules = Rules::new(15, 15, 5).unwrap();
    let moves = [112, 113, 97, 127, 98, 96, 84, 126].map(|cell| rules.shape().cell(cell).unwrap());
    let round = Round::new(rules, Mark::X).with_moves(&moves).unwrap();
    let numbered = Game::new(Mode::Local, round, service.moment()).current_round();

    // The review is polled first, so it has the thread when the move comes.
    let review = pin!(service.review(client(), &numbered));
    let action = move_to(0);
    let play = pin!(service.act(&caller, &action));
    let Either::Right((answer, review)) = futures_util::future::select(review, play).await else {
        panic!("the move waited for the whole review");
    };
    assert_eq!(answer.unwrap().round().moves().len(), 2);
    let reviewed = review.await.unwrap();
    assert_eq!(service.review(client(), &numbered).now_or_never().unwrap().unwrap(), reviewed);
}

#[tokio::test]
async fn a_watcher_that_never_reads_keeps_nobody_from_the_next_game_with_the_id() {
    let service = start("memory").await;
    let id = GameId::from_random_bytes([1; 16]);
    let new_game = || Game::new(Mode::Local, Round::new(Rules::CLASSIC, Mark::X), service.moment());
    let caller = Caller { id, client: client(), token: Err(TokenError::Missing), revisions: None };
    service.create(client(), Some(id), new_game()).await.unwrap();
    let mut stalled = service.watch(client(), id).await.unwrap();
    service.act(&caller, &move_to(0)).await.unwrap();
    pass(&service, service.ttl_seconds);

    service.create(client(), Some(id), new_game()).await.unwrap();
    let mut fresh = service.watch(client(), id).now_or_never().unwrap().unwrap();
    assert!(matches!(fresh.next().await, Some(Event::Game(game)) if game.version() == 1));
    let moved = service.act(&caller, &move_to(4)).await.unwrap();
    assert!(matches!(fresh.next().await, Some(Event::Game(game)) if game == moved));
    stalled.next().await;
    assert!(matches!(stalled.next().await, Some(Event::Gone)));
}
