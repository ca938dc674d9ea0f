//! A bare HTTP/1.1 client, for requests that no library would send and for pipelines.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpStream},
};

use socket2::{Domain, Socket, Type};

use crate::server::{Server, number_after};

pub struct Connection<'a> {
    server: &'a Server,
    stream: BufReader<TcpStream>,
}

pub struct Response {
    pub status: u64,
    pub body: Vec<u8>,
}

/// Linux's loopback has every address that starts with 127.
pub fn connect(from: Ipv4Addr, server: &Server) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_tcp_nodelay(true).unwrap();
    socket.set_reuse_address(true).unwrap();
    socket.bind(&SocketAddr::from((from, 0)).into()).unwrap();
    socket.connect(&SocketAddr::from((Ipv4Addr::LOCALHOST, server.port)).into()).unwrap();
    socket.into()
}

pub fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: a\r\n\r\n")
}

pub fn post(path: &str, body: &str) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

impl<'a> Connection<'a> {
    pub fn to(server: &'a Server) -> Self {
        Self { server, stream: BufReader::new(connect(Ipv4Addr::LOCALHOST, server)) }
    }

    pub fn ask(&mut self, request: &str) -> Response {
        self.send(request.as_bytes());
        self.receive()
    }

    /// Sends them all before it reads a response, so they must fit in the sockets' buffers.
    pub fn ask_all(&mut self, requests: &[String]) -> Vec<Response> {
        self.send(requests.concat().as_bytes());
        requests.iter().map(|_| self.receive()).collect()
    }

    /// Answers the game's path.
    pub fn create(&mut self, options: &str) -> String {
        self.ask(&post("/v1/games", options)).game()
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.stream.get_mut().write_all(bytes).unwrap();
    }

    /// If the response is the connection's last, it connects again.
    pub fn receive(&mut self) -> Response {
        let mut head = String::new();
        while self.stream.read_line(&mut head).unwrap() > "\r\n".len() {}
        let length =
            head.contains("content-length:").then(|| number_after(&head, "content-length:"));
        let mut body: Vec<u8> = Vec::new();
        self.stream.by_ref().take(length.unwrap_or(0)).read_to_end(&mut body).unwrap();
        if head.contains("connection: close") {
            *self = Self::to(self.server);
        }
        Response { status: number_after(&head, " "), body }
    }
}

impl Response {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    /// The path of the game that it holds.
    pub fn game(&self) -> String {
        let text = self.text();
        let (_, from_id) = text.split_once(r#""id":""#).expect(text);
        format!("/v1/games/{}", &from_id[..36])
    }
}
