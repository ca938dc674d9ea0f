use std::{
    io::Write,
    net::{SocketAddr, TcpStream},
};

use serde_json::Value;
use ureq::{
    Agent,
    http::{HeaderMap, Request},
};

use super::{PATIENCE, spec};

#[derive(Clone)]
pub struct Client {
    pub address: SocketAddr,
    headers: Vec<(String, String)>,
    agent: Agent,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .allow_non_standard_methods(true)
            .max_redirects(0)
            .proxy(None)
            .timeout_global(Some(PATIENCE * 3));
        Self { address, headers: Vec::new(), agent: config.build().into() }
    }

    /// A client that also sends this header.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.send("POST", path, body.to_string())
    }

    #[track_caller]
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        self.try_send(method, path, body).unwrap()
    }

    /// Fails where the server gives no answer.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl AsRef<[u8]>,
    ) -> Result<Answer, ureq::Error> {
        let mut request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let (head, mut body) = self.agent.run(request.body(body.as_ref())?)?.into_parts();
        let text = String::from_utf8_lossy(&body.read_to_vec()?).into_owned();
        let json = serde_json::from_str(&text).unwrap_or_default();
        let answer = Answer { status: head.status.as_u16(), headers: head.headers, text, json };
        spec::assert_describes(method, path, &answer);
        Ok(answer)
    }

    /// A connection on which these bytes have been sent.
    pub fn raw(&self, text: &str) -> TcpStream {
        let mut connection = TcpStream::connect(self.address).unwrap();
        connection.set_read_timeout(Some(PATIENCE)).unwrap();
        connection.write_all(text.as_bytes()).unwrap();
        connection
    }

    /// A connection on which this request has been sent. To drop it is to leave without the answer.
    pub fn post_and_hold(&self, path: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let headers = self.header_lines();
        let length = body.len();
        self.raw(&format!(
            "POST {path} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    pub(super) fn header_lines(&self) -> String {
        self.headers.iter().flat_map(|(name, value)| [name, ": ", value, "\r\n"]).collect()
    }

    /// The value of one series, which must be on the page.
    #[track_caller]
    pub fn metric(&self, series: &str) -> u64 {
        self.try_metric(series).unwrap_or_else(|| panic!("there is no series {series}"))
    }

    pub fn try_metric(&self, series: &str) -> Option<u64> {
        let (page, prefix) = (self.get("/metrics").text, format!("tictactoe_{series} "));
        Some(page.lines().find_map(|line| line.strip_prefix(&prefix))?.parse().unwrap())
    }
}

impl Answer {
    /// The header's value, or an empty string.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{}", self.text);
        self.json
    }

    /// The problem, which must have this code. The spec says which status goes with it.
    #[track_caller]
    pub fn refused(&self, code: &str) -> &Value {
        assert_eq!(self.json["code"], code, "{}", self.text);
        &self.json
    }

    #[track_caller]
    pub fn refused_saying(&self, code: &str, words: &str) -> &Value {
        assert!(
            self.refused(code)["detail"].as_str().unwrap().contains(words),
            "{words}: {}",
            self.text
        );
        &self.json
    }
}
