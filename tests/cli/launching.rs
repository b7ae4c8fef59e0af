//! Finding an engine's program, and noticing when it changes.

use std::fs::{self, File};
use std::io::Write;

use crate::support::{self, Sandbox, refusal};

crate::tests![
    a_file_with_a_space_in_its_path_is_launched,
    #[cfg(unix)]
    a_rebuilt_engine_is_noticed,
    #[cfg(unix)]
    a_script_that_changes_during_a_run_is_noticed,
];

const SHORT_MATCH: &str = "match --json --openings openings.txt --draw-after 4 --nodes 10";

/// Copies our engine to this place.
fn install(sandbox: &Sandbox, name: &str) {
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_pbrain-wuzi"), sandbox.path(name)).unwrap();
}

fn a_file_with_a_space_in_its_path_is_launched() {
    let sandbox = Sandbox::new();
    let engines = ["my engines/pbrain-o'clock.exe", "new build.exe"];
    engines.iter().for_each(|name| install(&sandbox, name));
    let mut command = sandbox.wuzi(&format!("{SHORT_MATCH} --games 1"));
    let summary = support::json(command.args(["--engine", engines[0], "--engine", engines[1]]));
    assert_eq!(support::score(&summary), [0, 0, 1]);
    assert_eq!([0, 1].map(|engine| &summary["engines"][engine]["name"]), ["o'clock", "new build"]);

    refusal(command.args(["--engine", "my engines/typo"]), "there is no program \"my\"");
}

#[cfg(unix)]
fn a_rebuilt_engine_is_noticed() {
    let sandbox = Sandbox::new();
    ["new", "old"].iter().for_each(|name| install(&sandbox, name));
    let play = |games: usize| {
        let line = format!("{SHORT_MATCH} --engine ./new --engine ./old --out out --games {games}");
        let (summary, remarks) = support::json_and_remarks(&mut sandbox.wuzi(&line));
        let builds =
            |engine: usize| summary["engines"][engine]["digests"].as_object().unwrap().len();
        ([builds(0), builds(1)], remarks.matches("has changed").count())
    };
    assert_eq!(play(1), ([1, 1], 0));
    install(&sandbox, "old");
    File::options().append(true).open(sandbox.path("new")).unwrap().write_all(b"more").unwrap();
    assert_eq!([play(1), play(2)], [([1, 1], 1), ([2, 1], 1)]);
}

#[cfg(unix)]
fn a_script_that_changes_during_a_run_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.write("brain.sh", format!("echo '#' >> brain.sh; exec {}\n", support::mock("")));
    let mut command = sandbox.mock_match(&[""], "--games 2 --draw-after 4 --engine 'sh brain.sh'");
    let (_, remarks) = support::json_and_remarks(&mut command);
    assert!(remarks.contains("warning: the program of brain has changed"), "{remarks}");
}
