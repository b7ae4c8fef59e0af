//! What was said to an engine and by it, for logs and for explaining a forfeit.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::line::shorten;

/// So many lines go into the record of a forfeit.
const LAST_LINES: usize = 30;
/// Beyond this, for one engine in one game, a log loses its earliest lines.
const MAX_LOG_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub enum Pipe {
    Stdin,
    Stdout,
    Stderr,
}

/// Clones share it, so each pipe's thread can write as a line passes.
#[derive(Clone, Default)]
pub struct SharedTranscript {
    keeps_all: bool,
    transcript: Arc<Mutex<Transcript>>,
}

#[derive(Default)]
pub struct Transcript {
    entries: VecDeque<Entry>,
    bytes: usize,
    dropped: usize,
}

struct Entry {
    time: Instant,
    pipe: Pipe,
    text: String,
}

impl SharedTranscript {
    /// Unless it keeps all, it keeps the last lines.
    pub fn new(keeps_all: bool) -> Self {
        Self { keeps_all, ..Self::default() }
    }

    pub fn note(&self, time: Instant, pipe: Pipe, text: &str) {
        let Ok(mut transcript) = self.transcript.lock() else { return };
        let entry = Entry { time, pipe, text: text.into() };
        transcript.bytes += entry.size();
        transcript.entries.push_back(entry);
        let most_lines = if self.keeps_all { usize::MAX } else { LAST_LINES };
        while transcript.entries.len() > most_lines || transcript.bytes > MAX_LOG_BYTES {
            transcript.bytes -= transcript.entries.pop_front().map_or(0, |entry| entry.size());
            transcript.dropped += 1;
        }
    }

    /// All that was said since the last call.
    pub fn take(&self) -> Transcript {
        self.transcript.lock().map(|mut all| std::mem::take(&mut *all)).unwrap_or_default()
    }
}

impl Transcript {
    pub fn last_lines(&self, start: Instant) -> Vec<String> {
        let last = self.entries.range(self.entries.len().saturating_sub(LAST_LINES)..);
        last.map(|entry| shorten(&entry.show(start, ""))).collect()
    }
}

/// The lines of these engines, by name, in the order of time.
pub fn log(start: Instant, engines: &[(&str, Transcript)]) -> String {
    let width = engines.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let (mut log, mut entries) = (String::new(), Vec::new());
    for (name, transcript) in engines {
        if transcript.dropped > 0 {
            log += &format!("The first {} lines of {name} are left out\n", transcript.dropped);
        }
        entries.extend(transcript.entries.iter().map(|entry| (name, entry)));
    }
    entries.sort_by_key(|(_, entry)| entry.time);
    for (name, entry) in entries {
        log += &(entry.show(start, &format!("{name:width$} ")) + "\n");
    }
    log
}

impl Entry {
    fn size(&self) -> usize {
        size_of::<Self>() + self.text.len()
    }

    /// Control characters are spelled out, as they could pass for a line break or drive a terminal.
    fn show(&self, start: Instant, label: &str) -> String {
        let seconds = self.time.saturating_duration_since(start).as_secs_f64();
        let mark = ['<', '>', '!'][self.pipe as usize];
        let mut line = format!("{seconds:9.4} {label}{mark} ");
        for character in self.text.chars() {
            if character.is_control() {
                line.extend(character.escape_default());
            } else {
                line.push(character);
            }
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_log_merges_the_engines_by_time() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let (first, second) = (SharedTranscript::new(true), SharedTranscript::new(true));
        first.note(at(1), Pipe::Stdin, "BEGIN");
        first.note(at(1500), Pipe::Stdout, "7,7");
        second.note(at(20), Pipe::Stderr, "\x1b[2J五\r");
        assert_eq!(
            log(start, &[("a", first.take()), ("bcd", second.take())]),
            "   0.0010 a   < BEGIN\n   0.0200 bcd ! \\u{1b}[2J五\\r\n   1.5000 a   > 7,7\n"
        );
    }

    #[test]
    fn a_flood_keeps_its_end() {
        let (start, line) = (Instant::now(), "x".repeat(1 << 20));
        let shared = SharedTranscript::new(true);
        (0..100).for_each(|_| shared.note(start, Pipe::Stdout, &line));
        shared.note(start, Pipe::Stdout, "7,7");
        let transcript = shared.take();
        assert_eq!((transcript.entries.len(), transcript.dropped), (64, 37));
        assert_eq!(transcript.entries[63].text, "7,7");
    }
}
