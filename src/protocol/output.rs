//! Writes lines to the manager.

use std::fmt::Display;
use std::io::{self, Write};

/// The manager's end of the pipe. After a failed write it stays silent and keeps the error.
pub struct Output<W> {
    writer: W,
    status: io::Result<()>,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, status: Ok(()) }
    }

    /// Sends a line in one write, with a bare line feed: some managers can read nothing else.
    pub fn send(&mut self, line: impl Display) {
        log::debug!("< {line}");
        if self.status.is_ok() {
            let line = format!("{line}\n");
            self.status = self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush());
        }
    }

    pub fn has_failed(&self) -> bool {
        self.status.is_err()
    }

    /// The error of the first failed write since the last call.
    pub fn take_status(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.status, Ok(()))
    }
}

/// Whether a write failed only because the reader has gone.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    // The standard library does not count this one.
    const WINDOWS_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_PIPE_NOT_CONNECTED))
}
