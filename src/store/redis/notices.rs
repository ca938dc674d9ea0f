//! What replicas tell each other over Redis's channels: changes for watchers, and heartbeats.

use std::{num::NonZero, sync::Arc};

use redis::{Msg, PushInfo};

use crate::{
    game::{GameId, Incarnation},
    rules::Mark,
    store::{Heartbeat, Presence, Watchers, record},
};

/// The channels, and who in this process listens to them.
pub struct Notices {
    pub changes_channel: String,
    pub presence_channel: String,
    pub watchers: Arc<Watchers>,
    presence: Arc<Presence>,
}

impl Notices {
    /// All database numbers share Redis's channels, so the names say which one is meant.
    pub fn new(database: i64, watchers: Arc<Watchers>, presence: Arc<Presence>) -> Self {
        Self {
            changes_channel: format!("tictactoe:changes:{database}"),
            presence_channel: format!("tictactoe:presence:{database}"),
            watchers,
            presence,
        }
    }

    /// A message that cannot be read, such as a probe's empty one, is passed over.
    pub fn deliver(&self, push: PushInfo) {
        let Some(message) = Msg::from_push_info(push) else { return };
        let Ok(text) = str::from_utf8(message.get_payload_bytes()) else { return };
        if message.get_channel_name() == self.changes_channel {
            self.deliver_change(text);
        } else if let Some(heartbeat) = read_heartbeat(text) {
            self.presence.hear(heartbeat);
        }
    }

    /// The text is a game's id, a space, and its new record, which is empty if it was deleted.
    fn deliver_change(&self, text: &str) {
        let Some((id, record)) = text.split_once(' ') else { return };
        let Some(id) = GameId::parse(id).filter(|&id| self.watchers.is_watched(id)) else { return };
        if record.is_empty() {
            self.watchers.announce(id, None);
        } else if let Ok(game) = record::decode(record) {
            self.watchers.announce(id, Some(&game));
        }
    }
}

/// The game's id, its incarnation or 0, and the seat, with spaces between.
pub fn write_heartbeat(Heartbeat { id, incarnation, seat }: Heartbeat) -> String {
    let incarnation = incarnation.map_or(0, |incarnation| incarnation.0.get());
    format!("{} {incarnation} {seat}", id.expose())
}

fn read_heartbeat(text: &str) -> Option<Heartbeat> {
    let mut words = text.split(' ');
    let id = GameId::parse(words.next()?)?;
    let incarnation = NonZero::new(words.next()?.parse().ok()?).map(Incarnation);
    let seat = match words.next()? {
        "X" => Mark::X,
        "O" => Mark::O,
        _ => return None,
    };
    Some(Heartbeat { id, incarnation, seat })
}
