//! The log: tracing events on standard output, as text or JSON.

mod text;

use std::{
    env,
    io::{self, BufWriter, Stdout, Write},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use tracing::{Level, Metadata};
use tracing_subscriber::{
    filter::{ParseError, Targets},
    fmt::{self, MakeWriter, writer::MutexGuardWriter},
    prelude::*,
    util::TryInitError,
};

use crate::config::LogFormat;

/// The target of the one event that each request gets.
pub const REQUESTS: &str = "tictactoe::request";

const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error("invalid RUST_LOG: {0}")]
    Filter(#[from] ParseError),
    #[error(transparent)]
    AlreadyStarted(#[from] TryInitError),
}

/// Flushes the log when it is dropped.
pub struct Log(Output);

/// A write for each request would cost a system call each, so request lines wait in a buffer for up
/// to [`FLUSH_INTERVAL`]. Any other line is written at once.
#[derive(Clone)]
struct Output(Arc<Mutex<BufWriter<Stdout>>>);

struct Line<'a> {
    buffer: MutexGuardWriter<'a, BufWriter<Stdout>>,
    urgent: bool,
}

impl Log {
    pub fn start(format: LogFormat) -> Result<Self, LogError> {
        let filter = match env::var("RUST_LOG") {
            Ok(filter) if !filter.is_empty() => filter.parse()?,
            _ => Targets::new().with_default(Level::INFO).with_target("actix_server", Level::WARN),
        };
        let output = Output(Arc::new(Mutex::new(BufWriter::with_capacity(64 << 10, io::stdout()))));
        let layer =
            fmt::layer().with_writer(output.clone()).with_target(false).log_internal_errors(false);
        let registry = tracing_subscriber::registry().with(filter);
        match format {
            LogFormat::Text => registry.with(layer.event_format(text::Text)).try_init()?,
            LogFormat::Json => registry.with(layer.json().flatten_event(true)).try_init()?,
        }
        let flusher = output.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(FLUSH_INTERVAL);
                flusher.flush();
            }
        });
        Ok(Self(output))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.0.flush();
    }
}

impl Output {
    /// A log that cannot be written has nowhere to say so, and must not stop the server.
    fn flush(&self) {
        self.make_writer().flush().ok();
    }
}

impl<'a> MakeWriter<'a> for Output {
    type Writer = Line<'a>;

    fn make_writer(&'a self) -> Line<'a> {
        Line { buffer: Mutex::make_writer(&self.0), urgent: true }
    }

    fn make_writer_for(&'a self, event: &Metadata<'_>) -> Line<'a> {
        Line { urgent: event.target() != REQUESTS, ..self.make_writer() }
    }
}

impl Write for Line<'_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.buffer.write_all(line)?;
        if self.urgent {
            self.flush()?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}
