//! Standard output, written by a thread of its own so that a stalled reader holds up nobody.
//!
//! `tracing_appender::non_blocking` allocates each line and frees it on the other thread, which
//! adds a twentieth to the cost of a request. Its guard also blocks on a stalled standard output.

use std::{
    io::{self, Write},
    mem, thread,
    time::Duration,
};

use parking_lot::{Condvar, Mutex};

const MAX_QUEUED_BYTES: usize = 1 << 20;
/// Lines collect for this long between writes, each of which costs a system call.
const REST: Duration = Duration::from_millis(20);

static QUEUE: Mutex<Queue> = Mutex::new(Queue { lines: Vec::new(), is_busy: false, dropped: 0 });
/// Signals a change of `is_busy`.
static CHANGED: Condvar = Condvar::new();

struct Queue {
    lines: Vec<u8>,
    /// Whether any line is waiting or being written.
    is_busy: bool,
    dropped: usize,
}

/// Takes one whole line with each write, and drops it if the queue is full.
pub struct Output;

impl Write for Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut queue = QUEUE.lock();
        if queue.lines.len() < MAX_QUEUED_BYTES {
            queue.lines.extend_from_slice(line);
        } else {
            queue.dropped += 1;
        }
        if !mem::replace(&mut queue.is_busy, true) {
            CHANGED.notify_all();
        }
        Ok(line.len())
    }

    /// Waits for the lines to be written, but not for long.
    fn flush(&mut self) -> io::Result<()> {
        CHANGED.wait_while_for(
            &mut QUEUE.lock(),
            |queue| queue.is_busy,
            Duration::from_millis(500),
        );
        Ok(())
    }
}

pub fn dropped_lines() -> usize {
    QUEUE.lock().dropped
}

pub fn keep_writing() {
    let (mut lines, mut reported): (Vec<u8>, usize) = (Vec::new(), 0);
    loop {
        let mut queue = QUEUE.lock();
        queue.is_busy = !queue.lines.is_empty();
        CHANGED.notify_all();
        CHANGED.wait_while(&mut queue, |queue| !queue.is_busy);
        mem::swap(&mut queue.lines, &mut lines);
        drop(queue);

        // The total, because with a full queue the report is dropped too, and is then made again.
        match (io::stdout().write_all(&lines), dropped_lines()) {
            (Err(_), _) => QUEUE.lock().dropped += memchr::memchr_iter(b'\n', &lines).count(),
            (Ok(()), total) if mem::replace(&mut reported, total) < total => {
                tracing::warn!(total, "log lines were dropped: standard output did not take them");
            }
            (Ok(()), _) => {}
        }
        lines.clear();
        thread::sleep(REST);
    }
}
