use std::net::TcpStream;

use serde_json::{Value, json};

use super::{Answer, Client, Stream};

/// One client's handle on a game. Online it sends that client's token.
#[derive(Clone)]
pub struct Game {
    pub client: Client,
    pub path: String,
    /// The answer to the create or the join.
    pub start: Value,
}

impl Client {
    #[track_caller]
    pub fn create(&self, options: &Value) -> Game {
        self.seated(self.post("/v1/games", options).ok())
    }

    #[track_caller]
    pub fn local(&self) -> Game {
        self.create(&json!({"mode": "local"}))
    }

    /// The host, who is X and opens, and the guest.
    #[track_caller]
    pub fn online(&self) -> (Game, Game) {
        let host = self.create(&json!({"mode": "online"}));
        let guest = self.join(&host);
        (host, guest)
    }

    /// The same with a clock.
    #[track_caller]
    pub fn timed(&self, move_seconds: u32) -> (Game, Game) {
        let host = self.create(&json!({"mode": "online", "move_seconds": move_seconds}));
        let guest = self.join(&host);
        (host, guest)
    }

    #[track_caller]
    pub fn join(&self, game: &Game) -> Game {
        self.seated(self.send("POST", &format!("{}/join", game.path), "").ok())
    }

    fn seated(&self, start: Value) -> Game {
        let path = format!("/v1/games/{}", start["id"].as_str().unwrap());
        Game { client: self.clone(), path, start }.via(self)
    }
}

impl Game {
    /// The same seat through another client, such as one of another replica.
    pub fn via(&self, client: &Client) -> Self {
        let client = match self.start["seat"]["token"].as_str() {
            Some(token) => client.with("Authorization", &format!("Bearer {token}")),
            None => client.clone(),
        };
        Self { client, ..self.clone() }
    }

    /// The same game through this client, with no token.
    pub fn unseated(&self, client: &Client) -> Self {
        Self { client: client.clone(), ..self.clone() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        self.unseated(&self.client.with(name, value))
    }

    pub fn id(&self) -> &str {
        self.start["id"].as_str().unwrap()
    }

    pub fn get(&self) -> Answer {
        self.client.get(&self.path)
    }

    #[track_caller]
    pub fn read(&self) -> Value {
        self.get().ok()
    }

    /// A `GET` of the game's path with this on its end.
    pub fn get_at(&self, rest: &str) -> Answer {
        self.client.get(&format!("{}{rest}", self.path))
    }

    pub fn delete(&self) -> Answer {
        self.client.send("DELETE", &self.path, "")
    }

    pub fn hints(&self) -> Answer {
        self.get_at("/analysis")
    }

    pub fn watch(&self) -> Stream {
        Stream::open(&self.client, &self.path)
    }

    pub fn send(&self, action: &str, body: impl AsRef<[u8]>) -> Answer {
        self.client.send("POST", &format!("{}/{action}", self.path), body)
    }

    pub fn send_and_hold(&self, action: &str, body: &Value) -> TcpStream {
        self.client.post_and_hold(&format!("{}/{action}", self.path), body)
    }

    pub fn ask(&self, action: &str) -> Answer {
        self.send(action, "")
    }

    pub fn cancel(&self, offer: &str) -> Answer {
        self.client.send("DELETE", &format!("{}/{offer}", self.path), "")
    }

    pub fn play(&self, cell: impl Into<Value>) -> Answer {
        self.send("moves", json!({"cell": cell.into()}).to_string())
    }

    /// The game after these moves, each of which must be accepted.
    #[track_caller]
    pub fn play_all(&self, cells: &[u8]) -> Value {
        cells.iter().fold(Value::Null, |_, &cell| self.play(cell).ok())
    }
}
