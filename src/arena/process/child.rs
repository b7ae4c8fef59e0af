//! An engine's process and its pipes. Nothing that the engine does can block the referee, and
//! dropping the process ends it along with all that it has started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::group::{self, ProcessGroup};
use super::line::{OutputLine, Stream};
use super::transcript::{Pipe, SharedTranscript};

/// Piskvork cuts lines at about this length too.
const MAX_LINE: u64 = 8000;
/// Beyond this many unread lines, the engine has to wait.
const MAX_QUEUED_LINES: usize = 1024;
/// How long an engine has to obey END, as at Gomocup.
const GRACE: Duration = Duration::from_millis(500);
/// How long the pipes of a dead engine get to run dry.
const DRAINING_TIME: Duration = Duration::from_millis(50);

pub enum Received {
    Line(OutputLine),
    /// The engine has closed its standard output, most likely by ending.
    Closed,
}

pub struct Process {
    child: Child,
    /// `None` once it has been killed.
    group: Option<ProcessGroup>,
    input: Option<Sender<String>>,
    output: Receiver<Received>,
    suspended: bool,
    transcript: SharedTranscript,
}

impl Process {
    pub fn launch(command: &mut Command, transcript: SharedTranscript) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(command)?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");

        let (input, commands) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(MAX_QUEUED_LINES);
        let (error_lines, errors, answers) =
            (lines.clone(), transcript.clone(), transcript.clone());
        let (group, input) = (Some(group), Some(input));
        let process = Self { child, group, input, output, suspended: false, transcript };
        let worker = thread::Builder::new;
        worker()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        worker().spawn(move || forward(stderr, Stream::Stderr, &error_lines, &errors))?;
        worker().spawn(move || {
            forward(stdout, Stream::Stdout, &lines, &answers);
            lines.send(Received::Closed).ok()
        })?;
        Ok(process)
    }

    /// Text for an engine that has gone is dropped: its closed output tells the story.
    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let time = Instant::now();
            text.lines().for_each(|line| self.transcript.note(time, Pipe::Stdin, line));
            let _ = input.send(text);
        }
    }

    /// The next output, if any comes in time.
    pub fn receive(&self, timeout: Duration) -> Option<Received> {
        match self.output.recv_timeout(timeout) {
            Ok(output) => Some(output),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => Some(Received::Closed),
        }
    }

    pub fn set_suspended(&mut self, suspended: bool) {
        if let Some(group) = self.group.as_ref().filter(|_| suspended != self.suspended) {
            group.set_suspended(suspended);
            self.suspended = suspended;
        }
    }

    /// The bytes in use by the engine and its children.
    pub fn memory(&self) -> u64 {
        self.group.as_ref().map_or(0, ProcessGroup::memory)
    }

    /// Sends END, and gives the engine a moment to obey before it is killed.
    pub fn quit(mut self, line_ending: &str) {
        self.set_suspended(false);
        self.send(format!("END{line_ending}"));
        self.input = None;
        self.last_lines().for_each(drop);
    }

    /// What an engine that is ending still prints, until it closes its output or time is up.
    pub fn last_lines(&self) -> impl Iterator<Item = OutputLine> {
        let deadline = Instant::now() + GRACE;
        std::iter::from_fn(move || {
            match self.receive(deadline.checked_duration_since(Instant::now())?)? {
                Received::Line(line) => Some(line),
                Received::Closed => None,
            }
        })
    }

    pub fn has_ended(&mut self) -> bool {
        group::has_ended(&mut self.child)
    }

    /// Whether an engine that has closed its output goes on to end.
    pub fn ends_soon(&mut self) -> bool {
        let deadline = Instant::now() + GRACE;
        while !self.has_ended() && Instant::now() < deadline {
            thread::sleep(GRACE / 100);
        }
        self.has_ended()
    }

    /// The status is the engine's own if it had ended already.
    pub fn kill(&mut self) -> Option<ExitStatus> {
        // The group goes first: once the child is reaped, another process may get its id.
        drop(self.group.take());
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // Its last lines may still be on their way into the transcript.
        let deadline = Instant::now() + DRAINING_TIME;
        let left = || deadline.checked_duration_since(Instant::now());
        while left().is_some_and(|left| self.output.recv_timeout(left).is_ok()) {}
    }
}

/// Passes on lines until either end closes.
fn forward(
    pipe: impl Read,
    source: Stream,
    lines: &SyncSender<Received>,
    transcript: &SharedTranscript,
) {
    let name = if source == Stream::Stderr { Pipe::Stderr } else { Pipe::Stdout };
    let mut pipe = BufReader::new(pipe);
    let mut bytes = Vec::new();
    let mut next_source = source;
    while pipe.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
        let line = OutputLine::new(&bytes, next_source);
        transcript.note(line.time, name, &line.text);
        if lines.send(Received::Line(line)).is_err() {
            return;
        }
        next_source = if bytes.ends_with(b"\n") { source } else { Stream::Overflow };
        bytes.clear();
    }
}
