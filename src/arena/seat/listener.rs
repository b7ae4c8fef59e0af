//! Waiting for one answer, through whatever else an engine prints.

use std::time::{Duration, Instant};

use super::{Halt, Seat};
use crate::arena::managers::Inspector;
use crate::arena::process::{Line, Output, Source, shorten};
use crate::arena::record::{Cause, Thought};
use crate::arena::reply::{self, Reply, Wanted, Word};
use crate::record::text::excerpt;

/// How often a wait looks up to see whether the game is void.
const TICK: Duration = Duration::from_millis(50);
/// An ERROR ahead of OK may be about an INFO line, so OK gets a moment to follow it.
const PATIENCE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// Output beyond either of these, for one answer, is a flood.
const MAX_BYTES: usize = 32 << 20;
const MAX_LINES: usize = 250_000;

pub struct Listener<'s, 'a> {
    seat: &'s mut Seat<'a>,
    wanted: Wanted,
    asked: Instant,
    deadline: Instant,
    thought: Thought,
    /// The answer so far.
    words: Vec<Word>,
    bytes: usize,
    lines: usize,
    /// The latest line, if it looked like an attempt to answer.
    garbage: Option<String>,
    /// The latest line on stderr, which may explain a crash.
    complaint: Option<String>,
    inspector: Inspector,
}

impl<'s, 'a> Listener<'s, 'a> {
    pub fn new(seat: &'s mut Seat<'a>, wanted: Wanted, asked: Instant, allowed: Duration) -> Self {
        let (deadline, thought) = (asked + allowed, Thought::default());
        Self {
            seat,
            wanted,
            asked,
            deadline,
            thought,
            words: Vec::new(),
            bytes: 0,
            lines: 0,
            garbage: None,
            complaint: None,
            inspector: Inspector::default(),
        }
    }

    /// The words of the answer, of which OK and Swap2's SWAP have none.
    pub fn wait(mut self) -> Result<(Vec<Word>, Thought), Halt> {
        loop {
            let line = self.next_line()?;
            self.check_volume(&line)?;
            self.check_conformance(&line);
            if self.read(&line) {
                self.thought.time = line.time.saturating_duration_since(self.asked).into();
                return Ok((self.words, self.thought));
            }
        }
    }

    /// Checks all that arrives in the time allowed, when no answer is due.
    pub fn overhear(mut self) {
        let deadline = self.deadline;
        while let Some(Output::Line(line)) =
            self.seat.process.receive(deadline.saturating_duration_since(Instant::now()))
        {
            self.check_conformance(&line);
            if line.time > deadline {
                break;
            }
        }
    }

    fn next_line(&mut self) -> Result<Line, Halt> {
        while !self.seat.watch.is_void() {
            let left = self.deadline.saturating_duration_since(Instant::now());
            match self.seat.process.receive(left.min(TICK)) {
                Some(Output::Line(line)) if line.time <= self.deadline => return Ok(line),
                Some(Output::Closed) => return Err(self.crash()),
                None if !left.is_zero() => {}
                // A child can hold a dead engine's output open.
                _ if self.seat.process.has_ended() => return Err(self.crash()),
                _ => return Err(self.timeout()),
            }
        }
        Err(Halt::Stopped)
    }

    /// Whether this line ends the answer.
    fn read(&mut self, line: &Line) -> bool {
        if line.source != Source::Stdout {
            self.complaint = complaint(line).or(self.complaint.take());
            return false;
        }
        if let Some((words, is_last)) = self.wanted.read(&line.text) {
            self.seat.owes_ok = false;
            self.words.extend(words);
            // With nothing to judge, the same question would be asked for ever.
            return is_last && !(self.wanted == Wanted::Soosorv && self.words.is_empty());
        }
        let reply = Reply::parse(&line.text);
        self.seat.owes_ok &= reply != Reply::Ok;
        match reply {
            Reply::Message(text) => self.note_message(text),
            Reply::Suggest((x, y)) if self.wanted == Wanted::Move && !self.seat.referee.gomocup => {
                self.seat.send(&[format!("PLAY {x},{y}")]);
            }
            Reply::Ok | Reply::Aside => {}
            Reply::Error if self.wanted == Wanted::Ok => {
                self.deadline = self.deadline.min(line.time + PATIENCE_AFTER_ERROR);
                self.garbage = Some(excerpt(&line.text));
            }
            _ => self.garbage = Some(excerpt(&line.text)),
        }
        false
    }

    fn note_message(&mut self, text: &str) {
        self.garbage = None;
        let eval = reply::evaluation(text);
        if eval.is_some() || self.thought.eval.is_empty() {
            self.thought.eval = eval.unwrap_or_default();
            self.thought.message = shorten(text).replace(char::is_control, " ");
        }
    }

    fn check_volume(&mut self, line: &Line) -> Result<(), Halt> {
        self.bytes += line.text.len();
        self.lines += 1;
        if self.bytes > MAX_BYTES || self.lines > MAX_LINES {
            let detail = format!("{} lines and {} bytes without an answer", self.lines, self.bytes);
            return Err(Halt::forfeit(Cause::Flood, detail));
        }
        Ok(())
    }

    fn check_conformance(&mut self, line: &Line) {
        if !self.seat.referee.strict {
            return;
        }
        let wanted = if self.seat.owes_ok { Wanted::Ok } else { self.wanted };
        if let Some(breach) = self.inspector.inspect(line, wanted, line.time < self.asked) {
            self.seat.side.breaches.note(breach);
        }
    }

    fn timeout(&mut self) -> Halt {
        let answer = match self.wanted {
            Wanted::Ok => "OK",
            Wanted::Move | Wanted::Swap2 => "move",
            Wanted::Actions | Wanted::Soosorv => "decision",
        };
        let allowed = (self.deadline - self.asked).as_millis();
        let silence = format!("no {answer} within {allowed} ms");
        match self.garbage.take() {
            Some(line) => Halt::forfeit(Cause::Garbage, format!("{silence}, only {line}")),
            None => Halt::forfeit(Cause::Time, silence),
        }
    }

    fn crash(&mut self) -> Halt {
        // A batch system ends a job by signalling all its processes at once, which is no crash.
        // The pause lets our own signal arrive.
        std::thread::sleep(TICK);
        if self.seat.watch.is_void() {
            return Halt::Stopped;
        }
        let has_ended = self.seat.process.ends_soon();
        let status = self.seat.process.kill().filter(|_| has_ended);
        for line in self.seat.process.last_lines() {
            self.complaint = complaint(&line).or(self.complaint.take());
        }
        let end =
            status.map_or("closed its output".into(), |status| format!("ended with {status}"));
        let words =
            self.complaint.take().map(|line| format!(", after {line:?}")).unwrap_or_default();
        Halt::forfeit(Cause::Crash, format!("it {end}{words}"))
    }
}

fn complaint(line: &Line) -> Option<String> {
    (line.source == Source::Stderr && !line.text.trim().is_empty()).then(|| shorten(&line.text))
}
