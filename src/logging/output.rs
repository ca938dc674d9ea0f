//! Standard output, written by a thread of its own so that a stalled reader holds up nobody.

use std::{
    io::{self, Write},
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use tracing_appender::non_blocking::{ErrorCounter, NonBlocking, NonBlockingBuilder, WorkerGuard};

const QUEUED_LINES: usize = 8192;
const BATCH_BYTES: usize = 64 << 10;
/// While the thread rests, lines queue up without waking it, which would cost a system call each.
const REST: Duration = Duration::from_millis(10);

static NOT_QUEUED: OnceLock<ErrorCounter> = OnceLock::new();
static NOT_WRITTEN: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
struct Batches {
    lines: Vec<u8>,
    reported_as_dropped: usize,
}

pub fn start() -> (NonBlocking, WorkerGuard) {
    let builder = NonBlockingBuilder::default().lossy(true).buffered_lines_limit(QUEUED_LINES);
    let (writer, guard) = builder.thread_name("log").finish(Batches::default());
    NOT_QUEUED.get_or_init(|| writer.error_counter());
    (writer, guard)
}

pub fn dropped_lines() -> usize {
    NOT_QUEUED.get().map_or(0, ErrorCounter::dropped_lines) + NOT_WRITTEN.load(Relaxed)
}

impl Batches {
    fn write_out(&mut self) -> io::Result<()> {
        let written = io::stdout().write_all(&self.lines);
        if written.is_err() {
            NOT_WRITTEN.fetch_add(memchr::memchr_iter(b'\n', &self.lines).count(), Relaxed);
        }
        self.lines.clear();
        written
    }
}

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.lines.extend_from_slice(line);
        if self.lines.len() >= BATCH_BYTES {
            self.write_out()?;
        }
        Ok(line.len())
    }

    /// Called whenever the queue has run empty.
    fn flush(&mut self) -> io::Result<()> {
        let flows = !self.lines.is_empty() && self.write_out().is_ok();
        // The total, because with a full queue the report is dropped too, and is then made again.
        let total = dropped_lines();
        if flows && total > self.reported_as_dropped {
            self.reported_as_dropped = total;
            tracing::warn!(
                total,
                "log lines were dropped, because standard output did not take them"
            );
        }
        thread::sleep(REST);
        Ok(())
    }
}
