//! The engine's process, and the checks that hold for everything it prints.

use std::env;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use wuzi::Point;

/// How long a reply may take before the engine counts as hung.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The command that starts the engine under test.
pub fn command() -> Command {
    let built = env!("CARGO_BIN_EXE_pbrain-wuzi");
    let path = PathBuf::from(env::var_os("WUZI_TEST_ENGINE").unwrap_or(built.into()));
    let mut command = piped(&path);
    if path.extension().is_some_and(|extension| extension == "exe") && !cfg!(windows) {
        command = piped("wine");
        command.arg(path).env("WINEDEBUG", "-all");
    }
    command
}

/// A command with all three streams piped. It logs errors, since the engine recovers from a panic
/// in its search, and nothing else would show one.
pub fn piped(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("WUZI_LOG", "error").env_remove("WUZI_LOG_FILE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A running engine.
pub struct Engine {
    child: Child,
    lines: Receiver<Vec<u8>>,
    asked: Instant,
    /// For all its moves so far, each from the last line that it was sent.
    pub waited: Duration,
}

/// A line that answers a command, and the search data that came ahead of it.
pub struct Reply {
    pub search_data: Vec<String>,
    pub text: String,
}

impl Engine {
    pub fn start() -> Self {
        Self::start_with(&mut command())
    }

    pub fn start_with(command: &mut Command) -> Self {
        let mut child = command.spawn().expect("the engine starts");
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut line = Vec::new();
            while output.read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
                let _ = sender.send(std::mem::take(&mut line));
            }
        });
        Self { child, lines, asked: Instant::now(), waited: Duration::ZERO }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.asked = Instant::now();
        self.child.stdin.as_mut().unwrap().write_all(bytes).expect("the engine is reading");
    }

    /// Sends lines, given with ` / ` between them.
    pub fn send(&mut self, lines: &str) {
        self.write((lines.replace(" / ", "\n") + "\n").as_bytes());
    }

    /// The most bytes that have been resident at once.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kibibytes = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        kibibytes.parse::<u64>().unwrap() << 10
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// The next line, which every manager must be able to read, or `None` once the engine is gone.
    pub fn line(&mut self) -> Option<String> {
        let bytes = match self.lines.recv_timeout(PATIENCE) {
            Ok(bytes) => bytes,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
        };
        let line = String::from_utf8(bytes).unwrap();
        let text = line.strip_suffix('\n').expect("a line ends in a line feed");
        let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        assert!(is_plain && (1..1000).contains(&text.len()) && text == text.trim(), "{line:?}");
        Some(text.to_owned())
    }

    /// The next line for which `is_skipped` is false.
    pub fn reply_after(&mut self, is_skipped: impl Fn(&str) -> bool) -> Reply {
        let (started, mut search_data) = (Instant::now(), Vec::new());
        loop {
            let text = self.line().expect("the engine owes a reply");
            if !is_skipped(&text) {
                return Reply { search_data, text };
            }
            assert!(started.elapsed() < PATIENCE, "the engine thinks on: {text}");
            search_data.push(text);
        }
    }

    pub fn reply(&mut self) -> Reply {
        self.reply_after(is_search_data)
    }

    /// Checks that the very next line starts with `start`.
    pub fn expect(&mut self, start: &str) {
        let line = self.line().expect("the engine owes a reply");
        assert!(line.starts_with(start), "expected {start:?}, not {line:?}");
    }

    /// The next move, and the depth of the search data that must come with it.
    pub fn move_and_depth(&mut self) -> (Point, u32) {
        let Reply { search_data, text } = self.reply();
        self.waited += self.asked.elapsed();
        let last = search_data.last().unwrap_or_else(|| panic!("no search data before {text:?}"));
        let depth = last.split([' ', '-']).nth(2).unwrap().parse().unwrap();
        (parse_point(&text).unwrap_or_else(|| panic!("{text:?} is not a move")), depth)
    }

    /// The next move, which must come from a search. The engine's fallback has depth 0.
    pub fn next_move(&mut self) -> Point {
        let (point, depth) = self.move_and_depth();
        assert!(depth > 0, "{point} was not searched");
        point
    }

    /// Ends the input, checks for a silent and successful exit, and returns standard error.
    pub fn finish_and_read_log(mut self) -> String {
        self.close_input();
        assert_eq!(self.line(), None, "the engine says more than it owes");
        let mut log = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        let status = self.child.wait().unwrap();
        assert!(status.success(), "the engine ended with {status}\n{log}");
        log
    }

    pub fn finish(self) {
        assert_eq!(self.finish_and_read_log(), "", "Piskvork reads standard error as moves");
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Whether the line has the form `MESSAGE depth 12-20 ev 35 n 1200K n/ms 900 tm 1300 pv H8 I9`.
pub fn is_search_data(line: &str) -> bool {
    let mut words: Vec<&str> = line.split(' ').collect();
    if words.get(3) == Some(&"multipv") {
        words.drain(3..5);
    }
    matches!(words[..], ["MESSAGE", "depth", _, "ev", _, "n", _, "n/ms", _, "tm", _, "pv", _, ..])
}

/// Reads exactly `x,y`, in plain digits.
pub fn parse_point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Point::new(x.parse().ok()?, y.parse().ok()?).filter(|&point| pair(point) == text)
}

pub fn pair(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}
