//! An outage is not the player's time.

use futures_util::future::join_all;
use tempfile::TempDir;

use super::*;

#[tokio::test]
async fn whenever_an_outage_comes_the_side_to_move_has_its_time_afterwards_and_then_loses() {
    let service = start("memory").await;
    let mut games = Vec::new();
    // Each second sees games begin, so the outage meets each limit at every stage.
    for _ in 0..70 {
        for limit in [1, 5, 30, 60] {
            games.push((create(&service, ModeKind::Online, Some(limit.into())).await, limit));
        }
        pass(&service, 1);
    }
    let began = now();
    freeze(9);

    let ids: Vec<_> = games.iter().map(|((caller, _), _)| caller.id).collect();
    let read_all = || join_all(ids.iter().map(|&id| service.read(id)));
    for (((_, before), limit), after) in games.iter().zip(read_all().await) {
        let (old, after) = (before.deadline().unwrap(), after.unwrap());
        let least = now().plus(30.min(*limit));
        match after.deadline() {
            None => assert!(is_lost_on_time(&after) && old < began),
            Some(new) if old >= least => {
                assert_eq!((new, after.version()), (old, before.version()));
            }
            Some(new) => assert!(old >= began && (least..=least.plus(1)).contains(&new)),
        }
    }
    pass(&service, 60);
    assert!(read_all().await.iter().all(|game| is_lost_on_time(game.as_ref().unwrap())));
}

#[tokio::test]
async fn a_move_for_the_version_before_any_number_of_outages_is_played_once() {
    let service = start("memory").await;
    let (mut caller, game) = create(&service, ModeKind::Local, Some(5)).await;
    caller.revisions = Some(vec![game.revision()]);
    for outages in 1..=3 {
        freeze(60);
        assert_eq!(service.read(caller.id).await.unwrap().version(), game.version() + outages);
    }
    service.act(&caller, &move_to(0)).await.unwrap();
    freeze(60);
    assert!(matches!(service.act(&caller, &move_to(1)).await, Err(Error::Stale { .. })));
}

#[tokio::test]
async fn a_second_outage_within_the_time_given_back_gives_it_again_though_nobody_looked() {
    let service = start("memory").await;
    let (caller, _) = create(&service, ModeKind::Online, Some(20)).await;
    for _ in 0..5 {
        freeze(100);
        pass(&service, 15);
    }
    service.act(&caller, &move_to(0)).await.unwrap();
}

#[tokio::test]
async fn the_time_given_back_counts_from_the_return_and_not_from_the_first_look() {
    let service = start("memory").await;
    let (caller, _) = create(&service, ModeKind::Online, Some(5)).await;
    freeze(100);
    pass(&service, 7);
    assert!(is_lost_on_time(&service.read(caller.id).await.unwrap()));
}

#[tokio::test]
async fn a_stream_is_told_of_the_new_deadline_without_waiting_for_the_old_one() {
    let service = start("memory").await;
    let (caller, _) = create(&service, ModeKind::Online, Some(600)).await;
    let mut events = service.watch(client(), caller.id).await.unwrap();
    events.next().await;
    let (event, ()) = tokio::join!(biased; events.next(), async {
        freeze(590);
        service.store.uptime.pulse();
    });
    assert!(matches!(event, Some(Event::Game(game)) if game.deadline() >= Some(now().plus(30))));
}

#[tokio::test]
async fn after_a_restart_a_timeout_that_was_seen_stands_and_presence_is_kept() {
    let folder = TempDir::new().unwrap();
    let store = format!("sqlite:{}", folder.path().join("games.db").display());
    let service = start(&store).await;
    let (seen, _) = create(&service, ModeKind::Online, Some(5)).await;
    let (running, _) = create(&service, ModeKind::Online, Some(10)).await;
    service.attend(running.id, running.token.as_ref().map_err(|&error| error)).await.unwrap();
    pass(&service, 5);
    let lost = service.read(seen.id).await.unwrap();
    service.close().await;
    freeze(3600);

    let service = start(&store).await;
    assert!(is_lost_on_time(&lost) && service.read(seen.id).await.unwrap() == lost);
    let absences = service.attendance(running.id).await.unwrap().absences;
    assert_eq!(absences, [Some(Duration::from_secs(3605)), None]);
    pass(&service, 10);
    service.act(&running, &move_to(0)).await.unwrap();
}
