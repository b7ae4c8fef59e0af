//! Giving an engine one position, and timing what it says.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::child::{Process, Received};
use super::launcher::Launcher;
use super::line::Stream;
use super::reply::{Expected, Reply};
use super::request;
use super::transcript::SharedTranscript;
use crate::{Position, Stop};

const MEMORY: u64 = 100 << 20;
/// How often a wait looks whether it is to stop.
const TICK: Duration = Duration::from_millis(50);
const STARTUP_TIME: Duration = Duration::from_secs(10);

/// A new process, so with an empty hash table, that is thinking about a position.
pub struct Probe<'a> {
    process: Process,
    asked: Instant,
    stop: &'a Stop,
    /// It holds the files of a zip.
    _launcher: Launcher,
}

impl<'a> Probe<'a> {
    pub fn start(
        command: &[String],
        position: &Position,
        turn_time: Duration,
        stop: &'a Stop,
    ) -> Result<Self> {
        let launcher = Launcher::new(command, None, position.rule(), position.size())?;
        let process = launcher.launch(SharedTranscript::default())?;
        let mut probe = Self { process, asked: Instant::now(), stop, _launcher: launcher };
        probe.process.send(format!(
            "INFO timeout_turn {}\nINFO timeout_match 0\nINFO max_memory {MEMORY}\n\
             INFO rule {}\nSTART {}\n",
            turn_time.as_millis(),
            position.rule().code(),
            position.size().width(),
        ));
        ensure!(probe.listen(Expected::Ok, STARTUP_TIME, |_, _| false)?, "it gave no OK to START");
        probe.asked = Instant::now();
        probe.process.send(format!("INFO time_left {}\n", i32::MAX));
        probe.process.send(request::board(position).join("\n") + "\n");
        Ok(probe)
    }

    /// Shows each message with its time, until `is_enough`, the answer, or the end of `patience`.
    /// Returns whether it stopped in time.
    pub fn listen(
        &self,
        expected: Expected,
        patience: Duration,
        mut is_enough: impl FnMut(&str, Duration) -> bool,
    ) -> Result<bool> {
        loop {
            ensure!(!self.stop.is_raised(), "interrupted");
            let left = patience.saturating_sub(self.asked.elapsed());
            let line = match self.process.receive(left.min(TICK)) {
                None if !left.is_zero() => continue,
                Some(Received::Line(line)) if line.time <= self.asked + patience => line,
                Some(Received::Closed) => bail!("it ended without an answer"),
                _ => return Ok(false),
            };
            match Reply::parse(&line.text) {
                _ if line.source != Stream::Stdout => {}
                Reply::Message(text) if is_enough(text, line.time - self.asked) => return Ok(true),
                reply if reply.answers(expected) => return Ok(true),
                _ => {}
            }
        }
    }
}
