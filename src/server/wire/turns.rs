//! Keeps one client's many connections from starving a worker.
//!
//! The runtime is fair to connections. So a client with a thousand busy ones would get a thousand
//! turns for each of another's, and a pipelining connection would serve dozens of requests in a turn.
//! Instead, a client's connections wait in a line of their own, and only its first is runnable.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use tokio::{sync::Mutex, task::yield_now};

use crate::client::Client;

/// How many turns are taken before the worker looks for other work. Looking costs a system call,
/// which is too much for every request.
const TURNS_IN_A_ROW: u8 = 16;

/// Tokio's mutex is first come, first served.
type Line = Rc<Mutex<()>>;

thread_local! {
    /// The line of each client that this worker has a connection for.
    static LINES: RefCell<HashMap<Client, Line>> = RefCell::default();
    /// The turns of all clients together, since a line may last for only one request from a proxy.
    static TAKEN: Cell<u8> = const { Cell::new(0) };
}

/// One client's turns on this worker.
pub struct Turns {
    client: Client,
    line: Line,
}

impl Turns {
    pub fn of(client: Client) -> Self {
        let line = LINES.with_borrow_mut(|lines| Rc::clone(lines.entry(client).or_default()));
        Self { client, line }
    }

    pub fn client(&self) -> Client {
        self.client
    }

    /// Waits until the client may have more of the worker. A turn ends when its task next waits, so
    /// there is nothing to give back.
    pub async fn take(&self) {
        let _first_in_line = self.line.lock().await;
        TAKEN.set((TAKEN.get() + 1) % TURNS_IN_A_ROW);
        if TAKEN.get() == 0 {
            // Meanwhile the client's other connections queue up, and other clients' go ahead.
            yield_now().await;
        }
    }
}

impl Drop for Turns {
    fn drop(&mut self) {
        // One reference is this one, and one is the map's.
        if Rc::strong_count(&self.line) == 2 {
            // When the thread ends, the map may have gone first.
            _ = LINES.try_with(|lines| lines.borrow_mut().remove(&self.client));
        }
    }
}
