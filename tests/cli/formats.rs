//! The files that players bring, and what other programs make of ours.

use std::fs;

use serde_json::json;

use crate::records::{analyse, notes, with_samples};
use crate::support::{Sandbox, converse, refusal};

crate::tests![
    each_file_gives_the_only_block,
    a_link_or_a_code_may_be_the_argument,
    names_and_results_belong_to_the_right_colours,
    an_extract_of_a_library_opens,
    one_bad_game_fails_alone_and_is_kept,
    each_game_has_its_own_character_set,
    text_in_an_unknown_character_set_is_never_written,
    the_output_has_its_own_character_set,
    a_branch_follows_the_moves_in_any_orientation,
    a_position_reads_back_from_the_json,
    our_own_board_reads_back,
    piskvork_sees_two_people_and_we_see_the_result,
    sgf_names_the_rule_and_keeps_the_opening_rule_apart,
    #[cfg(unix)]
    force_writes_through_a_link_and_keeps_the_mode,
];

fn convert(sandbox: &Sandbox, arguments: &str, format: &str) -> String {
    converse(&mut sandbox.wuzi(&format!("convert {arguments} - --to {format}")), "")
}

fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in {text}"));
}

fn each_file_gives_the_only_block() {
    let sandbox = with_samples();
    let cases = [
        ("diagram.txt --rule renju", "white", "k2"),
        ("box-diagrams.txt --rule renju", "white", "c7"),
        ("box-diagrams.txt --rule renju --game 2", "black", "i14"),
        ("text-board.txt --rule renju", "white", "k6"),
        ("gomocalc-link.txt --rule renju", "white", "f6"),
        ("portal-link.txt", "black", "f11"),
        ("hex-code.txt --rule renju", "white", "d9"),
        ("renjuoffline.xml", "white", "e13"),
        ("contest.txt", "white", "d6"),
        ("katagomo.sgf", "white", "f12"),
        ("gm11.sgf --rule renju", "white", "k6"),
        ("xy-lines.txt --rule renju", "white", "e2"),
    ];
    for (arguments, mover, block) in cases {
        let result = analyse(&sandbox, arguments);
        let found = [&result["rule"], &result["mover"], &result["best_move"]];
        assert_eq!(found, ["renju", mover, block], "{arguments}");
    }
    assert_eq!(analyse(&sandbox, "text-board.txt")["position"], "h8h10g6h5h6k11i6f6j6");
    assert_eq!(analyse(&sandbox, "super-sakata.rif --game 2")["rule"], "renju");
    let said = notes(&mut sandbox.wuzi("analyse super-sakata.rif --depth 1"));
    assert_eq!(said, "note: this is game 1 of 2: see --game\n");
}

fn a_link_or_a_code_may_be_the_argument() {
    let sandbox = with_samples();
    for (file, block) in
        [("gomocalc-link.txt", "f6"), ("portal-link.txt", "f11"), ("hex-code.txt", "d9")]
    {
        let argument = format!("'{}'", sandbox.read(file).trim());
        assert_eq!(analyse(&sandbox, &argument)["best_move"], block);
    }
    let link = "'http://127.0.0.1:5515/#rule=renju&moves=h8h9h6&at=2'";
    let result = analyse(&sandbox, link);
    assert_eq!([&result["rule"], &result["position"]], ["renju", "h8h9"]);
    assert_eq!(convert(&sandbox, link, "txt"), "h8h9h6\n");
    assert_has(&convert(&sandbox, link, "sgf"), &[";B[hh]\n;W[hg]\n;B[hj]"]);
}

fn names_and_results_belong_to_the_right_colours() {
    let sandbox = with_samples();
    let cases = [
        ("piskvork-names.psq", "PB[pbrain-alder]PW[pbrain-birch]"),
        ("playok-swap.txt", "PB[chooser]PW[opener]DT[2026-06-22]RE[B+]"),
        ("renjuoffline.xml", "PB[heron]PW[stoat]RE[B+R]"),
        ("contest.txt", "PB[甲队]PW[乙队]EV[2022 校赛]DT[2022.05.01 09:00 某市]RE[B+]"),
        ("marks.sgf", "N[Direct]TR[ii]SQ[gg]CR[ig]MA[gi]BM[1]"),
    ];
    cases.iter().for_each(|(file, part)| assert_has(&convert(&sandbox, file, "sgf"), &[part]));
    sandbox.write("second.psq", sandbox.read("piskvork-names.psq").replace("7:7, 0", "7:7, 1"));
    assert_has(&convert(&sandbox, "second.psq", "sgf"), &["PB[pbrain-birch]PW[pbrain-alder]"]);
}

fn an_extract_of_a_library_opens() {
    let sandbox = with_samples();
    assert_eq!(convert(&sandbox, "extract-branch.lib", "txt"), "h8h9i9g7\n");
    let result = analyse(&sandbox, "extract-at-leaf.lib");
    assert_eq!([&result["position"], &result["rule"]], ["h8h9i9", "renju"]);
    assert_eq!(analyse(&sandbox, "extract-at-leaf.lib --rule standard")["rule"], "standard");
}

fn one_bad_game_fails_alone_and_is_kept() {
    let sandbox = with_samples();
    let position = |game| analyse(&sandbox, &format!("one-bad-game.sgf --game {game}"));
    assert_eq!([&position(1)["position"], &position(3)["position"]], ["h8i7", "h8i6"]);
    refusal(&mut sandbox.wuzi("analyse one-bad-game.sgf --game 2"), "line 2: \"zz\" is no point");
    assert_has(&convert(&sandbox, "one-bad-game.sgf", "sgf"), &["\n(;GM[4]SZ[15];B[hh];W[zz])\n"]);
    assert_eq!(convert(&sandbox, "one-bad-game.sgf", "txt"), "h8i7\nh8i6\n");
}

fn each_game_has_its_own_character_set() {
    let sandbox = with_samples();
    assert_has(&convert(&sandbox, "utf8-undeclared.sgf", "sgf"), &["PB[五子]", "C[五子棋]"]);
    assert_eq!(convert(&sandbox, "two-charsets.sgf", "sgf").matches("PB[五]").count(), 2);
}

fn text_in_an_unknown_character_set_is_never_written() {
    let sandbox = with_samples();
    let commands = [
        "convert gbk-comment.lib out.sgf",
        "convert gbk-comment.lib out.lib",
        "review gbk-comment.lib --time 1h --out out.sgf",
        "review gbk-comment.lib --time 1h --out gbk-comment.lib --force",
    ];
    for command in commands {
        assert_eq!(
            refusal(
                &mut sandbox.wuzi(command),
                "not valid UTF-8, so name its character set with --encoding"
            ),
            ""
        );
    }
    assert!(!sandbox.path("out.sgf").exists() && !sandbox.path("out.lib").exists());
    assert_eq!(analyse(&sandbox, "gbk-comment.lib")["position"], "h8h9");
    assert_eq!(convert(&sandbox, "gbk-comment.lib", "txt"), "h8h9\n");
}

fn the_output_has_its_own_character_set() {
    let sandbox = with_samples();
    let bytes = |name| fs::read(sandbox.path(name)).unwrap();
    notes(&mut sandbox.wuzi("convert gbk-comment.lib out.sgf --encoding gbk"));
    assert_has(&sandbox.read("out.sgf"), &["CA[UTF-8]", "C[黑必胜]"]);
    notes(&mut sandbox.wuzi("convert out.sgf back.lib --out-encoding gbk"));
    notes(&mut sandbox.wuzi("convert gbk-comment.lib copy.lib --encoding gbk"));
    assert_eq!([bytes("back.lib"), bytes("copy.lib")], [(); 2].map(|()| bytes("gbk-comment.lib")));

    notes(&mut sandbox.wuzi("convert cyrillic.sgf ru.lib --out-encoding windows-1251"));
    assert!(bytes("ru.lib").ends_with(b"\x78\x08\xc2\xfb\xe8\xe3\xf0\xfb\xf8\0\x68\x40"));
    notes(&mut sandbox.wuzi("convert cyrillic.sgf ru.sgf --out-encoding windows-1251"));
    assert_has(&convert(&sandbox, "ru.sgf", "sgf"), &["C[Выигрыш]"]);
    refusal(&mut sandbox.wuzi("convert out.sgf no.lib --out-encoding windows-1251"), "has no 黑");
}

fn a_branch_follows_the_moves_in_any_orientation() {
    let sandbox = with_samples();
    for branch in ["h8h9g9", "h8,h9,g9"] {
        let arguments = format!("mirrored-branch.lib --branch {branch}");
        assert_eq!(convert(&sandbox, &arguments, "txt"), "h8h9g9i9f10i7\n");
        assert_eq!(analyse(&sandbox, &arguments)["position"], "h8h9g9");
        assert_eq!(analyse(&sandbox, &format!("{arguments} --moves 4"))["position"], "h8h9g9i9");
    }
    assert_eq!(
        convert(&sandbox, "mirrored-branch.lib --branch h8i8i9h9", "txt"),
        "h8i8i9h9g7j10\n"
    );
    let missing = |branch| sandbox.wuzi(&format!("analyse mirrored-branch.lib --branch {branch}"));
    refusal(&mut missing("h8h9i9j10"), "move 4 is not j10, but one of g9, i8");
    refusal(&mut missing("h8h9i9g9j10g7a1"), "it ends after 6 moves");
}

fn a_position_reads_back_from_the_json() {
    let sandbox = with_samples();
    let sources = [
        "unbalanced.sgf --moves 0",
        "'h8 pass i9 -- j10'",
        "h8 --to-move black",
        "--black f8g8h9h10h8 --white a1 --to-move black --rule renju",
        "--black a1b1c1d1e1f1 --rule standard --rows top",
        "stone-removed.sgf",
    ];
    for source in sources {
        let first = analyse(&sandbox, source);
        let options = format!("--rule {} --rows {}", first["rule"], first["rows"]);
        let again = analyse(&sandbox, &format!("{} {options}", first["position"]));
        for field in ["black", "white", "mover", "position"] {
            assert_eq!(first[field], again[field], "{source}");
        }
    }
}

fn our_own_board_reads_back() {
    let sandbox = Sandbox::new();
    for moves in ["h8i9", "f8a1g8a3h9a5h10a7 --rule renju", "c3 --size 7 --rows top"] {
        sandbox
            .write("board", converse(&mut sandbox.wuzi(&format!("analyse {moves} --depth 1")), ""));
        let facts = |source: &str| {
            let mut result = analyse(&sandbox, source);
            ["black", "white"]
                .iter()
                .for_each(|it| result[it].as_array_mut().unwrap().sort_by_key(|it| it.to_string()));
            json!([
                result["rule"],
                result["width"],
                result["mover"],
                result["black"],
                result["white"]
            ])
        };
        assert_eq!(
            facts(if moves.ends_with("top") { "board --rows top" } else { "board" }),
            facts(moves)
        );
    }
}

fn piskvork_sees_two_people_and_we_see_the_result() {
    let sandbox = with_samples();
    // Piskvork takes a level of 0 and a name that starts with `homo-` for a person.
    let psq = convert(&sandbox, "people.sgf", "psq");
    assert!(
        psq.starts_with("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\nhomo-1 Ann\nhomo-2 Bob\n"),
        "{psq}"
    );
    sandbox.write("drawn.sgf", "(;PB[#1, 2]RE[0];B[hh])");
    for (file, kept) in [("resigned", "RU[renju]PB[a]PW[b]RE[W+R]"), ("drawn", "PB[#1, 2]RE[0]")] {
        notes(&mut sandbox.wuzi(&format!("convert {file}.sgf {file}.psq")));
        assert_has(&convert(&sandbox, &format!("{file}.psq"), "sgf"), &[kept]);
    }
}

fn sgf_names_the_rule_and_keeps_the_opening_rule_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "(;RU[Soosyrv-8];B[hh];W[])");
    assert_has(&convert(&sandbox, "game", "sgf"), &["RU[renju]XR[Soosyrv-8]", ";W[tt]"]);
}

#[cfg(unix)]
fn force_writes_through_a_link_and_keeps_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    sandbox.write("real.txt", "old");
    fs::set_permissions(sandbox.path("real.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("real.txt", sandbox.path("link.txt")).unwrap();
    notes(&mut sandbox.wuzi("convert h8 link.txt --force"));
    assert!(sandbox.path("link.txt").is_symlink() && sandbox.read("real.txt") == "h8\n");
    assert_eq!(fs::metadata(sandbox.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o600);
}
