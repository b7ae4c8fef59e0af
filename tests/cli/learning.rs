//! `wuzi learn`: the loop of self-play and training, in rounds of a few games.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Sandbox, converse, refusal, wait_until};

crate::tests! {
    a_run_that_is_killed_at_each_stage_ends_like_an_unbroken_one,
    shards_are_taken_in_once_as_they_grow_and_a_damaged_one_is_passed_over,
    a_run_starts_from_the_best_weights_of_its_folder_and_overwrites_nothing,
    a_run_remembers_its_window,
    annealing_makes_weights_that_play_and_leaves_the_run_as_it_was,
}

const SMALL: &str =
    "--games 6 --leagues renju15,caro15 --nodes 60,120 --threads 2 --epochs 2 --window 2";

fn run(sandbox: &Sandbox, line: &str) -> String {
    converse(&mut sandbox.wuzi(line), "")
}

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

fn progress(sandbox: &Sandbox, folder: &str) -> Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/progress.json"))).unwrap()
}

fn a_run_that_is_killed_at_each_stage_ends_like_an_unbroken_one() {
    let sandbox = Sandbox::new();
    let line =
        |folder| format!("learn {folder} {SMALL} --rounds 3 --snapshot-every 2 --rating-games 10");
    let text = run(&sandbox, &line("unbroken"));
    assert!(text.contains("Round 3: value ") && text.contains("Snapshot 2: "), "{text}");

    // These files appear as a round is played, as its weights are saved, and as a rating begins.
    for sign in ["rounds/000001.lessons", "checkpoint", "snapshots/000002.bin", "curve.svg"] {
        let mut child = sandbox.wuzi(&line("killed")).stdout(Stdio::null()).spawn().unwrap();
        wait_until(sign, || sandbox.path(&format!("killed/{sign}")).exists());
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(run(&sandbox, &line("killed")).starts_with("Going on with "));

    for name in ["weights.bin", "checkpoint", "snapshots/000002.bin", "curve.svg"] {
        let [unbroken, killed] =
            ["unbroken", "killed"].map(|folder| bytes(&sandbox, &format!("{folder}/{name}")));
        assert!(unbroken == killed, "{name} differs");
    }
    let [unbroken, killed] = ["unbroken", "killed"].map(|folder| progress(&sandbox, folder));
    assert_eq!(unbroken["snapshots"], killed["snapshots"]);
    assert_eq!(unbroken["rounds"], killed["rounds"]);
    assert_eq!(killed["snapshots"][0]["leagues"].as_object().unwrap().len(), 5);
    assert!(
        bytes(&sandbox, "killed/weights.bin") != bytes(&sandbox, "killed/snapshots/000002.bin")
    );
    assert_eq!(fs::read_dir(sandbox.path("killed/rounds")).unwrap().count(), 2, "the window");
}

fn shards_are_taken_in_once_as_they_grow_and_a_damaged_one_is_passed_over() {
    let sandbox = Sandbox::new();
    let play = |games: u32| {
        let line = format!("selfplay --nodes 60 --games {games} --out run/shards/b.lessons");
        run(&sandbox, &line).split(' ').nth(4).unwrap().parse::<u64>().unwrap()
    };
    let mut samples = play(4);
    sandbox.write("run/shards/a.lessons", "not samples");
    let output = sandbox.wuzi(&format!("learn run {SMALL} --rounds 2")).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && complaint.lines().count() == 1, "{complaint}");
    assert!(complaint.contains("a.lessons: it is not a file of Wuzi's samples"), "{complaint}");

    fs::copy(sandbox.path("run/shards/b.lessons"), sandbox.path("run/shards/a.lessons")).unwrap();
    samples += play(11);
    let shard = bytes(&sandbox, "run/shards/b.lessons");
    run(&sandbox, &format!("learn run {SMALL} --rounds 5"));
    let progress = progress(&sandbox, "run");
    let rounds = progress["rounds"].as_array().unwrap();
    let is_imported = |round: &Value| round["is_imported"].as_bool().unwrap();
    assert_eq!(Vec::from_iter(rounds.iter().map(is_imported)), [true, false, true, true, false]);
    let imported = rounds.iter().filter(|round| is_imported(round));
    assert_eq!(imported.map(|round| round["samples"].as_u64().unwrap()).sum::<u64>(), samples);
    assert!(bytes(&sandbox, "run/shards/b.lessons") == shard);
}

fn a_run_starts_from_the_best_weights_of_its_folder_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    run(&sandbox, "selfplay --nodes 60 --games 2 --out work/1/self.lessons");
    run(&sandbox, "train work/1 --fresh --out work/best.bin");
    run(&sandbox, "train work/1 --out other.bin");
    let learn = |rest: &str| sandbox.wuzi(&format!("learn work {SMALL} --rounds 1 {rest}"));

    sandbox.write("work/weights.bin", "a week of work");
    refusal(&mut learn(""), "a new run would overwrite its weights.bin");
    assert_eq!(sandbox.read("work/weights.bin"), "a week of work");
    fs::remove_file(sandbox.path("work/weights.bin")).unwrap();
    converse(&mut learn(""), "");
    assert!(bytes(&sandbox, "work/start.bin") == bytes(&sandbox, "work/best.bin"));
    refusal(&mut learn("--from other.bin"), "its run began from other weights");

    let learnt = bytes(&sandbox, "work/weights.bin");
    sandbox.write("work/checkpoint", "scratch");
    refusal(&mut learn(""), "delete it to go on from weights.bin");
    assert!(bytes(&sandbox, "work/weights.bin") == learnt);
    fs::remove_file(sandbox.path("work/checkpoint")).unwrap();
    let rounds = progress(&sandbox, "work")["rounds"].clone();
    assert!(converse(&mut learn(""), "").contains("Round 1: "));
    assert_eq!(progress(&sandbox, "work")["rounds"], rounds);
    refusal(&mut sandbox.wuzi("learn other.bin"), "it is a file, and a run needs a folder");
}

fn a_run_remembers_its_window() {
    let sandbox = Sandbox::new();
    run(&sandbox, "learn run --window 1 --rounds 0");
    run(&sandbox, "learn run --games 2 --nodes 60 --threads 1 --rounds 2");
    assert_eq!(fs::read_dir(sandbox.path("run/rounds")).unwrap().count(), 1);
}

fn annealing_makes_weights_that_play_and_leaves_the_run_as_it_was() {
    let sandbox = Sandbox::new();
    let anneal = format!("learn run {SMALL} --anneal");
    refusal(&mut sandbox.wuzi(&anneal), "there is no checkpoint to anneal yet");
    run(&sandbox, &format!("learn run {SMALL} --rounds 1"));
    refusal(&mut sandbox.wuzi("learn run --anneal"), "no game of the run has 2000 nodes a move");

    let state =
        || ["run/weights.bin", "run/checkpoint", "run/progress.json"].map(|it| bytes(&sandbox, it));
    let (before, annealed) = (state(), "run/snapshots/000001-annealed.bin");
    assert!(run(&sandbox, &anneal).contains("000001-annealed.bin"));
    assert!(state() == before);
    run(&sandbox, &format!("bench --nodes 100 --weights {annealed}"));

    // Only the games with enough nodes count, so a lower bar gives other weights.
    let from_deep_games = bytes(&sandbox, annealed);
    run(&sandbox, "learn run --nodes 60 --threads 2 --anneal");
    assert!(bytes(&sandbox, annealed) != from_deep_games);
}
