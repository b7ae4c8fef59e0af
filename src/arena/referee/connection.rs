//! Sending commands to an engine, and waiting for an answer through whatever else it prints.

use std::thread;
use std::time::{Duration, Instant};

use super::abort::Abort;
use super::heartbeat::Cancellation;
use crate::arena::process::child::{Process, Received};
use crate::arena::process::line::{OutputLine, Stream, shorten};
use crate::arena::process::managers::ConformanceCheck;
use crate::arena::process::reply::{self, Expected, Reply, Token};
use crate::arena::store::breaches::Breaches;
use crate::arena::store::conditions::Refereeing;
use crate::arena::store::game_record::{Cause, MoveInfo};
use crate::record::text::excerpt;

/// How often a wait looks up to see whether the game is cancelled.
const TICK: Duration = Duration::from_millis(50);
/// An ERROR ahead of OK may be about an INFO line, so OK gets a moment to follow it.
const PATIENCE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// Output beyond either of these, for one answer, is a flood.
const MAX_BYTES: usize = 32 << 20;
const MAX_LINES: usize = 250_000;

pub struct Connection<'a> {
    pub process: Process,
    /// START has been sent, and its OK is still to come.
    pub owes_ok: bool,
    pub breaches: Breaches,
    referee: &'a Refereeing,
    cancellation: &'a Cancellation<'a>,
}

impl<'a> Connection<'a> {
    pub fn new(
        process: Process,
        referee: &'a Refereeing,
        cancellation: &'a Cancellation<'a>,
    ) -> Self {
        Self { process, owes_ok: false, breaches: Breaches::default(), referee, cancellation }
    }

    pub fn send(&self, lines: &[String]) {
        let ending = self.referee.line_ending();
        self.process.send(lines.iter().flat_map(|line| [line, ending]).collect());
    }

    /// Lets the engine run for this long, even if it was frozen, so that it is ready to read.
    pub fn pause(&mut self, delay: Duration) {
        let end = Instant::now() + delay;
        while Instant::now() < end && !self.cancellation.is_cancelled() {
            self.process.set_suspended(false);
            thread::sleep(end.saturating_duration_since(Instant::now()).min(TICK));
        }
    }

    /// The tokens of the answer, of which OK and Swap2's SWAP have none.
    pub fn wait_for(
        &mut self,
        expected: Expected,
        asked: Instant,
        allowed: Duration,
    ) -> Result<(Vec<Token>, MoveInfo), Abort> {
        ReplyReader::new(self, expected, asked, allowed).wait()
    }

    /// Looks for breaches while no answer is due, so that any move is out of turn.
    pub fn check_until(&mut self, end: Instant) {
        let mut reader = ReplyReader::new(self, Expected::Move, end, Duration::ZERO);
        while let Some(Received::Line(line)) =
            reader.connection.process.receive(end.saturating_duration_since(Instant::now()))
        {
            reader.check_conformance(&line);
            if line.time > end {
                break;
            }
        }
    }
}

/// The state of one wait.
struct ReplyReader<'s, 'a> {
    connection: &'s mut Connection<'a>,
    expected: Expected,
    asked: Instant,
    deadline: Instant,
    info: MoveInfo,
    /// The answer so far.
    tokens: Vec<Token>,
    bytes: usize,
    lines: usize,
    /// The latest line, if it looked like an attempt to answer.
    garbage: Option<String>,
    /// It may explain a crash.
    last_stderr: Option<String>,
    conformance: ConformanceCheck,
}

impl<'s, 'a> ReplyReader<'s, 'a> {
    fn new(
        connection: &'s mut Connection<'a>,
        expected: Expected,
        asked: Instant,
        allowed: Duration,
    ) -> Self {
        let (deadline, info) = (asked + allowed, MoveInfo::default());
        Self {
            connection,
            expected,
            asked,
            deadline,
            info,
            tokens: Vec::new(),
            bytes: 0,
            lines: 0,
            garbage: None,
            last_stderr: None,
            conformance: ConformanceCheck::default(),
        }
    }

    fn wait(mut self) -> Result<(Vec<Token>, MoveInfo), Abort> {
        loop {
            let line = self.next_line()?;
            self.check_volume(&line)?;
            self.check_conformance(&line);
            self.check_support(&line)?;
            if self.read(&line) {
                self.info.time = line.time.saturating_duration_since(self.asked).into();
                return Ok((self.tokens, self.info));
            }
        }
    }

    fn next_line(&mut self) -> Result<OutputLine, Abort> {
        while !self.connection.cancellation.is_cancelled() {
            let left = self.deadline.saturating_duration_since(Instant::now());
            match self.connection.process.receive(left.min(TICK)) {
                Some(Received::Line(line)) if line.time <= self.deadline => return Ok(line),
                Some(Received::Closed) => return Err(self.crash()),
                None if !left.is_zero() => {}
                // A child can hold a dead engine's output open.
                _ if self.connection.process.has_ended() => return Err(self.crash()),
                _ => return Err(self.timeout()),
            }
        }
        Err(Abort::Cancelled)
    }

    /// Whether this line ends the answer.
    fn read(&mut self, line: &OutputLine) -> bool {
        if line.source != Stream::Stdout {
            self.last_stderr = stderr_text(line).or(self.last_stderr.take());
            return false;
        }
        if let Some((tokens, is_last)) = self.expected.read(&line.text) {
            self.connection.owes_ok = false;
            self.tokens.extend(tokens);
            // With nothing to judge, the same question would be asked for ever.
            return is_last && !(self.expected == Expected::Soosorv && self.tokens.is_empty());
        }
        let reply = Reply::parse(&line.text);
        self.connection.owes_ok &= reply != Reply::Ok;
        match reply {
            Reply::Message(text) => self.note_message(text),
            Reply::Suggest((x, y))
                if self.expected == Expected::Move && !self.connection.referee.gomocup =>
            {
                self.connection.send(&[format!("PLAY {x},{y}")]);
            }
            Reply::Ok | Reply::Ignored => {}
            Reply::Error if self.expected == Expected::Ok => {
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
        if eval.is_some() || self.info.eval.is_empty() {
            self.info.eval = eval.unwrap_or_default();
            self.info.message = shorten(text).replace(char::is_control, " ");
        }
    }

    /// An UNKNOWN from before the question is about some other command.
    fn check_support(&self, line: &OutputLine) -> Result<(), Abort> {
        let is_reply = line.source == Stream::Stdout && line.time >= self.asked;
        if self.expected.is_for_opening() && is_reply && Reply::parse(&line.text) == Reply::Unknown
        {
            return Err(Abort::UnknownOpeningRule(excerpt(&line.text)));
        }
        Ok(())
    }

    fn check_volume(&mut self, line: &OutputLine) -> Result<(), Abort> {
        self.bytes += line.text.len();
        self.lines += 1;
        if self.bytes > MAX_BYTES || self.lines > MAX_LINES {
            let detail = format!("{} lines and {} bytes without an answer", self.lines, self.bytes);
            return Err(Abort::forfeit(Cause::Flood, detail));
        }
        Ok(())
    }

    fn check_conformance(&mut self, line: &OutputLine) {
        if !self.connection.referee.strict {
            return;
        }
        let expected = if self.connection.owes_ok { Expected::Ok } else { self.expected };
        if let Some(breach) = self.conformance.inspect(line, expected, line.time < self.asked) {
            self.connection.breaches.note(breach);
        }
    }

    fn timeout(&mut self) -> Abort {
        let answer = match self.expected {
            Expected::Ok => "OK",
            Expected::Move | Expected::Swap2 => "move",
            Expected::Actions | Expected::Soosorv => "decision",
        };
        let allowed = (self.deadline - self.asked).as_millis();
        let silence = format!("no {answer} within {allowed} ms");
        match self.garbage.take() {
            Some(line) => Abort::forfeit(Cause::Garbage, format!("{silence}, only {line}")),
            None => Abort::forfeit(Cause::Time, silence),
        }
    }

    fn crash(&mut self) -> Abort {
        // A batch system ends a job by signalling all its processes at once, which is no crash.
        // The pause lets our own signal arrive.
        thread::sleep(TICK);
        if self.connection.cancellation.is_cancelled() {
            return Abort::Cancelled;
        }
        let has_ended = self.connection.process.ends_soon();
        let status = self.connection.process.kill().filter(|_| has_ended);
        for line in self.connection.process.last_lines() {
            self.last_stderr = stderr_text(&line).or(self.last_stderr.take());
        }
        let end =
            status.map_or("closed its output".into(), |status| format!("ended with {status}"));
        let after =
            self.last_stderr.take().map(|line| format!(", after {line:?}")).unwrap_or_default();
        Abort::forfeit(Cause::Crash, format!("it {end}{after}"))
    }
}

fn stderr_text(line: &OutputLine) -> Option<String> {
    (line.source == Stream::Stderr && !line.text.trim().is_empty()).then(|| shorten(&line.text))
}
