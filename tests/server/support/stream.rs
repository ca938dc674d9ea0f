use std::{
    io::{BufRead, BufReader, Read},
    net::TcpStream,
};

use serde_json::Value;

use super::{Client, spec};

/// An event stream, read off the socket so that a test decides when it is read and closed.
pub struct Stream {
    pub head: String,
    connection: BufReader<TcpStream>,
    pending: String,
}

#[derive(Debug, PartialEq)]
pub enum Frame {
    Game(Value),
    Comment,
    Gone,
    /// The stream ended cleanly.
    End,
}

impl Stream {
    pub fn open(client: &Client, game_path: &str) -> Self {
        Self::try_open(client, game_path).expect("there is no such game")
    }

    /// `None` if the game is not found.
    pub fn try_open(client: &Client, game_path: &str) -> Option<Self> {
        let headers = client.header_lines();
        let request = format!("GET {game_path}/events HTTP/1.1\r\nHost: test\r\n{headers}\r\n");
        let mut connection = BufReader::new(client.raw(&request));
        let mut head = String::new();
        while connection.read_line(&mut head).unwrap() > "\r\n".len() {}
        if head.starts_with("HTTP/1.1 404") {
            return None;
        }
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        Some(Self { head, connection, pending: String::new() })
    }

    pub fn frame(&mut self) -> Frame {
        // A comment is one line, and an event ends with a blank one.
        let end = loop {
            let ending = if self.pending.starts_with(':') { "\n" } else { "\n\n" };
            if let Some(start) = self.pending.find(ending) {
                break start + ending.len();
            }
            if !self.read_chunk() {
                assert_eq!(self.pending, "", "the stream ended within an event");
                return Frame::End;
            }
        };
        let frame: String = self.pending.drain(..end).collect();
        match frame.trim_end().lines().collect::<Vec<_>>()[..] {
            ["event: gone", "data: {}"] => Frame::Gone,
            ["event: game", id, data] => {
                let game: Value =
                    serde_json::from_str(data.strip_prefix("data: ").unwrap()).unwrap();
                assert_eq!(id, format!("id: {}", game["version"]));
                spec::assert_is("Game", &game);
                Frame::Game(game)
            }
            [comment] if comment.starts_with(':') => Frame::Comment,
            _ => panic!("not an event of this API: {frame}"),
        }
    }

    /// The next frame that is not a comment.
    pub fn event(&mut self) -> Frame {
        std::iter::repeat_with(|| self.frame())
            .take(3)
            .find(|frame| *frame != Frame::Comment)
            .unwrap()
    }

    #[track_caller]
    pub fn game(&mut self) -> Value {
        match self.event() {
            Frame::Game(game) => game,
            other => panic!("expected a game, and got {other:?}"),
        }
    }

    /// Reads up to this version, checks that versions only rise, and answers how many came.
    pub fn follow_to(&mut self, last: &Value) -> usize {
        let (mut count, mut version) = (0, 0);
        while *last != version {
            let next = self.game()["version"].as_u64().unwrap();
            assert!(next > version, "version {next} came after {version}");
            (count, version) = (count + 1, next);
        }
        count
    }

    fn read_chunk(&mut self) -> bool {
        let mut line = String::new();
        self.connection.read_line(&mut line).unwrap();
        let size = usize::from_str_radix(line.trim(), 16).expect("the stream was cut off");
        let mut chunk = vec![0; size + "\r\n".len()];
        self.connection.read_exact(&mut chunk).unwrap();
        self.pending += str::from_utf8(&chunk[..size]).unwrap();
        size > 0
    }
}
