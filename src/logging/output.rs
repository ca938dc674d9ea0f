//! Standard output, written by a thread of its own so that a stalled reader holds up nobody.
//!
//! Lines wait in one buffer. A channel of lines, as in `tracing_appender`, allocates each and frees
//! it on the other thread, which adds 2% to the CPU of a request.

use std::{
    io::{self, BufWriter, ErrorKind, Write},
    mem,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use parking_lot::Mutex;

const MAX_WAITING_BYTES: usize = 1 << 20;
/// Lines collect for this long between writes, each of which costs a system call.
const PAUSE: Duration = Duration::from_millis(20);
/// A reader that has stalled must not hold up the exit.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

static WAITING: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static DROPPED_LINES: AtomicU64 = AtomicU64::new(0);

/// Asks the thread to write the lines that are waiting.
struct Wake {
    /// Where to say that it has.
    done: Option<Sender<()>>,
}

/// Takes one whole line with each write, and drops it if too many are waiting.
pub struct Output(Sender<Wake>);

impl Output {
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || keep_writing(&receiver));
        Self(sender)
    }
}

impl Write for &Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut waiting = WAITING.lock();
        // Only the first line wakes the thread, which then takes all that have joined it.
        if waiting.is_empty() {
            self.0.send(Wake { done: None }).map_err(io::Error::other)?;
        }
        if waiting.len() < MAX_WAITING_BYTES {
            waiting.extend_from_slice(line);
        } else {
            DROPPED_LINES.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let (done, flushed) = mpsc::channel();
        self.0.send(Wake { done: Some(done) }).map_err(io::Error::other)?;
        flushed.recv_timeout(FLUSH_TIMEOUT).map_err(io::Error::other)
    }
}

pub fn dropped_lines() -> u64 {
    DROPPED_LINES.load(Relaxed)
}

fn keep_writing(wakes: &Receiver<Wake>) {
    // A `BufWriter` either copies in the whole of a short write, or fails and takes none of it. It is
    // given one line at a time, so a write that is dropped or tried again never tears a line.
    let mut stdout = BufWriter::with_capacity(64 << 10, io::stdout());
    let mut lines: Vec<u8> = Vec::new();
    let mut reported_drops: u64 = 0;
    for wake in wakes {
        mem::swap(&mut lines, &mut WAITING.lock());
        // As text, the line breaks are found a word at a time and not a byte at a time.
        for line in str::from_utf8(&lines).unwrap_or_default().split_inclusive('\n') {
            if !succeeds(|| stdout.write_all(line.as_bytes())) {
                DROPPED_LINES.fetch_add(1, Relaxed);
            }
        }
        lines.clear();

        let is_flowing = succeeds(|| stdout.flush());
        if is_flowing && reported_drops < dropped_lines() {
            reported_drops = dropped_lines();
            tracing::warn!(
                total = reported_drops,
                "log lines were dropped: standard output did not take them"
            );
        }
        if let Some(done) = wake.done {
            // Whoever asked may have stopped waiting.
            _ = done.send(());
        }
        thread::sleep(PAUSE);
    }
}

/// A parent process may have made standard output non-blocking. A full pipe is then waited for.
fn succeeds(mut write: impl FnMut() -> io::Result<()>) -> bool {
    loop {
        match write() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(PAUSE),
            result => return result.is_ok(),
        }
    }
}
