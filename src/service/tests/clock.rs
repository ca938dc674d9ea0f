//! A move that comes in time is played, and no client gains time.

use tokio::task::yield_now;

use super::*;

/// Sends a request, and hangs up once it has to wait.
async fn send_and_hang_up(service: &Arc<Service>, caller: &Caller, action: &Action) {
    assert!(service.act(caller, action).now_or_never().is_none());
    yield_now().await;
}

#[tokio::test]
async fn a_move_is_in_time_until_the_deadline_and_not_at_it() {
    let service = start("memory").await;
    let (early, _) = create(&service, ModeKind::Online, Some(5)).await;
    let (late, _) = create(&service, ModeKind::Online, Some(5)).await;
    pass(&service, 4);
    service.act(&early, &move_to(0)).await.unwrap();
    pass(&service, 1);
    let refusal = service.act(&late, &move_to(0)).await;
    assert!(matches!(refusal, Err(Error::Refused { game, .. }) if is_lost_on_time(&game)));
}

#[tokio::test]
async fn a_move_is_played_however_long_its_reply_waits_and_however_full_the_queue() {
    let service = start("memory").await;
    let (caller, game) = create(&service, ModeKind::Computer, Some(2)).await;
    let thread = service.searches.wait_for_thread(client()).await.unwrap();
    let mut flood: Vec<_> =
        (0..99).map(|_| Box::pin(service.searches.run(client(), || ()))).collect();
    flood.retain_mut(|search| search.as_mut().now_or_never().is_none());
    assert!(flood.len() < 99, "the queue is not full");

    let action = move_to(0);
    let mut moving = pin!(service.act(&caller, &action));
    assert!(moving.as_mut().now_or_never().is_none());
    yield_now().await;
    pass(&service, 600);
    assert_eq!(service.read(caller.id).await.unwrap().version(), game.version());
    drop((flood, thread));

    let moved = moving.await.unwrap();
    assert_eq!((moved.version(), moved.round().moves().len()), (game.version() + 1, 2));
    assert_eq!(moved.deadline(), Some(now().plus(2)));
}

#[tokio::test]
async fn hanging_up_neither_takes_a_change_back_nor_stops_the_clock() {
    let service = start("memory").await;
    for (action, moves) in
        [(move_to(5), 2), (Action::Restart { first: Some(Mark::O), difficulty: None }, 1)]
    {
        let (caller, _) = create(&service, ModeKind::Computer, Some(2)).await;
        let mut events = service.watch(client(), caller.id).await.unwrap();
        events.next().await;
        send_and_hang_up(&service, &caller, &action).await;
        let Some(Event::Game(replied)) = events.next().await else { panic!("no reply came") };
        assert_eq!(replied.round().moves().len(), moves);
        pass(&service, 2);
        assert!(is_lost_on_time(&service.read(caller.id).await.unwrap()));
    }
}

#[tokio::test]
async fn while_a_reply_waits_only_the_same_move_fits_the_old_version() {
    let service = start("memory").await;
    let (mut caller, game) = create(&service, ModeKind::Computer, Some(2)).await;
    caller.revisions = Some(vec![game.revision()]);
    let thread = service.searches.wait_for_thread(client()).await.unwrap();
    let (same, other) = (move_to(5), move_to(6));
    send_and_hang_up(&service, &caller, &same).await;
    pass(&service, 30);

    let (same, other, ()) = tokio::join!(biased; service.act(&caller, &same), service.act(&caller, &other), async {
        drop(thread);
    });
    assert_eq!(same.unwrap().round().moves()[0].number(), 5);
    assert!(matches!(other, Err(Error::Stale { .. })));
}

#[tokio::test]
async fn a_request_that_cannot_succeed_takes_no_place_in_a_queue() {
    let service = start("memory").await;
    let (caller, _) = create(&service, ModeKind::Online, Some(5)).await;
    let id = caller.id;
    let _busy =
        [service.queues.wait((id, None)).await, service.queues.wait((id, Some(Mark::O))).await];
    let stranger =
        Caller { id, client: client(), token: Err(TokenError::Missing), revisions: None };
    assert!(service.act(&stranger, &Action::Undo).now_or_never().unwrap().is_err());
    assert!(service.act(&caller, &move_to(0)).now_or_never().unwrap().is_ok());
}

#[tokio::test]
async fn no_offer_and_no_presence_moves_the_clock() {
    let service = start("memory").await;
    let (caller, game) = create(&service, ModeKind::Online, Some(5)).await;
    pass(&service, 4);
    service.attend(caller.id, caller.token.as_ref().map_err(|&error| error)).await.unwrap();
    for action in [Action::OfferDraw, Action::Cancel(crate::game::Offer::Draw)] {
        assert_eq!(service.act(&caller, &action).await.unwrap().deadline(), game.deadline());
    }
}
