//! What replicas tell each other over Redis's channels: changes for watchers, and outages for clocks.

use std::sync::Arc;

use redis::{Msg, PushInfo};
use tokio::sync::Notify;

use crate::{
    game::{GameId, Outage, Timestamp},
    store::{Uptime, Watchers, record},
};

/// On the channel of outages, a replica that starts asks with this whether any other serves.
pub const ROLL_CALL: &str = "?";

/// The channels, and who in this process listens to them.
pub struct Notices {
    pub changes_channel: String,
    pub outages_channel: String,
    pub watchers: Arc<Watchers>,
    pub uptime: Arc<Uptime>,
    /// Notified when a replica tells of its latest outage, which only one that serves does.
    pub replica_heard: Notify,
}

impl Notices {
    /// All database numbers share Redis's channels, so the names say which one is meant.
    pub fn new(database: i64, watchers: Arc<Watchers>, uptime: Arc<Uptime>) -> Self {
        Self {
            changes_channel: format!("tictactoe:changes:{database}"),
            outages_channel: format!("tictactoe:outages:{database}"),
            watchers,
            uptime,
            replica_heard: Notify::new(),
        }
    }

    /// A message that cannot be read, such as a probe's empty one, is passed over.
    pub fn deliver(&self, push: PushInfo) {
        let Some(message) = Msg::from_push_info(push) else { return };
        let Ok(text) = str::from_utf8(message.get_payload_bytes()) else { return };
        if message.get_channel_name() == self.changes_channel {
            self.deliver_change(text);
        } else if text == ROLL_CALL && self.uptime.is_serving() {
            self.uptime.to_share.notify_one();
        } else if let Some(outage) = read_outage(text) {
            self.uptime.hear_of(outage);
            self.replica_heard.notify_one();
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

pub fn write_outage(Outage { began, ended }: Outage) -> String {
    format!("{} {}", began.0, ended.0)
}

fn read_outage(text: &str) -> Option<Outage> {
    let (began, ended) = text.split_once(' ')?;
    Some(Outage { began: Timestamp(began.parse().ok()?), ended: Timestamp(ended.parse().ok()?) })
}
