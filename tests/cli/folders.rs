//! Matches on disk: resuming, shards, and the files for people and other programs.

use std::fs;
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{self, Sandbox, WINNER, refusal, score, wait_until};

crate::tests![
    a_match_is_saved_unless_that_is_turned_off,
    a_killed_match_resumes,
    #[cfg(unix)]
    an_interrupted_match_reports_and_resumes,
    #[cfg(target_os = "linux")]
    a_match_and_its_engines_outlive_an_ignored_hang_up,
    #[cfg(target_os = "linux")]
    searches_outlive_an_ignored_hang_up,
    #[cfg(unix)]
    a_hang_up_ends_a_measurement_and_all_its_processes,
    a_match_can_be_extended,
    a_match_keeps_the_built_in_openings_that_it_began_with,
    a_shuffled_match_keeps_its_order,
    a_folder_with_anything_else_in_the_way_is_refused,
    a_newer_format_is_refused,
    shards_merge_into_the_whole_match,
    shards_can_share_a_folder,
    the_first_shard_fixes_the_conditions,
    a_game_played_twice_does_not_merge,
    names_and_messages_stay_text,
    #[cfg(unix)]
    a_failed_write_damages_no_result,
    a_closed_pipe_ends_quietly,
    a_closed_pipe_hides_no_failure,
];

/// A match of six games, in which an engine hangs the first time that it gets to the fourth.
fn stalling_match(sandbox: &Sandbox) -> Command {
    let mocks = [WINNER, "log=log hang-in=4 hold=alive"];
    sandbox.mock_match(&mocks, "--games 6 --startup-time 60s --out out")
}

fn games_started(sandbox: &Sandbox) -> usize {
    fs::read_to_string(sandbox.path("log")).unwrap_or_default().matches("START").count()
}

fn stall(sandbox: &Sandbox) -> Child {
    let referee = stalling_match(sandbox).spawn().unwrap();
    let has_stalled = || games_started(sandbox) == 4 && sandbox.path("out/game-0003.psq").exists();
    wait_until("the fourth game has begun", has_stalled);
    referee
}

fn assert_resumes(sandbox: &Sandbox) {
    let saved = || [1, 2, 3].map(|number| sandbox.record("out", number));
    let before = saved();
    fs::remove_file(sandbox.path("out/game-0003.psq")).unwrap();
    assert_eq!(score(&support::json(&mut stalling_match(sandbox))), [6, 0, 0]);
    assert_eq!((saved(), games_started(sandbox)), (before, 7));
    assert!((1..=6).all(|number| sandbox.path(&format!("out/game-000{number}.psq")).exists()));
}

fn a_killed_match_resumes() {
    let sandbox = Sandbox::new();
    let mut referee = stall(&sandbox);
    refusal(&mut stalling_match(&sandbox), "is being played");
    refusal(stalling_match(&sandbox).args(["--shard", "2/2"]), "in other shards");
    referee.kill().unwrap();
    referee.wait().unwrap();
    if cfg!(any(target_os = "linux", windows)) {
        sandbox.wait_for_release("alive");
    }
    assert_resumes(&sandbox);
}

#[cfg(unix)]
fn an_interrupted_match_reports_and_resumes() {
    for signal in [Signal::INT, Signal::HUP] {
        let sandbox = Sandbox::new();
        let referee = stall(&sandbox);
        kill_process(Pid::from_child(&referee), signal).unwrap();
        let output = referee.wait_with_output().unwrap();
        let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((score(&summary), &summary["finished"]), ([3, 0, 0], &json!(false)));
        assert!(!output.status.success() && sandbox.path("out/report.html").exists());
        sandbox.wait_for_release("alive");
        assert_resumes(&sandbox);
    }
}

#[cfg(target_os = "linux")]
fn spawn_under_nohup(sandbox: &Sandbox, command: &Command) -> Child {
    sandbox.command("nohup").arg(command.get_program()).args(command.get_args()).spawn().unwrap()
}

#[cfg(target_os = "linux")]
fn a_match_and_its_engines_outlive_an_ignored_hang_up() {
    let sandbox = Sandbox::new();
    let command = sandbox.mock_match(&[&format!("{WINNER} log=log gate=open"), ""], "--games 2");
    let referee = spawn_under_nohup(&sandbox, &command);
    wait_until("the first game has begun", || games_started(&sandbox) == 1);
    let engine = sandbox.read("log").split(' ').next().unwrap().parse().unwrap();
    for id in [Pid::from_child(&referee), Pid::from_raw(engine).unwrap()] {
        kill_process(id, Signal::HUP).unwrap();
    }
    sandbox.write("open", "");
    let output = referee.wait_with_output().unwrap();
    assert_eq!(score(&serde_json::from_slice(&output.stdout).unwrap()), [2, 0, 0]);
}

#[cfg(target_os = "linux")]
fn searches_outlive_an_ignored_hang_up() {
    for line in ["analyse h8i9 --time 20s", "solve h8i9 --time 20s", "review h8i9j8g8 --time 20s"] {
        let sandbox = Sandbox::new();
        let mut search = spawn_under_nohup(&sandbox, &sandbox.wuzi(line));
        let is_in = |set: &str, signal: Signal| {
            let status = fs::read_to_string(format!("/proc/{}/status", search.id())).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
        };
        wait_until("it handles other signals, and ignores a hang-up", || {
            is_in("SigCgt:", Signal::TERM) && is_in("SigIgn:", Signal::HUP)
        });
        search.kill().unwrap();
        search.wait().unwrap();
    }
}

#[cfg(unix)]
fn a_hang_up_ends_a_measurement_and_all_its_processes() {
    let sandbox = Sandbox::new();
    let engine = support::mock("log=log hang-in=2 child=hold=alive");
    let measuring = sandbox.wuzi("measure wins --time 60s --engine").arg(engine).spawn().unwrap();
    wait_until("the second position has begun", || games_started(&sandbox) == 2);
    kill_process(Pid::from_child(&measuring), Signal::HUP).unwrap();
    let output = measuring.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("0 of 1 wins"), "{output:?}");
    assert!(!output.status.success());
    sandbox.wait_for_release("alive");
}

fn a_match_is_saved_unless_that_is_turned_off() {
    let sandbox = Sandbox::new();
    let command = |flags| sandbox.mock_match(&[WINNER, ""], &format!("--games 1 {flags}"));
    assert_eq!(support::json(&mut command("--no-save"))["folder"], json!(null));
    refusal(&mut command("--anchor nobody"), "the names are");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    for folder in ["match-1", "match-2"] {
        let (summary, remarks) = support::json_and_remarks(&mut command("--sgf"));
        assert!(summary["folder"] == folder && remarks.contains(folder), "{remarks}");
        assert!(sandbox.path(folder).join("game-0001.sgf").exists());
    }
}

fn a_shuffled_match_keeps_its_order() {
    let sandbox = Sandbox::new();
    let command = |flags| sandbox.mock_match(&[WINNER, ""], &format!("--out out {flags}"));
    let manifest = || serde_json::from_str::<Value>(&sandbox.read("out/match.json")).unwrap();
    sandbox.write_openings(10);
    support::json(&mut command("--games 1 --seed 1"));
    let mut earlier = manifest();
    assert_ne!(earlier["openings"], sandbox.read("openings.txt").lines().collect::<Value>());
    refusal(&mut command("--seed 2"), "differs in its openings");

    // As the first release left it: in another order, with no seed and no delays.
    earlier["openings"].as_array_mut().unwrap().reverse();
    earlier.as_object_mut().unwrap().remove("seed");
    earlier["engines"][0].as_object_mut().unwrap().remove("delay");
    sandbox.write("out/match.json", earlier.to_string());
    assert_eq!(support::json(&mut command("--games 2 --seed 1"))["games"], 2);
    assert_eq!(manifest()["openings"], earlier["openings"]);
}

fn a_match_can_be_extended() {
    let sandbox = Sandbox::new();
    sandbox.play(&[WINNER, "log=log"], "--games 3 --out out");
    let summary = sandbox.play(&[WINNER, "log=log"], "--games 4 --out out --sgf");
    assert_eq!((score(&summary), games_started(&sandbox)), ([4, 0, 0], 4));
    assert!(sandbox.read("out/game-0001.sgf").contains("RE[B+]"));
    refusal(&mut sandbox.mock_match(&[WINNER, "log=log"], "--games 2 --out out"), "holds game 4");
}

fn a_match_keeps_the_built_in_openings_that_it_began_with() {
    let sandbox = Sandbox::new();
    let quick_match = |arguments: &str| {
        let mut command = sandbox.wuzi(&format!("match --nodes 50 {arguments}"));
        command.args(["--engine", "./pbrain-wuzi"].repeat(2));
        command
    };
    sandbox.install("pbrain-wuzi");
    // A folder does not say where its openings came from, so this stands for an earlier release's.
    sandbox.write("earlier.txt", "a1b2\no15n14");
    // The draw comes too early for today's openings, which must not matter.
    let earlier = |flags: &str| quick_match(&format!("--draw-after 3 --out earlier {flags}"));
    support::json(&mut earlier("--json --games 1 --openings earlier.txt"));
    let summary = support::json(&mut earlier("--json --games 4"));
    let openings = summary["openings"].as_array().unwrap().iter().map(|it| &it["opening"]);
    assert_eq!(Vec::from_iter(openings), ["a15b14", "o1n2"]);
    refusal(&mut earlier("--no-openings"), "differs in its openings");

    for (folder, flag) in [("shuffled", "--seed 1"), ("empty", "--no-openings")] {
        let terms = format!("--draw-after 20 --out {folder}");
        support::json(&mut quick_match(&format!("{terms} --json --games 1 {flag}")));
        refusal(&mut quick_match(&terms), "differs in its openings");
    }
}

fn a_folder_with_anything_else_in_the_way_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.play(&[WINNER, ""], "--games 1 --out .");
    refusal(&mut sandbox.mock_match(&[WINNER, ""], "--rule renju --out ."), "differs in its rule");
    refusal(
        &mut sandbox.mock_match(&[WINNER, ""], "--nodes 5 --out ."),
        "differs in its engines or limits",
    );

    fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox.write("mine/report.html", "precious");
    refusal(&mut sandbox.mock_match(&[WINNER, ""], "--out mine"), "report.html is in the way");
    assert_eq!(sandbox.read("mine/report.html"), "precious");
}

fn a_newer_format_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("match.json", r#"{"version": 2}"#);
    refusal(&mut sandbox.wuzi("report ."), "match.json: it has format 2");
}

/// A match whose results depend on the opening and the colour.
fn play_share(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.write("openings.txt", "h8\na15h8\nh8i9j10\n");
    sandbox.play(&[WINNER, ""], &format!("--games 9 {arguments}"))
}

fn shards_merge_into_the_whole_match() {
    let sandbox = Sandbox::new();
    let whole = play_share(&sandbox, "--out whole");
    let shares = [1, 2, 3].map(|n| play_share(&sandbox, &format!("--shard {n}/3 --out s{n}")));
    assert_eq!(shares.map(|share| share["games"].clone()), [4, 3, 2]);

    let partial = support::json(&mut sandbox.wuzi("report s1 s2 s1 --json --out all"));
    assert_eq!(json!([partial["games"], partial["finished"]]), json!([7, false]));
    let merged = support::json(&mut sandbox.wuzi("report s3 s1 --json --out all"));
    assert_eq!((&merged["pairings"], score(&merged)), (&whole["pairings"], [6, 3, 0]));
    for number in 1..=9 {
        let outcome = |folder| sandbox.record(folder, number)["outcome"].take();
        assert_eq!(outcome("all"), outcome("whole"));
    }
}

fn shards_can_share_a_folder() {
    let sandbox = Sandbox::new();
    let start = |n| {
        sandbox.mock_match(&[WINNER, ""], &format!("--games 8 --shard {n}/4 --out out")).spawn()
    };
    for shard in [1, 2, 3, 4].map(start) {
        assert!(shard.unwrap().wait_with_output().unwrap().status.success());
    }
    assert_eq!(score(&support::json(&mut sandbox.wuzi("report out --json"))), [8, 0, 0]);
}

fn the_first_shard_fixes_the_conditions() {
    for _ in 0..3 {
        let sandbox = Sandbox::new();
        let nodes = |shard: u64| 100 + shard % 2;
        let start = |n| {
            let arguments = format!("--games 16 --draw-after 3 --shard {n}/8 --nodes {}", nodes(n));
            (n, sandbox.mock_match(&["", ""], &format!("{arguments} --out out")).spawn().unwrap())
        };
        let shards = [1, 2, 3, 4, 5, 6, 7, 8].map(start);
        let ends = shards.map(|(n, shard)| (n, shard.wait_with_output().unwrap()));
        let manifest: Value = serde_json::from_str(&sandbox.read("out/match.json")).unwrap();
        for (n, end) in ends {
            assert_eq!(
                end.status.success(),
                manifest["engines"][0]["nodes"] == nodes(n),
                "{end:?}"
            );
        }
    }
}

pub fn gnu_parallel_spreads_a_match() {
    let sandbox = Sandbox::new();
    let shard = sandbox.mock_match(&[WINNER, ""], "--games 8 --shard {}/3 --out shard-{}");
    let mut parallel = sandbox.command("parallel");
    parallel.arg("-q").arg(shard.get_program()).args(shard.get_args()).args([":::", "1", "2", "3"]);
    assert_eq!(support::converse(&mut parallel, "").lines().count(), 3);
    let merged = support::json(&mut sandbox.wuzi("report shard-1 shard-2 shard-3 --json"));
    assert_eq!(score(&merged), [8, 0, 0]);
}

pub fn has_gnu_parallel() -> bool {
    let version = Command::new("parallel").arg("--version").output();
    version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel"))
}

fn a_game_played_twice_does_not_merge() {
    let sandbox = Sandbox::new();
    sandbox.play(&[WINNER, ""], "--games 1 --out a");
    sandbox.play(&[WINNER, ""], "--games 1 --out b");
    sandbox.play(&[WINNER, ""], "--games 1 --out c --size 16");
    refusal(&mut sandbox.wuzi("report a b"), "game 1 was played in both a and b");
    refusal(&mut sandbox.wuzi("report a c"), "a and c differ in their size");
}

fn names_and_messages_stay_text() {
    let sandbox = Sandbox::new();
    let talker = format!("{WINNER} 'say=MESSAGE </script><b>];W[aa'");
    sandbox.play(&[&talker, ""], "--games 1 --name '<!--<script>]' --out out --sgf");

    let data = sandbox.page_data("out", "data");
    assert_eq!(data["summary"]["engines"][0]["name"], "<!--<script>]");
    assert_eq!(data["limits"][1], "1m a move");
    assert_eq!(sandbox.page_data("out", "details")[0][0][2][2], "</script><b>];W[aa");
    let sgf = sandbox.read("out/game-0001.sgf");
    assert!(
        sgf.contains(r"PB[<!--<script>\]]") && sgf.contains(r"C[</script><b>\];W[aa]"),
        "{sgf}"
    );
}

/// A limit on file size stands in for a full disk: `match.json` fits under it, and no game does.
#[cfg(unix)]
fn a_failed_write_damages_no_result() {
    let sandbox = Sandbox::new();
    let mocks = [&format!("'say=MESSAGE {}'", "x".repeat(150)), ""];
    sandbox.play(&mocks, "--games 2 --out out");
    let files = || fs::read_dir(sandbox.path("out/records")).unwrap().count();
    let before = (sandbox.read("out/report.html"), files());

    let longer = sandbox.mock_match(&mocks, "--games 4 --out out");
    let mut limited = sandbox.command("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh"]);
    let result_so_far = refusal(
        limited.arg(longer.get_program()).args(longer.get_args()),
        "cannot write out/records/0003",
    );
    assert_eq!(serde_json::from_str::<Value>(&result_so_far).unwrap()["games"], 2);
    assert_eq!((sandbox.read("out/report.html"), files()), before);
    assert_eq!(sandbox.play(&mocks, "--games 4 --out out")["games"], 4);
}

fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.mock_match(&[WINNER, ""], "--games 1 --out out");
    let output = command.stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert!(sandbox.path("out/report.html").exists());
}

fn a_closed_pipe_hides_no_failure() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.mock_match(&[WINNER, "say=hello"], "--games 1 --strict");
    refusal(command.stdout(std::io::pipe().unwrap().1), "would break Piskvork");
}
