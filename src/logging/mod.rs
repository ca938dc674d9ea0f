//! The log: tracing events on standard output, as text or JSON.

mod filter;
mod output;
mod text;

use std::{env, error::Error, io::Write, panic, sync::Arc};

use output::Output;
pub use output::dropped_lines;
use tracing_subscriber::{fmt, prelude::*};

use crate::config::LogFormat;

/// The target of the one event that each request gets.
pub const REQUESTS: &str = "tictactoe::request";

/// The running log. When it is dropped, it waits a moment for the last lines to be written.
pub struct Log(Arc<Output>);

impl Log {
    /// Also returns what was wrong with `RUST_LOG`, for the caller to log.
    pub fn start(format: LogFormat) -> Result<(Self, Vec<String>), Box<dyn Error>> {
        let (filter, warnings) = filter::parse(&env::var("RUST_LOG").unwrap_or_default());
        let output = Arc::new(Output::start());
        let layer = fmt::layer()
            .with_writer(Arc::clone(&output))
            .with_target(false)
            .log_internal_errors(false);
        let registry = tracing_subscriber::registry().with(filter);
        match format {
            LogFormat::Text => registry.with(layer.event_format(text::Text)).try_init()?,
            LogFormat::Json => registry.with(layer.json().flatten_event(true)).try_init()?,
        }
        // The default hook writes to standard error, and would block the thread if nobody reads that.
        panic::set_hook(Box::new(|panic| tracing::error!(panic = ?panic.to_string())));
        Ok((Self(output), warnings))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.0.as_ref().flush().ok();
    }
}
