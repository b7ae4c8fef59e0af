//! The commands that train, from self-play to weights that an engine loads.

use std::collections::HashSet;
use std::fs;

use crate::support::{Sandbox, converse, json, refusal};

crate::tests! {
    self_play_resumes_and_both_trainers_make_weights_that_play,
    no_trainer_replaces_a_file_unasked,
    tuning_moves_the_parameters_and_keeps_its_games,
    tuning_goes_on_where_it_stopped,
    openings_are_different_balanced_and_repeat_with_their_seed,
    #[cfg(target_os = "linux")]
    a_search_that_fails_makes_the_command_fail,
}

const SELF_PLAY: &str = "selfplay --nodes 100 --threads 1 --out samples/a.lessons --games";

fn run(sandbox: &Sandbox, line: &str) -> String {
    converse(&mut sandbox.wuzi(line), "")
}

/// The number after each use of this word.
fn numbers_after(word: &str, text: &str) -> Vec<f64> {
    let number = |rest: &str| rest.split([' ', ',']).next().unwrap().parse().unwrap();
    text.split(word).skip(1).map(number).collect()
}

fn self_play_resumes_and_both_trainers_make_weights_that_play() {
    let sandbox = Sandbox::new();
    let added = [12, 40].map(|games| run(&sandbox, &format!("{SELF_PLAY} {games}"))).concat();
    assert_eq!(numbers_after("Added ", &added), [12.0, 28.0]);
    let samples: f64 = numbers_after("games with ", &added).iter().sum();

    let signature = |weights: &str| {
        let text = run(&sandbox, &format!("bench --nodes 200 {weights}"));
        text.lines().find(|line| line.starts_with("Signature")).unwrap().to_owned()
    };
    for (command, shipped) in [("train --fresh --threads 1", ""), ("fit", "--weights patterns")] {
        let text = run(&sandbox, &format!("{command} samples --epochs 3 --force --out new.bin"));
        assert!(text.starts_with(&format!("40 games with {samples} samples")), "{text}");
        let epochs = text.lines().filter(|line| line.starts_with("Epoch"));
        let losses: Vec<_> = epochs.map(|line| numbers_after("policy ", line)[0]).collect();
        assert!(losses.len() == 3 && losses[2] < losses[0], "{text}");
        assert_ne!(signature("--weights new.bin"), signature(shipped));
    }
}

fn no_trainer_replaces_a_file_unasked() {
    let sandbox = Sandbox::new();
    run(&sandbox, &format!("{SELF_PLAY} 2"));
    for (command, magic) in [("train", b"WUZINETW"), ("fit", b"WUZIPATT")] {
        sandbox.write("best.bin", "a week of work");
        let line = format!("{command} samples --epochs 1 --out best.bin");
        let said =
            refusal(&mut sandbox.wuzi(&line), "best.bin exists already: replace it with --force");
        assert_eq!([said, sandbox.read("best.bin")], ["", "a week of work"]);
        run(&sandbox, &format!("{line} --force"));
        assert!(fs::read(sandbox.path("best.bin")).unwrap().starts_with(magic));
    }
}

fn tuning_moves_the_parameters_and_keeps_its_games() {
    let sandbox = Sandbox::new();
    let tune = |pairs| {
        let line = format!("tune --games {pairs} --nodes 200 --threads 1 --out {pairs}.lessons");
        let text = run(&sandbox, &line);
        let values = text.strip_prefix(&format!("{pairs} pairs: aspiration_window=")).unwrap();
        values.to_owned()
    };
    assert_ne!(tune(1), tune(12));
    assert!(run(&sandbox, "fit 12.lessons --epochs 1 --out new.bin").starts_with("24 games"));
}

fn tuning_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let tune = |out, only| {
        sandbox.wuzi(&format!("tune --games 12 --nodes 200 --threads 1 --only {only} --out {out}"))
    };
    let whole = converse(&mut tune("whole.lessons", "razor,history"), "");
    assert!(whole.starts_with("12 pairs: razor_margin=") && whole.matches('=').count() == 5);

    // A shard of one pair leaves what a kill after the first would.
    converse(tune("parts.lessons", "razor,history").args(["--shard", "1/12"]), "");
    refusal(&mut tune("parts.lessons", "futility"), "its run tuned other parameters");
    for _ in 0..2 {
        assert_eq!(converse(&mut tune("parts.lessons", "razor,history"), ""), whole);
    }
    let files =
        ["whole", "parts"].map(|name| fs::read(sandbox.path(&format!("{name}.lessons"))).unwrap());
    assert_eq!(files[0], files[1]);
    refusal(&mut tune("other.lessons", "rasor"), "no parameter's name starts with rasor");
}

fn openings_are_different_balanced_and_repeat_with_their_seed() {
    let sandbox = Sandbox::new();
    let openings = |seed| run(&sandbox, &format!("openings --count 4 --nodes 3000 --seed {seed}"));
    let text = openings(1);
    assert_eq!(text.lines().collect::<HashSet<_>>().len(), 4);
    assert!(text == openings(1) && text != openings(2));
    for opening in text.lines() {
        let line = format!("analyse {opening} --rows top --nodes 3000 --json");
        let rate = json(&mut sandbox.wuzi(&line))["lines"][0]["win_rate"].as_f64().unwrap();
        assert!((0.3..0.7).contains(&rate), "{opening}: {rate}");
    }
}

/// So little address space leaves no room for a transposition table.
#[cfg(target_os = "linux")]
fn a_search_that_fails_makes_the_command_fail() {
    let sandbox = Sandbox::new();
    for line in [
        "review h8h9i9g7j8 --nodes 1000",
        "analyse h8h9 --nodes 1000",
        "analyse h8h9 --nodes 1000 --balance",
        "openings --count 1",
        "selfplay --games 1 --threads 1 --out a.lessons",
        "tune --games 1 --threads 1 --out b.lessons",
    ] {
        let mut shell = sandbox.command("sh");
        let script = format!(r#"ulimit -v 66000 && exec timeout -s KILL 30 "$0" {line}"#);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_wuzi")]).env("RUST_BACKTRACE", "1");
        let output = shell.output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), complaint.lines().count()),
            (Some(1), 1),
            "{line}: {complaint}"
        );
        assert!(complaint.starts_with("error: there is no memory left for the"), "{complaint}");
    }
}
