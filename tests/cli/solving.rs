//! `wuzi solve`, and the proofs of `wuzi analyse`.

use serde_json::{Value, json};

use crate::support::{self, Sandbox, converse, refusal};

crate::tests![
    each_kind_of_win_has_its_answer,
    a_full_search_proves_a_draw,
    only_draw_after_ends_renju_early,
    a_line_is_as_long_as_its_proof,
    a_tree_holds_every_defence_and_replaces_nothing_unasked,
    a_collection_is_solved_entry_by_entry,
    analysis_shortens_its_proof,
    analysis_shows_one_of_each_set_of_mirror_images,
];

/// Black wins with two threes at j8.
const TWO_THREES: &str = "h8a1i8a15j9o1j10o15";

fn run(sandbox: &Sandbox, line: &str) -> Value {
    support::json(&mut sandbox.wuzi(&format!("{line} --json")))
}

fn each_kind_of_win_has_its_answer() {
    let solve = |options| run(&Sandbox::new(), &format!("solve {options} --nodes 3000000"));
    let fours = solve(format!("{TWO_THREES} --by fours"));
    assert_eq!(json!([fours["result"], fours["fours_ruled_out"]]), json!(["none", true]));
    let threats = solve(format!("{TWO_THREES} --by VCT --shortest"));
    assert_eq!(json!([threats["plies"], threats["shortest"]]), json!([5, true]));
    let all = solve("g8a1h8a3i8a5 --by fours --all".into());
    assert_eq!(json!([all["winning_moves"], all["undecided_moves"]]), json!([["f8", "j8"], []]));
    let trap = solve("f8e5g8f6h9i9h10a1c3 --rule renju --shortest".into());
    assert_eq!(json!([trap["line"], trap["ends_in_foul"]]), json!([["g7", "h8"], true]));
    let analysed = run(&Sandbox::new(), "analyse f8e5g8f6h9i9h10a1c3 --rule renju --nodes 9000");
    assert_eq!([&trap["outlook"], &analysed["outlook"]], ["White wins in 2"; 2]);
}

fn a_full_search_proves_a_draw() {
    let result = run(&Sandbox::new(), "solve h8i9 --draw-after 6 --nodes 3000000");
    assert_eq!(json!([result["result"], result["line"]]), json!(["draw", null]));
    refusal(&mut Sandbox::new().wuzi("solve h8i9 --draw-after 2"), "drawn at 2 stones");
    refusal(&mut Sandbox::new().wuzi("solve h8i9 --draw-after 1"), "drawn already");
}

fn only_draw_after_ends_renju_early() {
    let sandbox = Sandbox::new();
    sandbox.write("late", include_str!("solving/vcf-past-200.txt"));
    assert_eq!(run(&sandbox, "solve late --rule renju --by fours")["result"], "win");
    let early = run(&sandbox, "solve late --rule renju --by fours --draw-after 200");
    assert_eq!(early["result"], "none");
}

fn a_line_is_as_long_as_its_proof() {
    let moves = include_str!("solving/line-longer-than-proof.txt").trim();
    let result = run(&Sandbox::new(), &format!("solve {moves} --size 8 --nodes 12000"));
    let line: Vec<_> = result["line"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert_eq!(result["plies"], line.len());
    let played_out = format!("solve {moves}{} --size 8", line.concat());
    refusal(&mut Sandbox::new().wuzi(&played_out), "makes five");
}

fn a_tree_holds_every_defence_and_replaces_nothing_unasked() {
    let (sandbox, solve) = (Sandbox::new(), "solve g8a1h8a3i8 --to-move black --tree");
    run(&sandbox, &format!("{solve} proof.sgf"));
    refusal(&mut sandbox.wuzi(&format!("{solve} proof.sgf")), "proof.sgf exists already");
    refusal(&mut sandbox.wuzi(&format!("{solve} proof.psq")), "must end in .sgf or .lib");
    for file in ["proof.sgf", "proof.lib"] {
        run(&sandbox, &format!("solve {TWO_THREES}j8 --tree {file} --force"));
        // Either end of one three, and one move for all the rest.
        for branch in 1..=3 {
            let ending = run(
                &sandbox,
                &format!("solve {file} --branch {branch} --by fours --rule freestyle"),
            );
            assert_eq!(json!([ending["result"], ending["plies"]]), json!(["win", 1]));
        }
    }
}

fn a_collection_is_solved_entry_by_entry() {
    let sandbox = Sandbox::new();
    sandbox.write("three.sgf", "(;AB[aa][ba][ca][da]PL[B])(;B[hh])(;RU[Pente];B[hh])");
    let result = run(&sandbox, "solve three.sgf --by fours");
    let results = [0, 1, 2].map(|entry| &result["entries"][entry]["result"]);
    assert_eq!(json!(results), json!(["win", "none", "error"]));
    assert_eq!(
        json!([result["entries"][0]["line"], result["summary"]["win"]]),
        json!([["e15"], 1])
    );
    assert_eq!(
        [&result["entries"][0]["rule"], &result["entries"][0]["outlook"]],
        ["freestyle", "Black wins in 1"]
    );
    let text = converse(&mut sandbox.wuzi("solve three.sgf --by fours"), "");
    assert!(text.ends_with("3 entries: win 1, none 1, error 1\n"), "{text}");
}

fn analysis_shortens_its_proof() {
    let moves = include_str!("solving/long-proof.txt").trim();
    let result = run(&Sandbox::new(), &format!("analyse {moves} --rule renju --nodes 9000000"));
    let plies: usize =
        result["score"].as_str().unwrap().strip_prefix("-M").unwrap().parse().unwrap();
    assert!(plies <= 14 && result["best_move"] == "c12", "{result}");
}

fn analysis_shows_one_of_each_set_of_mirror_images() {
    let count = |options| {
        let result = run(&Sandbox::new(), &format!("analyse c3 --size 5 --depth 1 {options}"));
        result["lines"].as_array().unwrap().len()
    };
    assert_eq!([count("--lines 30"), count("--lines 30 --mirrors")], [5, 24]);
}
