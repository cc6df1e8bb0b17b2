//! Writes the log to standard error, with the lines of calls in batches.
//!
//! A system call for each line would be a large part of a small call. So a call only adds its line
//! to a buffer, which a thread writes a moment later. Any other line is written at once, after those
//! that wait. No line is ever dropped: if the buffer is full, the call writes it, and so waits.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use areaway_core::host::CALL_LOG_TARGET;
use tracing::{Level, Metadata};
use tracing_subscriber::fmt::MakeWriter;

/// A process that is killed loses the calls' lines of about this long.
const GATHER_FOR: Duration = Duration::from_millis(10);
const MAX_WAITING_BYTES: usize = 256 << 10;

static WAITING: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static HAS_LINES: Condvar = Condvar::new();

/// Gives `tracing` the writer for each line.
pub(crate) struct LogWriter;

pub(crate) enum Line {
    Immediate,
    Batched,
}

/// Dropping it writes the lines that still wait.
pub(crate) struct LastLines;

/// Starts the thread that writes the batches.
pub(crate) fn start() -> io::Result<LastLines> {
    std::thread::Builder::new().name("log".into()).spawn(write_batches)?;
    Ok(LastLines)
}

fn write_batches() {
    loop {
        drop(HAS_LINES.wait_while(waiting(), |lines| lines.is_empty()));
        std::thread::sleep(GATHER_FOR);
        // If standard error fails, there is nowhere left to say so.
        write_waiting().ok();
    }
}

fn write_waiting() -> io::Result<()> {
    // Locked first, so that batches are written in the order in which they are taken.
    let mut stderr = io::stderr().lock();
    let lines = std::mem::take(&mut *waiting());
    stderr.write_all(&lines)
}

fn waiting() -> MutexGuard<'static, Vec<u8>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl MakeWriter<'_> for LogWriter {
    type Writer = Line;

    fn make_writer(&self) -> Line {
        Line::Immediate
    }

    fn make_writer_for(&self, event: &Metadata<'_>) -> Line {
        let is_call = event.target() == CALL_LOG_TARGET && *event.level() == Level::INFO;
        if is_call { Line::Batched } else { Line::Immediate }
    }
}

impl Write for Line {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut lines = waiting();
        let is_first = lines.is_empty();
        lines.extend_from_slice(line);
        let is_full = lines.len() > MAX_WAITING_BYTES;
        drop(lines);
        if is_full || matches!(self, Self::Immediate) {
            write_waiting()?;
        } else if is_first {
            HAS_LINES.notify_one();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        write_waiting()
    }
}

impl Drop for LastLines {
    fn drop(&mut self) {
        write_waiting().ok();
    }
}
