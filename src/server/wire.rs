//! HTTP/1 messages on a socket. actix's codec parses and encodes them, and this bounds its buffers.
//!
//! A connection that waits, for a request or for a stream's next event, holds only small buffers,
//! however large the messages before were. `connection.rs` says why actix's dispatcher will not do.

mod turns;
mod unreadable;

use std::{
    future::{pending, poll_fn},
    io,
    pin::Pin,
    time::Duration,
};

use actix_http::{
    ConnectionType, Request, Response, ServiceConfig,
    body::{BodySize, BoxBody, MessageBody},
    h1::{Codec, Message},
};
use actix_web::web::{Buf, BufMut, Bytes, BytesMut};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_util::codec::{Decoder, Encoder};
use turns::Turns;
pub use unreadable::Unreadable;

use super::exchange::Exchange;
use crate::{client::Client, http::MAX_BODY_BYTES};

/// How many reads a request may take. Each costs a system call and a wake-up, however little it
/// brings. This lets the largest request come in the smallest usual packets, and an ordinary one
/// byte by byte.
const MAX_PIECES: usize = 512;
const MAX_CHUNKS: usize = 1024;
/// Some clients send a spare line break after a request.
const MAX_SPARE_BYTES: usize = 16;

/// The least room for a read, and how far to read ahead while a request is being served.
const READ_BYTES: usize = 2 << 10;
/// The size of the input buffer, unless a head needs more.
const INPUT_BYTES: usize = 2 * READ_BYTES;
/// How much is read at a time of input that is only thrown away.
const DISCARD_BYTES: usize = 8 << 10;
/// A body up to this size is copied behind its head. A larger one is sent from where it lies.
const COPIED_BODY_BYTES: usize = 1 << 10;
/// A streamed body is written in pieces of at most this size.
const STREAM_PIECE_BYTES: usize = 8 << 10;
/// How much of a large body is written in one turn.
const TURN_BYTES: usize = 64 << 10;

pub struct Wire {
    stream: TcpStream,
    codec: Codec,
    max_head_bytes: usize,
    input: BytesMut,
    has_input_grown: bool,
    output: BytesMut,
    exchange: Exchange,
    /// The reads since the last response.
    pieces: usize,
    turns: Turns,
}

impl Wire {
    pub fn new(
        stream: TcpStream,
        client: Client,
        config: ServiceConfig,
        max_head_bytes: usize,
    ) -> Self {
        Self {
            stream,
            codec: Codec::new(config),
            max_head_bytes,
            input: BytesMut::with_capacity(INPUT_BYTES),
            has_input_grown: false,
            output: BytesMut::new(),
            exchange: Exchange::UNREADABLE,
            pieces: 0,
            turns: Turns::of(client),
        }
    }

    /// Says whose turns the connection takes from here on. A proxy's carries many clients' requests.
    pub fn work_for(&mut self, client: Client) {
        if self.turns.client() != client {
            self.turns = Turns::of(client);
        }
    }

    pub async fn take_turn(&self) {
        self.turns.take().await;
    }

    /// Waits for a request's first byte.
    pub async fn wait_for_request(&mut self) -> Result<(), Unreadable> {
        for _ in 0..=MAX_SPARE_BYTES {
            if self.input.is_empty() {
                self.read_more().await?;
            }
            if !matches!(self.input[0], b'\r' | b'\n') {
                return Ok(());
            }
            self.input.advance(1);
        }
        Err(Unreadable::EmptyLines)
    }

    /// Fails with `Timeout` if the head is not whole within `limit`.
    pub async fn read_head(&mut self, limit: Duration) -> Result<Request, Unreadable> {
        self.exchange = Exchange::UNREADABLE;
        // Most heads arrive in one piece, and need no timer.
        let request = match self.decode_head()? {
            Some(request) => request,
            None => timeout(limit, self.wait_for_head()).await.or(Err(Unreadable::Timeout))??,
        };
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
    pub async fn read_body(&mut self) -> Result<Bytes, Unreadable> {
        let mut body: Vec<u8> = Vec::new();
        let mut chunks: usize = 0;
        while self.exchange.has_unread_body && body.len() <= MAX_BODY_BYTES {
            match self.codec.decode(&mut self.input)? {
                None => self.read_more().await?,
                Some(Message::Chunk(Some(_))) if chunks == MAX_CHUNKS => {
                    return Err(Unreadable::TooManyChunks);
                }
                Some(Message::Chunk(Some(chunk))) => {
                    body.extend_from_slice(&chunk);
                    // The codec hands over a chunk that spans two reads as two.
                    chunks += usize::from(!self.input.is_empty());
                }
                Some(_) => self.exchange.has_unread_body = false,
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
            pending::<Result<(), Unreadable>>().await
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
        self.pieces = 0;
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
            Ok(bytes) => self.write_large(bytes).await,
            // No failure: a body that is not in one piece is handed back.
            Err(streamed) => self.write_stream(streamed).await,
        }
    }

    /// Writes a response that says that it is the last, and closes the connection.
    ///
    /// Closing with input unread sends a reset, which can overtake the response. So what the client
    /// still sends is discarded, until it closes its side or `patience` ends.
    pub async fn write_last(
        &mut self,
        mut response: Response<BoxBody>,
        patience: impl Future<Output = ()>,
    ) -> io::Result<()> {
        response.head_mut().set_connection_type(ConnectionType::Close);
        response.head_mut().no_chunking(!self.exchange.takes_chunks);
        self.write(response).await?;
        self.stream.shutdown().await?;
        if self.exchange.has_unread_body || !self.input.is_empty() {
            tokio::select! {
                discarded = self.discard_input() => discarded?,
                () = patience => {}
            }
        }
        Ok(())
    }

    async fn discard_input(&mut self) -> io::Result<()> {
        self.input = BytesMut::with_capacity(DISCARD_BYTES);
        while self.stream.read_buf(&mut self.input).await? > 0 {
            self.input.clear();
            self.turns.take().await;
        }
        Ok(())
    }

    async fn write_large(&mut self, body: Bytes) -> io::Result<()> {
        let mut unsent = Buf::chain(&self.output[..], body);
        while unsent.remaining() > TURN_BYTES {
            self.stream.write_all_buf(&mut Buf::take(&mut unsent, TURN_BYTES)).await?;
            self.turns.take().await;
        }
        self.stream.write_all_buf(&mut unsent).await?;
        self.output.clear();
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
            self.turns.take().await;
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

    /// The codec parses a head from its start each time. So after the first piece, which shows
    /// whether this is HTTP at all, it is not asked again until the head's end has come.
    async fn wait_for_head(&mut self) -> Result<Request, Unreadable> {
        self.wait_for_request().await?;
        let mut may_be_whole = true;
        loop {
            if may_be_whole && let Some(request) = self.decode_head()? {
                return Ok(request);
            }
            // The end may begin in what has already come.
            let searched = self.input.len().saturating_sub("\n\r".len());
            self.read_more().await?;
            may_be_whole = has_empty_line(&self.input[searched..]);
        }
    }

    fn decode_head(&mut self) -> Result<Option<Request>, Unreadable> {
        match self.codec.decode(&mut self.input)? {
            Some(Message::Item(request)) => Ok(Some(request)),
            Some(Message::Chunk(_)) => Err(Unreadable::Header),
            None => Ok(None),
        }
    }

    async fn read_more(&mut self) -> Result<(), Unreadable> {
        if self.input.len() == self.max_head_bytes {
            return Err(Unreadable::HeadTooLarge);
        }
        if self.pieces == MAX_PIECES {
            return Err(Unreadable::TooManyPieces);
        }
        if self.has_input_grown && self.input.is_empty() {
            self.input = BytesMut::with_capacity(INPUT_BYTES);
            self.has_input_grown = false;
        }
        self.input.reserve(READ_BYTES);
        self.has_input_grown |= self.input.capacity() > INPUT_BYTES;

        let room = self.max_head_bytes - self.input.len();
        let Ok(1..) = self.stream.read_buf(&mut (&mut self.input).limit(room)).await else {
            return Err(Unreadable::ClientLeft);
        };
        self.pieces += 1;
        // The first piece is small, and is paid for by the turn that every request takes.
        if self.pieces > 1 {
            self.turns.take().await;
        }
        Ok(())
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all(&self.output).await?;
        self.output.clear();
        Ok(())
    }
}

fn has_empty_line(bytes: &[u8]) -> bool {
    let after_line_breaks = (1..bytes.len()).filter(|&index| bytes[index - 1] == b'\n');
    after_line_breaks
        .map(|index| &bytes[index..])
        .any(|line| matches!(line, [b'\n', ..] | [b'\r', b'\n', ..]))
}
