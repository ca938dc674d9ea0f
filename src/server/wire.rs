//! HTTP/1 messages on a socket. actix's codec parses and encodes them, and this bounds its buffers.
//!
//! A connection that waits, for a request or for a stream's next event, holds only small buffers,
//! however large the messages before were. `connection.rs` says why actix's dispatcher will not do.

use std::{
    future::{pending, poll_fn},
    io,
    pin::Pin,
    time::Duration,
};

use actix_http::{
    ConnectionType, Request, Response, ServiceConfig,
    body::{BodySize, BoxBody, MessageBody},
    error::ParseError,
    h1::{Codec, Message},
};
use actix_web::web::{Buf, BufMut, Bytes, BytesMut};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_util::codec::{Decoder, Encoder};

use super::exchange::Exchange;
use crate::http::MAX_BODY_BYTES;

/// The least room for a read, and how far to read ahead while a request is being served.
const READ_BYTES: usize = 2 << 10;
/// The size of the input buffer, unless a head needs more.
const INPUT_BYTES: usize = 2 * READ_BYTES;
/// A body up to this size is copied behind its head. A larger one is sent from where it lies.
const COPIED_BODY_BYTES: usize = 1 << 10;
/// A streamed body is written in pieces of at most this size.
const STREAM_PIECE_BYTES: usize = 8 << 10;
/// How long a closing connection goes on discarding what the client sends.
const LINGER: Duration = Duration::from_secs(1);

pub struct Wire {
    stream: TcpStream,
    codec: Codec,
    max_head_bytes: usize,
    input: BytesMut,
    has_input_grown: bool,
    output: BytesMut,
    exchange: Exchange,
}

impl Wire {
    pub fn new(stream: TcpStream, config: ServiceConfig, max_head_bytes: usize) -> Self {
        Self {
            stream,
            codec: Codec::new(config),
            max_head_bytes,
            input: BytesMut::with_capacity(INPUT_BYTES),
            has_input_grown: false,
            output: BytesMut::new(),
            exchange: Exchange::default(),
        }
    }

    /// Waits for a request's first byte. Some clients send a spare line break after a request.
    pub async fn wait_for_request(&mut self) -> Result<(), ParseError> {
        loop {
            match self.input.first() {
                None => self.read_more().await?,
                Some(b'\r' | b'\n') => self.input.advance(1),
                Some(_) => return Ok(()),
            }
        }
    }

    /// Fails with `Timeout` if the head is not whole within `limit`.
    pub async fn read_head(&mut self, limit: Duration) -> Result<Request, ParseError> {
        self.exchange = Exchange::default();
        // Most heads arrive in one piece, and need no timer.
        let message = match self.codec.decode(&mut self.input)? {
            Some(message) => message,
            None => timeout(limit, self.decode()).await.or(Err(ParseError::Timeout))??,
        };
        let Message::Item(request) = message else { return Err(ParseError::Header) };
        self.exchange = Exchange::of(&request, self.codec.message_type());
        Ok(request)
    }

    pub fn has_unread_body(&self) -> bool {
        self.exchange.has_unread_body
    }

    /// Tells a client that has sent `Expect: 100-continue` to send its body.
    pub async fn ask_for_body(&mut self) -> io::Result<()> {
        self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").await
    }

    /// The whole body, or enough of it to show that it is too large.
    pub async fn read_body(&mut self) -> Result<Bytes, ParseError> {
        let mut body: Vec<u8> = Vec::new();
        while self.exchange.has_unread_body && body.len() <= MAX_BODY_BYTES {
            match self.decode().await? {
                Message::Chunk(Some(chunk)) => body.extend_from_slice(&chunk),
                _ => self.exchange.has_unread_body = false,
            }
        }
        Ok(body.into())
    }

    /// Waits for `work`, but drops it if the client leaves, which frees what a long poll, a stream
    /// or a search holds. Whatever the client sends meanwhile is kept for later.
    pub async fn unless_client_leaves<F: Future>(&mut self, work: F) -> io::Result<F::Output> {
        let leaving = async {
            while self.input.len() < READ_BYTES {
                self.read_more().await?;
            }
            // To read on would let a client fill memory. So from here its leaving goes unnoticed.
            pending::<Result<(), ParseError>>().await
        };
        tokio::select! {
            biased;
            done = work => Ok(done),
            _ = leaving => Err(io::ErrorKind::ConnectionAborted.into()),
        }
    }

    /// Whether the connection can take another request after this response.
    pub fn can_continue_after(&self, response: &Response<BoxBody>) -> bool {
        let ends_by_closing =
            !self.exchange.takes_chunks && response.body().size() == BodySize::Stream;
        self.exchange.keeps_alive && !self.exchange.has_unread_body && !ends_by_closing
    }

    pub async fn write(&mut self, response: Response<BoxBody>) -> io::Result<()> {
        let (head, body) = response.into_parts();
        self.codec.encode(Message::Item((head, body.size())), &mut self.output)?;
        if self.exchange.is_head {
            return self.flush().await;
        }
        match body.try_into_bytes() {
            Ok(bytes) if bytes.len() <= COPIED_BODY_BYTES => {
                self.output.extend_from_slice(&bytes);
                self.flush().await
            }
            Ok(bytes) => {
                self.stream.write_all_buf(&mut Buf::chain(&self.output[..], bytes)).await?;
                self.output.clear();
                Ok(())
            }
            // No failure: a body that is not in one piece is handed back.
            Err(streamed) => self.write_stream(streamed).await,
        }
    }

    /// Writes a response that says that it is the last, and closes the connection.
    pub async fn write_last(&mut self, mut response: Response<BoxBody>) -> io::Result<()> {
        response.head_mut().set_connection_type(ConnectionType::Close);
        response.head_mut().no_chunking(!self.exchange.takes_chunks);
        self.write(response).await?;
        self.stream.shutdown().await?;
        // Closing with input unread sends a reset, which can overtake the response.
        if self.exchange.has_unread_body || !self.input.is_empty() {
            timeout(LINGER, tokio::io::copy(&mut self.stream, &mut tokio::io::sink())).await??;
        }
        Ok(())
    }

    async fn write_stream(&mut self, mut body: BoxBody) -> io::Result<()> {
        // Thousands of streams may be open, and each mostly waits. So one gives up its full-sized
        // input buffer for the least that notices a client leaving, and keeps no output buffer.
        self.input = BytesMut::from(&self.input[..]);
        loop {
            self.flush().await?;
            self.output = BytesMut::new();
            let next = poll_fn(|context| Pin::new(&mut body).poll_next(context));
            let Some(chunk) = self.unless_client_leaves(next).await? else { break };
            let mut chunk = chunk.map_err(|error| io::Error::other(error.to_string()))?;
            // The codec copies what it is given, and a slow reader must not hold a large copy.
            while chunk.len() > STREAM_PIECE_BYTES {
                let piece = chunk.split_to(STREAM_PIECE_BYTES);
                self.codec.encode(Message::Chunk(Some(piece)), &mut self.output)?;
                self.flush().await?;
            }
            self.codec.encode(Message::Chunk(Some(chunk)), &mut self.output)?;
        }
        self.codec.encode(Message::Chunk(None), &mut self.output)?;
        self.flush().await
    }

    async fn decode(&mut self) -> Result<Message<Request>, ParseError> {
        loop {
            match self.codec.decode(&mut self.input)? {
                Some(message) => return Ok(message),
                None if self.input.len() == self.max_head_bytes => {
                    return Err(ParseError::TooLarge);
                }
                None => self.read_more().await?,
            }
        }
    }

    /// Fails with `Incomplete` if the client has left.
    async fn read_more(&mut self) -> Result<(), ParseError> {
        if self.has_input_grown && self.input.is_empty() {
            self.input = BytesMut::with_capacity(INPUT_BYTES);
            self.has_input_grown = false;
        }
        self.input.reserve(READ_BYTES);
        self.has_input_grown |= self.input.capacity() > INPUT_BYTES;

        let room = self.max_head_bytes - self.input.len();
        match self.stream.read_buf(&mut (&mut self.input).limit(room)).await {
            Ok(1..) => Ok(()),
            _ => Err(ParseError::Incomplete),
        }
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all(&self.output).await?;
        self.output.clear();
        Ok(())
    }
}
