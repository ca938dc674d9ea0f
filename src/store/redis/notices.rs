//! Passes the changes that any replica publishes on to this replica's watchers.

use redis::{Msg, PushInfo};

use crate::{
    game::GameId,
    store::{Watchers, record},
};

/// A message is a game's id, a space, and its new record, which is empty if it was deleted.
pub fn deliver(push: PushInfo, watchers: &Watchers) -> Option<()> {
    let message = Msg::from_push_info(push)?;
    let (id, text) = str::from_utf8(message.get_payload_bytes()).ok()?.split_once(' ')?;
    let id = GameId::parse(id).filter(|&id| watchers.is_watched(id))?;
    let game = if text.is_empty() { None } else { Some(record::decode(text).ok()?) };
    watchers.announce(id, game.as_ref());
    Some(())
}
