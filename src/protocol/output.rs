//! Writes lines to the manager.

use std::fmt::Display;
use std::io::{self, Write};

use crate::{Point, Report};

/// Keeps a line of search data well under the 1,000 bytes that every manager accepts.
const MAX_MOVES_SHOWN: usize = 60;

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

/// The search data of the best line, in the form that pygomo parses.
pub fn search_message(report: &Report) -> String {
    let line = &report.lines[0];
    let milliseconds = report.elapsed.as_millis() as u64;
    let nodes = match report.nodes {
        few @ ..10_000 => few.to_string(),
        many => format!("{}K", many / 1000),
    };
    let names = line.moves.iter().take(MAX_MOVES_SHOWN).map(|point| point.to_string());
    format!(
        "MESSAGE depth {}-{} ev {} n {nodes} n/ms {} tm {milliseconds} pv {}",
        report.depth,
        report.selective_depth,
        line.score,
        report.nodes / milliseconds.max(1),
        names.collect::<Vec<_>>().join(" ").to_ascii_uppercase(),
    )
}

/// The answer to `YXSHOWFORBID`: two digits for each coordinate, and a closing dot.
pub fn foul_list(fouls: &[Point]) -> String {
    let digits: String =
        fouls.iter().map(|foul| format!("{:02}{:02}", foul.x(), foul.y())).collect();
    format!("FORBID {digits}.")
}
