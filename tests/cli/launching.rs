//! Finding an engine's program, and noticing when it changes.

use std::fs;
#[cfg(unix)]
use std::{fs::File, io::Write};

use crate::support::{self, Sandbox, refusal};

crate::tests![
    a_file_with_a_space_in_its_path_is_launched,
    an_engine_runs_in_its_own_folder,
    #[cfg(unix)]
    a_zip_is_an_engine,
    #[cfg(unix)]
    a_rebuilt_engine_resumes_only_on_request,
    #[cfg(unix)]
    a_script_that_changes_during_a_run_is_noticed,
];

const SHORT_MATCH: &str = "match --json --openings openings.txt --draw-after 4 --nodes 10";

fn a_file_with_a_space_in_its_path_is_launched() {
    let sandbox = Sandbox::new();
    let engines = ["my engines/pbrain-o'clock.exe", "new build.exe"];
    engines.iter().for_each(|name| sandbox.install(name));
    let mut command = sandbox.wuzi(&format!("{SHORT_MATCH} --games 1"));
    let summary = support::json(command.args(["--engine", engines[0], "--engine", engines[1]]));
    assert_eq!(support::score(&summary), [0, 0, 1]);
    assert_eq!([0, 1].map(|engine| &summary["engines"][engine]["name"]), ["o'clock", "new build"]);

    refusal(command.args(["--engine", "my engines/typo"]), "there is no program \"my\"");
}

fn an_engine_runs_in_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.install("home/my brain.exe");
    let places = "--engine 'my brain.exe' --dir 1:home --dir 2:away";
    let mut command =
        sandbox.mock_match(&["log=log"], &format!("--games 1 --draw-after 4 --nodes 9 {places}"));
    refusal(&mut command, "away: there is no such folder");
    fs::create_dir(sandbox.path("away")).unwrap();
    assert_eq!(support::score(&support::json(&mut command)), [0, 0, 1]);
    assert_eq!(sandbox.log("away/log")[0], "START 15");
}

#[cfg(unix)]
fn a_zip_is_an_engine() {
    let sandbox = Sandbox::new();
    let brain = format!("#!/bin/sh\nexec {} $(cat book)\n", support::mock(""));
    let files = [
        ("x/pbrain-x", &*brain),
        ("x/pbrain-x_renju", "#!/bin/false"),
        ("x/book", support::WINNER),
    ];
    let mut zip = zip::ZipWriter::new(File::create(sandbox.path("My Entry.ZIP")).unwrap());
    for (name, content) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    fs::create_dir(sandbox.path("tmp")).unwrap();
    let mut command = sandbox.mock_match(&[""], "--games 2 --engine 'My Entry.ZIP'");
    let summary = support::json(command.env("TMPDIR", sandbox.path("tmp")));
    assert_eq!(summary["engines"][0]["name"], "My Entry");
    assert_eq!(
        (support::score(&summary), fs::read_dir(sandbox.path("tmp")).unwrap().count()),
        ([2, 0, 0], 0)
    );

    sandbox.write("My Entry.ZIP", "a download that failed");
    refusal(&mut command, "cannot unpack My Entry.ZIP");
}

#[cfg(unix)]
fn a_rebuilt_engine_resumes_only_on_request() {
    let sandbox = Sandbox::new();
    ["new", "old"].iter().for_each(|name| sandbox.install(name));
    let command = |flags: &str| {
        sandbox.wuzi(&format!("{SHORT_MATCH} --engine ./new --engine ./old --out out {flags}"))
    };
    let builds = |flags| {
        let summary = support::json(&mut command(flags));
        [0, 1].map(|engine| summary["engines"][engine]["digests"].as_object().unwrap().len())
    };
    assert_eq!(builds("--games 1"), [1, 1]);
    sandbox.install("old");
    File::options().append(true).open(sandbox.path("new")).unwrap().write_all(b"more").unwrap();
    let manifest = sandbox.read("out/match.json");
    refusal(&mut command("--games 2"), "the program of new has changed");
    assert_eq!(sandbox.read("out/match.json"), manifest);
    let runs = ["--games 1", "--games 2 --allow-changed-engines", "--games 3"];
    assert_eq!(runs.map(builds), [[1, 1], [2, 1], [2, 1]]);
}

#[cfg(unix)]
fn a_script_that_changes_during_a_run_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.write("brain.sh", format!("echo '#' >> brain.sh; exec {}\n", support::mock("")));
    let mut command = sandbox.mock_match(&[""], "--games 2 --draw-after 4 --engine 'sh brain.sh'");
    let (_, remarks) = support::json_and_remarks(&mut command);
    assert!(remarks.contains("warning: the program of brain has changed"), "{remarks}");
}
