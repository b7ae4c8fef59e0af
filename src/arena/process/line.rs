//! A line that an engine printed.

use std::time::Instant;

/// The most characters of a line that go into a record.
const MAX_KEPT: usize = 200;

pub struct OutputLine {
    /// Without the line ending.
    pub text: String,
    pub ends_in_crlf: bool,
    pub source: Stream,
    /// Taken on arrival, so that a busy referee costs the engine nothing.
    pub time: Instant,
}

impl OutputLine {
    pub fn new(bytes: &[u8], source: Stream) -> Self {
        let text = String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
        Self { text, ends_in_crlf: bytes.ends_with(b"\r\n"), source, time: Instant::now() }
    }
}

pub fn shorten(text: &str) -> String {
    text.chars().take(MAX_KEPT).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
    /// A further piece of a line that was too long.
    Overflow,
}
