use std::{net::IpAddr, pin::pin, sync::mpsc};

use clap::{Args, Command, FromArgMatches};
use futures_util::{FutureExt, future::Either};

use super::*;
use crate::{
    game::{Action, Clock, Mode, ModeKind, Players, RequestedCell, Round, TokenError},
    rules::{Mark, Rules},
};

fn client() -> Client {
    IpAddr::from([127, 0, 0, 1]).into()
}

/// It has one thread for searches.
async fn service() -> Service {
    let flags = Settings::augment_args(Command::new("test")).mut_args(|flag| flag.env(None));
    let settings = Settings::from_arg_matches(&flags.get_matches_from(["test", "--workers", "1"]));
    Service::open(&settings.unwrap(), Arc::default()).await.unwrap()
}

/// A 4×4 game against the expert, in which a reply takes a search.
async fn create(service: &Service, clock: Option<Clock>) -> (Caller, Game) {
    let (mode, _) = Players::default().into_mode(&mut rand::rng()).unwrap();
    let round = Round::new(Rules::new(4, 4, 4).unwrap(), Mark::X).with_clock(clock);
    let game = Game::new(mode, round, service.moment());
    let (id, game) = service.create(client(), None, game).await.unwrap();
    (Caller { id, client: client(), token: Err(TokenError::Missing), revisions: None }, game)
}

static MOVE: Action = Action::Move { target: RequestedCell::RowCol(0, 0), mark: None };

#[tokio::test]
async fn a_move_that_came_in_time_is_played_however_long_its_reply_waits() {
    let service = service().await;
    let (caller, game) =
        create(&service, Clock::new(ModeKind::Computer, Some(60), Some(1), 600).unwrap()).await;

    let (release, released) = mpsc::channel();
    let read_after_the_deadline = async {
        tokio::time::sleep(clock::until(game.deadline().unwrap().plus(1))).await;
        tokio::join!(biased; service.read(caller.id), async { release.send(()) }).0
    };
    let (_, moved, read) = tokio::join!(
        biased;
        service.searches.run(client(), move || released.recv()),
        service.act(&caller, &MOVE),
        read_after_the_deadline,
    );
    let moved = moved.unwrap();
    assert_eq!((moved.round().moves().len(), moved.round().ending()), (2, None));
    assert_eq!(read.unwrap().round().ending(), None);
}

#[tokio::test]
async fn a_move_overtakes_a_review_which_is_then_not_searched_again() {
    let service = service().await;
    let (caller, _) = create(&service, None).await;
    let rules = Rules::new(15, 15, 5).unwrap();
    let moves = [112, 113, 97, 127, 98, 96, 84, 126].map(|cell| rules.shape().cell(cell).unwrap());
    let round = Round::new(rules, Mark::X).with_moves(&moves).unwrap();
    let numbered = Game::new(Mode::Local, round, service.moment()).current_round();

    // The review is polled first, so it has the thread when the move comes.
    let review = pin!(service.review(client(), &numbered));
    let play = pin!(service.act(&caller, &MOVE));
    let Either::Right((answer, review)) = futures_util::future::select(review, play).await else {
        panic!("the move waited for the whole review");
    };
    assert_eq!(answer.unwrap().round().moves().len(), 2);
    let reviewed = review.await.unwrap();
    assert_eq!(service.review(client(), &numbered).now_or_never().unwrap().unwrap(), reviewed);
}
