//! The program around the protocol: its flags, its log and its exit.

use std::io::Write;
use std::sync::mpsc;
use std::{fs, thread};

use crate::engine::{Engine, PATIENCE, command};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn printed_with(flag: &str) -> String {
    let output = command().arg(flag).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn help_and_version_are_printed() {
    assert!(printed_with("--help").contains("Usage: pbrain-wuzi"));
    assert_eq!(printed_with("--version"), format!("pbrain-wuzi {VERSION}\n"));
}

#[test]
fn flags_meant_for_other_engines_are_ignored() {
    let mut engine = Engine::start_with(command().arg("--force-utf8"));
    engine.send("ABOUT");
    let about = format!(r#"name="Wuzi", version="{VERSION}", author="Wuzi developers""#);
    assert_eq!(engine.line(), Some(about));
    engine.finish();
}

#[test]
fn weights_that_cannot_be_had_are_never_passed_over() {
    let cases: [(&[&str], _); 3] = [
        (&["--weights", "lost.bin"], "lost.bin"),
        (&["--weights=lost.bin"], "lost.bin"),
        (&["--weights"], "needs a file"),
    ];
    for (arguments, cause) in cases {
        let output = command().args(arguments).output().unwrap();
        let reply = String::from_utf8(output.stdout).unwrap();
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{reply}");
        assert_eq!(output.status.code(), Some(1));
    }
}

/// What an engine with these environment variables writes to standard error.
fn standard_error_with(variables: &[(&str, &str)]) -> String {
    let mut engine =
        Engine::start_with(command().env_remove("WUZI_LOG").envs(variables.iter().copied()));
    engine.send("START 15");
    engine.expect("OK");
    engine.finish_and_read_log()
}

#[test]
fn the_log_goes_where_it_is_sent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wuzi.log");
    let (on, to_file) = (("WUZI_LOG", "debug"), ("WUZI_LOG_FILE", path.to_str().unwrap()));

    assert_eq!(standard_error_with(&[to_file, ("RUST_LOG", "trace")]), "");
    assert!(!path.exists());
    assert!(standard_error_with(&[on]).contains("> START 15"));
    for runs in 1..=2 {
        assert_eq!(standard_error_with(&[on, to_file]), "");
        assert_eq!(fs::read_to_string(&path).unwrap().matches("< OK").count(), runs);
    }
}

#[test]
fn a_log_file_that_cannot_be_opened_is_named() {
    let log = standard_error_with(&[("WUZI_LOG", "error"), ("WUZI_LOG_FILE", "no/such/folder")]);
    assert!(log.contains("cannot open the log file no/such/folder"), "{log}");
}

#[test]
fn a_closed_pipe_ends_the_process_quietly() {
    for commands in ["ABOUT\n", "INFO timeout_turn 3600000\nSTART 15\nTURN 7,7\n"] {
        let mut child = command().env_remove("WUZI_LOG").spawn().unwrap();
        child.stdout = None;
        let mut input = child.stdin.take().unwrap();
        input.write_all(commands.as_bytes()).unwrap();
        // Another test's child may hold a copy of the pipe for a moment, and swallow a reply.
        thread::spawn(move || {
            while input.write_all(b"ABOUT\n").is_ok() {
                thread::yield_now();
            }
        });

        let (sender, exit) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        let output = exit.recv_timeout(PATIENCE).expect("the engine exits");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
