//! What users keep from a release, and what their scripts read. The files in `released/` were
//! written by that release, and are never changed: a new format adds new ones.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{self, Sandbox};

crate::tests![
    a_match_of_version_1_opens_whole,
    #[cfg(target_os = "linux")]
    a_match_of_version_1_resumes,
    results_keep_the_fields_of_version_1
];

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released").join(name)
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Fields may be added, but none may go or change.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(field, old)| new.get(field).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        // Logarithms differ in their last digit between systems.
        _ if old.is_f64() => {
            new.as_f64().zip(old.as_f64()).is_some_and(|(new, old)| (new - old).abs() < 1e-9)
        }
        _ => new == old,
    }
}

fn assert_keeps(new: &Value, old: &Value) {
    assert!(keeps(new, old), "{new}\nlacks something of\n{old}");
}

fn a_match_of_version_1_opens_whole() {
    let (sandbox, folder) = (Sandbox::new(), released("match-1"));
    let summary = support::json(sandbox.wuzi("report --json --rows top --out copy").arg(&folder));
    assert_keeps(&summary, &read(released("report-1.json")));

    let records = (1..=4).map(|number| format!("records/{number:04}.json"));
    for file in records.chain(["match.json".into()]) {
        assert_keeps(&read(sandbox.path("copy").join(&file)), &read(folder.join(&file)));
    }
}

#[cfg(target_os = "linux")]
fn a_match_of_version_1_resumes() {
    let (sandbox, folder) = (Sandbox::new(), released("match-1"));
    let records = (1..=4).map(|number| format!("records/{number:04}.json"));
    fs::create_dir_all(sandbox.path("out/records")).unwrap();
    for file in records.clone().chain(["match.json".into()]) {
        fs::copy(folder.join(&file), sandbox.path("out").join(&file)).unwrap();
    }
    let mut manifest = read(folder.join("match.json"));
    sandbox.write("openings.txt", manifest["openings"][0].as_str().unwrap());
    sandbox.install("pbrain-wuzi");
    let mut command = sandbox.wuzi(
        "match --rule renju --games 5 --gauntlet --strict --openings openings.txt --out out --json \
         --allow-changed-engines \
         --turn-time 5s --game-time 60s --increment 100ms --nodes 300 --depth 9 --enforce-memory 1 \
         --info 2:strength=30 --excuse 2 --name network --name patterns --name clumsy",
    );
    for engine in manifest["engines"].as_array().unwrap() {
        let words = engine["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        command.arg("--engine").arg(shell_words::join(words));
    }
    let summary: Value =
        serde_json::from_str(&support::refusal(&mut command, "break Piskvork")).unwrap();
    assert_keeps(&summary, &json!({"games": 5, "finished": true}));
    assert_keeps(&summary["engines"][2], &read(released("report-1.json"))["engines"][2]);

    manifest["games"] = json!(5);
    assert_keeps(&read(sandbox.path("out/match.json")), &manifest);
    records.for_each(|file| {
        assert_eq!(read(sandbox.path("out").join(&file)), read(folder.join(file)))
    });
}

fn results_keep_the_fields_of_version_1() {
    let position = "a1a5b1c5c1e5d1g5";
    let run = |command: &str| {
        support::json(&mut Sandbox::new().wuzi(&format!("{command} {position} --json")))
    };
    let assert_counts = |result: &Value, fields: &[&str]| {
        assert!(fields.iter().all(|&field| result[field].is_u64()), "{result}");
    };

    let (analysis, comparison) =
        (run("analyse --depth 1"), run("analyse --depth 1 --algorithm minimax"));
    let shared = json!({
        "version": 1, "rule": "freestyle", "width": 15, "height": 15, "position": position,
        "mover": "black", "best_move": "e1", "score": "+M1", "depth": 1,
    });
    assert_keeps(&analysis, &shared);
    assert_keeps(&analysis["lines"], &json!([{"moves": ["e1"], "score": "+M1", "win_rate": 1.0}]));
    assert_counts(&analysis, &["nodes", "time_ms"]);
    assert_keeps(&comparison, &shared);
    assert_counts(&comparison, &["nodes", "minimax_nodes", "alphabeta_nodes"]);

    let solution = run("solve");
    let win = json!({
        "version": 1, "result": "win", "plies": 1, "line": ["e1"], "fours_ruled_out": false,
    });
    assert_keeps(&solution, &win);
    assert_counts(&solution, &["depth", "nodes"]);
}
