use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::*;
use crate::{
    game::{Action, ModeKind, Name, NumberOrName, Players, RequestedCell, Round, Token},
    rules::{Mark, Rules},
};

const RESTART: Action = Action::Restart { first: None, difficulty: None };

struct Nobody;

impl Witness for Nobody {
    fn note_write(&self, _: GameId, _: Option<&Game>, _: &Game) {}
}

fn small_store() -> MemoryStore {
    let audience = Audience { watchers: Arc::default(), witness: Box::new(Nobody) };
    MemoryStore::new(usize::MAX, Budget::of_bytes(20_000), Arc::new(audience))
}

/// Creates games that wait for a guest, until there is no room.
fn fill(store: &MemoryStore) -> Vec<GameId> {
    let players = Players { kind: Some(ModeKind::Online), ..Players::default() };
    let (mode, _) = players.into_mode(&mut rand::rng()).unwrap();
    let round = Round::new(Rules::new(9, 9, 9).unwrap(), Mark::X);
    let game = Game::new(mode, round, clock::moment(60));
    let ids = (0..=255).map(|number| GameId::from_random_bytes([number; 16]));
    ids.take_while(|&id| store.insert(id, &game).is_ok()).collect()
}

fn act(store: &MemoryStore, id: GameId, action: &Action, seat: Mark) -> Result<Game, StoreError> {
    let old = store.load(id).unwrap().game;
    let Some(new) = old.after(action, Some(seat), clock::moment(60)).unwrap() else {
        return Ok(old);
    };
    assert_eq!(store.swap(id, &old, Some(&new))?, Swap::Done);
    Ok(new)
}

#[test]
fn a_full_memory_refuses_games_first_and_rounds_later_and_lets_every_round_be_finished() {
    let store = small_store();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let ids = fill(&store);
    let name = Name::parse(&"😀".repeat(40));
    let join = Action::Join { token: Token::from_random_bytes([7; 24]), name };
    let mut rounds = Vec::new();
    for &id in &ids {
        let mut game = act(&store, id, &join, Mark::O).unwrap();
        for _ in 0..dice.random_range(1..4) {
            while let Some(cell) = game.round().position().legal_moves().choose(&mut dice) {
                let target = RequestedCell::Cell(NumberOrName::Number(cell.number().into()));
                let action = Action::Move { target, mark: None };
                game = act(&store, id, &action, game.round().next_mark()).unwrap();
            }
            act(&store, id, &RESTART, Mark::X).unwrap();
            let restarted = act(&store, id, &RESTART, Mark::O);
            rounds.push(restarted.is_ok());
            game = restarted.unwrap_or_else(|_| store.load(id).unwrap().game);
        }
    }
    assert!(rounds[..5].iter().all(|&is_ok| is_ok) && !rounds[rounds.len() - 1], "{rounds:?}");
    assert_eq!(store.game_count(), ids.len());

    let first = store.load(ids[0]).unwrap().game;
    store.swap(ids[0], &first, None).unwrap();
    store.sweep(clock::now().plus(61));
    assert_eq!(fill(&store), ids, "all the room is free again, and no more");
}

#[test]
fn only_the_seconds_before_a_deadline_that_still_stands_need_a_probe() {
    let id = GameId::from_random_bytes([0; 16]);
    let clock = crate::game::Clock::new(ModeKind::Local, Some(60), Some(60), 600).unwrap();
    let round = Round::new(Rules::CLASSIC, Mark::X).with_clock(clock);
    let game = Game::new(crate::game::Mode::Local, round, clock::moment(600));
    let deadlines = Deadlines::default();
    let probed = || -> Vec<u32> {
        (0..100).filter(|&second| deadlines.has_one_near(clock::now().plus(second))).collect()
    };
    deadlines.add(id, &game);
    assert_eq!(probed(), [57, 58, 59, 60]);
    deadlines.add(id, &game);
    deadlines.remove(id, &game);
    assert!(probed().is_empty());
}
