//! The records that players keep, and `wuzi convert`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{self, Sandbox, converse, refusal};

crate::tests![
    each_record_gives_its_block_in_either_kind_of_rows,
    character_sets_and_old_names_lose_nothing,
    the_drawn_board_and_the_input_follow_the_rows,
    a_diagram_needs_no_order_or_balance,
    a_record_comes_from_standard_input_or_is_pasted,
    a_wrong_branch_lists_the_right_ones,
    renju_is_over_at_200_stones,
    converting_says_what_it_drops_and_overwrites_nothing,
    a_collection_becomes_one_file_or_many,
];

pub fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/records")).unwrap()
    {
        let entry = entry.unwrap();
        sandbox.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    sandbox
}

pub fn analyse(sandbox: &Sandbox, arguments: &str) -> Value {
    support::json(&mut sandbox.wuzi(&format!("analyse {arguments} --depth 1 --json")))
}

/// What a command that must succeed says on stderr.
pub fn notes(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{notes}");
    notes
}

fn each_record_gives_its_block_in_either_kind_of_rows() {
    let sandbox = with_samples();
    // The arguments, and the move from the top and from the bottom.
    let cases = [
        ("gm1.sgf --rule renju", "h12", "h4"),
        ("row-names.sgf", "h12", "h4"),
        ("setup.sgf", "f6", "f10"),
        ("line.lib --rule renju", "h10", "h6"),
        ("opening-rule.sgf", "h12", "h4"),
        ("fifth-moves.sgf --rule renju", "m12", "m4"),
        ("closing-pass.sgf --rule renju --moves 12", "h6", "h10"),
        ("one-game.rif --rule renju", "j10", "j6"),
        ("playok.txt --rule standard", "d12", "d4"),
        ("yixin.sav --rule renju", "h12", "h4"),
        ("moves.pos --rule renju", "i6", "i10"),
        ("gomotur.rec --size 20", "h12", "h9"),
        // A list's own names follow the rows, so the answer keeps its name.
        ("underscores.txt", "e5", "e5"),
        ("diagram-order.txt --rule renju", "o3", "o3"),
    ];
    for (arguments, top, bottom) in cases {
        let result = analyse(&sandbox, arguments);
        assert_eq!([&result["rows"], &result["best_move"]], ["bottom", bottom], "{arguments}");
        let result = analyse(&sandbox, &format!("{arguments} --rows top"));
        assert_eq!([&result["rows"], &result["best_move"]], ["top", top], "{arguments}");
    }
    assert_eq!(analyse(&sandbox, "setup.sgf")["mover"], "white");
    assert_eq!(analyse(&sandbox, "opening-rule.sgf")["rule"], "renju");
    let note = notes(&mut sandbox.wuzi("analyse diagram-order.txt --rule renju --depth 1"));
    assert!(note.contains("is forbidden to black, so the moves are taken as a diagram"), "{note}");
}

fn character_sets_and_old_names_lose_nothing() {
    let sandbox = with_samples();
    let cases = [
        ("shift-jis.sgf", json!(["renju", 15, "h8i9j10"])),
        ("latin-1.sgf", json!(["freestyle", 15, "h8i9j10"])),
        ("long-names.sgf", json!(["freestyle", 19, "j10k11"])),
        ("own-sgf-refused.sgf --moves 1", json!(["freestyle", 15, "a1"])),
    ];
    for (arguments, expected) in cases {
        let result = analyse(&sandbox, &format!("{arguments} --rows top"));
        assert_eq!(json!([result["rule"], result["width"], result["position"]]), expected);
    }
    for (file, comment) in
        [("shift-jis.sgf", "C[黒の表]"), ("latin-1.sgf --encoding latin1", r"C[[René\] wins]")]
    {
        let sgf = converse(&mut sandbox.wuzi(&format!("convert {file} - --to sgf")), "");
        assert!(sgf.contains(comment), "{sgf}");
    }
}

fn the_drawn_board_and_the_input_follow_the_rows() {
    let sandbox = Sandbox::new();
    let text = converse(
        &mut sandbox.wuzi("play a1a5b1c5c1e5d1g5 --size 7"),
        "a5\nhint\ne1\nsave won.psq\n",
    );
    for phrase in [" 1  X  X  X  X [X] .  .  1\n    a", "a5 is occupied", "Try e1.", "You win"] {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
    let mut from_the_top = sandbox.wuzi("analyse won.psq --depth 1 --json");
    assert_eq!(support::json(from_the_top.env("WUZI_ROWS", "top"))["best_move"], "e7");
    refusal(&mut sandbox.wuzi("analyse a1a1"), "move 2: a1 is occupied");
}

fn a_diagram_needs_no_order_or_balance() {
    let sandbox = Sandbox::new();
    let result = analyse(&sandbox, "--black 'd1 a1 c1 b1' --white h8");
    assert_eq!([&result["mover"], &result["best_move"]], ["white", "e1"]);
    assert_eq!(result["white"], json!(["h8"]));
    assert_eq!(analyse(&sandbox, "--black a1b1c1d1 --to-move black")["score"], "+M1");
    assert_eq!(analyse(&sandbox, "h8 --to-move black")["mover"], "black");
    refusal(&mut sandbox.wuzi("analyse --black h8 --white h8"), "h8 is named twice");
    refusal(&mut sandbox.wuzi("analyse --white a1b1c1d1e1"), "white has five already");
}

fn a_record_comes_from_standard_input_or_is_pasted() {
    let sandbox = Sandbox::new();
    let piped = converse(&mut sandbox.wuzi("analyse - --depth 1 --json"), "(;B[hh];W[ig])");
    assert_eq!(serde_json::from_str::<Value>(&piped).unwrap()["position"], "h8i9");
    let pasted = analyse(&sandbox, "'1. h8 i9 2. j10'");
    assert_eq!([&pasted["position"], &pasted["rows"]], ["h8i9j10", "bottom"]);
    refusal(&mut sandbox.wuzi("analyse 1.sgf"), "cannot read 1.sgf");
}

fn a_wrong_branch_lists_the_right_ones() {
    let sandbox = with_samples();
    assert_eq!(analyse(&sandbox, "gm1.sgf --branch 2")["position"], "h8h9h7i8a15");
    refusal(&mut sandbox.wuzi("analyse gm1.sgf --branch 3"), "branches 1 (h6), 2 (a15)");
}

fn renju_is_over_at_200_stones() {
    let text =
        converse(&mut with_samples().wuzi("play renju-200-stones.txt --rule renju"), "hint\n");
    assert!(text.contains("A draw") && text.contains("the game is over"), "{text}");
}

fn converting_says_what_it_drops_and_overwrites_nothing() {
    let sandbox = with_samples();
    let said = notes(&mut sandbox.wuzi("convert gm1.sgf out.txt"));
    assert_eq!(said, "note: dropped variations (1)\nnote: dropped comments (1)\n");
    refusal(&mut sandbox.wuzi("convert h8 out.txt"), "out.txt exists already");
    assert_eq!(sandbox.read("out.txt"), "h8h9h7i8h6h10h5j9g4\n");
    notes(&mut sandbox.wuzi("convert h8 out.txt --force"));
    assert_eq!(sandbox.read("out.txt"), "h8\n");

    assert_eq!(notes(&mut sandbox.wuzi("convert gm1.sgf out.lib")), "note: dropped rules (1)\n");
    let sgf = |file: &str| converse(&mut sandbox.wuzi(&format!("convert {file} - --to sgf")), "");
    assert_eq!(sgf("out.lib"), sgf("gm1.sgf --rule renju"));
    refusal(&mut sandbox.wuzi("convert setup.sgf out.pos"), "fit no order of alternating moves");
    refusal(&mut sandbox.wuzi("convert h8 out.doc"), "choose one with --to");
}

fn a_collection_becomes_one_file_or_many() {
    let sandbox = Sandbox::new();
    sandbox.write("games", "h8i9\nh8h9\n");
    sandbox.write("kept-2.sav", "mine");
    refusal(&mut sandbox.wuzi("convert games kept.sav"), "kept-2.sav exists already");
    assert!(!sandbox.path("kept-1.sav").exists());
    for (out, second) in
        [("a.sgf", "a.sgf --game 2"), ("a.lib", "a.lib --branch 2"), ("a.sav", "a-2.sav")]
    {
        notes(&mut sandbox.wuzi(&format!("convert games {out}")));
        assert_eq!(analyse(&sandbox, second)["position"], "h8h9");
    }
}
