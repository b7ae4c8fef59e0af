//! Running `wuzi` in a folder of its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

/// A mock that makes five on the last row, long before the plain one can.
pub const WINNER: &str = "replies=0,14/1,14/2,14/3,14/4,14";

pub struct Sandbox(TempDir);

impl Sandbox {
    /// It starts with one opening, in `openings.txt`.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("openings.txt", "h8i9\n");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Puts this many openings in `openings.txt`, of which none is an image of another.
    pub fn write_openings(&self, count: usize) {
        let opening =
            |index: usize| format!("{}{}o12\n", (b'b' + index as u8 % 12) as char, 6 + index / 12);
        self.write("openings.txt", (0..count).map(opening).collect::<String>());
    }

    /// What a mock with this log has read, without its process ids.
    pub fn log(&self, name: &str) -> Vec<String> {
        self.read(name).lines().map(|line| line.split_once(' ').unwrap().1.into()).collect()
    }

    pub fn record(&self, folder: &str, number: usize) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/records/{number:04}.json"))).unwrap()
    }

    /// The JSON in this element of a folder's report.
    pub fn page_data(&self, folder: &str, id: &str) -> Value {
        let page = self.read(&format!("{folder}/report.html"));
        let start = page.split_once(&format!("\"{id}\" type=\"application/json\">")).unwrap().1;
        serde_json::from_str(start.split_once('<').unwrap().0).unwrap()
    }

    /// Copies our engine to this place.
    pub fn install(&self, name: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::copy(env!("CARGO_BIN_EXE_pbrain-wuzi"), self.path(name)).unwrap();
    }

    pub fn wuzi(&self, line: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_wuzi"));
        command.args(shell_words::split(line).unwrap());
        command
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("WUZI_ROWS");
        command.env("WUZI_BOOK", self.path("default.book"));
        command.env("WUZI_REVIEWS", self.path("reviews"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// A match between mocks, with so much time that a busy machine changes nothing. Later
    /// arguments can set other times.
    pub fn mock_match(&self, mocks: &[&str], arguments: &str) -> Command {
        let has_none = ["--no-openings", "--opening-rule"].iter().any(|it| arguments.contains(it));
        let openings = if has_none { "" } else { "--openings openings.txt" };
        let mut command =
            self.wuzi(&format!("match --json --turn-time 60s {openings} {arguments}"));
        for options in mocks {
            command.arg("--engine").arg(mock(options));
        }
        command
    }

    /// The summary of a match that must succeed.
    pub fn play(&self, mocks: &[&str], arguments: &str) -> Value {
        json(&mut self.mock_match(mocks, arguments))
    }

    /// Waits until no mock holds this file.
    pub fn wait_for_release(&self, name: &str) {
        let file = File::open(self.path(name)).unwrap();
        wait_until("every engine has ended", || file.try_lock().is_ok());
    }
}

/// The command line of a mock engine.
pub fn mock(options: &str) -> String {
    let program = env::current_exe().unwrap().display().to_string();
    format!("{} mock {options}", shell_words::quote(&program))
}

fn finish(command: &mut Command, input: &str, succeeds: bool) -> Output {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.success(), succeeds, "{command:?}: {complaint}");
    assert!(!complaint.contains("panicked"), "{complaint}");
    output
}

/// The output of a command that must succeed on this input.
pub fn converse(command: &mut Command, input: &str) -> String {
    String::from_utf8(finish(command, input, true).stdout).unwrap()
}

pub fn json(command: &mut Command) -> Value {
    serde_json::from_str(&converse(command, "")).unwrap()
}

/// The JSON and the stderr of a command that must succeed.
pub fn json_and_remarks(command: &mut Command) -> (Value, String) {
    let Output { stdout, stderr, .. } = finish(command, "", true);
    (serde_json::from_slice(&stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Checks that a command fails and says why, and returns its stdout.
pub fn refusal(command: &mut Command, cause: &str) -> String {
    let Output { stdout, stderr, .. } = finish(command, "", false);
    let complaint = String::from_utf8_lossy(&stderr);
    assert!(complaint.contains(cause), "{cause:?} is not in {complaint:?}");
    String::from_utf8(stdout).unwrap()
}

/// Wins, losses and draws.
pub fn score(rating: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|field| rating[field].as_u64().unwrap())
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(40), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}
