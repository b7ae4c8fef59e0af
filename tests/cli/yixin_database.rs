//! A copy of `wuzi` named `engine`, which serves Yixin-Board's database commands.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use serde_json::json;

use crate::book::{RAPFI, column, run, show, unpacked};
use crate::support::{Sandbox, converse};

crate::tests! {
    labels_comments_and_searches_go_into_the_book,
    a_database_is_read_and_saved,
    moves_are_deleted_by_their_results,
}

/// The engine's messages about these lines. A `/` with spaces round it parts them.
fn dialogue(sandbox: &Sandbox, lines: &str) -> Vec<String> {
    let program = sandbox.path(&format!("engine{EXE_SUFFIX}"));
    // A link, as a file that some thread is still writing cannot be run.
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_wuzi"), &program);
    #[cfg(not(unix))]
    let _ = fs::copy(env!("CARGO_BIN_EXE_wuzi"), &program);
    let input = format!("yxshowinfo / START 15 / INFO rule 2 / {lines} / ").replace(" / ", "\n");
    let output = converse(&mut sandbox.command(program.to_str().unwrap()), &input);
    output
        .lines()
        .skip(3)
        .map(|line| line.trim_start_matches("MESSAGE ").trim_end().into())
        .collect()
}

fn tag(text: &str) -> i32 {
    text.bytes().fold(0, |tag, byte| tag << 8 | i32::from(byte))
}

fn labels_comments_and_searches_go_into_the_book() {
    let sandbox = Sandbox::new();
    let comment = "\"a \\\"word\\\"\n\n  end\"";
    let edits = format!(
        "yxedittextdatabase {comment}7,7 / 6,8 / done / yxeditlabeldatabase 5,9 好 / 7,7 / 6,8 / done / \
         yxedittvddatabase 1 87 0 0 / 7,7 / 6,8 / 5,9 / done / \
         info database_readonly 1 / yxedittextdatabase \"\"7,7 / 6,8 / done"
    );
    assert_eq!(
        dialogue(&sandbox, &edits),
        ["DATABASE ONE 119 0 0 0 w*", "The database did nothing: the database is read-only"]
    );
    let said = dialogue(&sandbox, "yxquerydatabaseallt / 7,7 / 8,8 / done").join("\n");
    let expected = format!(
        "DATABASE REFRESH\nDATABASE 9 9 {} 0 0 0 0 好\nDATABASE DONE\nDATABASE TEXT {comment}",
        tag("w*")
    );
    assert_eq!(said, expected);
    let shown = show(&sandbox, "default.book h8i9 --rule renju");
    assert_eq!(
        (&shown["comment"], column(&shown, "label")),
        (&json!("a \"word\"\n\n  end"), json!(["好"]))
    );

    let search = "INFO max_depth 3 / board / 7,7,2 / 7,8,1 / 5,5,2 / done";
    dialogue(&sandbox, &format!("info usedatabase 0 / {search}"));
    assert_eq!(show(&sandbox, "default.book h8h7f10 --rule renju")["depth"], json!(null));
    dialogue(&sandbox, search);
    assert_eq!(show(&sandbox, "default.book h8h7f10 --rule renju")["depth"], 3);
}

fn a_database_is_read_and_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("my.db", RAPFI);
    let position = "7,7 / 6,7 / 6,8";
    let said = dialogue(
        &sandbox,
        &format!("yxsetdatabase / my.db / yxquerydatabaseall / {position} / done"),
    );
    assert!(said.contains(&format!("DATABASE 0 0 {} 29963 12 3 1", tag("l38"))), "{said:?}");
    assert!(fs::read(sandbox.path("my.db")).unwrap() == RAPFI, "to look changes nothing");

    // It is saved at the end too, and the old comment does not come back.
    let edit =
        format!("yxsetdatabase / my.db / yxedittextdatabase \"Slow\"{position} / 0,0 / done");
    assert_eq!(dialogue(&sandbox, &edit).last().unwrap(), "DATABASE SAVE DONE");
    let said = dialogue(
        &sandbox,
        &format!("yxsetdatabase / my.db / yxquerydatabasetext / {position} / 0,0 / done"),
    );
    assert_eq!(said.last().unwrap(), "DATABASE TEXT \"Slow\"");
    let saved = unpacked(&fs::read(sandbox.path("my.db")).unwrap());
    assert!(saved.windows(9).any(|bytes| bytes == b"l\x0b\x75\x33\x00Slow"));

    sandbox.write("bad.db", "no database");
    let said = dialogue(
        &sandbox,
        "yxsetdatabase / bad.db / yxsavedatabase / yxdbmerge / my.db / yxdbtotxtall / all.csv",
    );
    assert!(
        said[1] == "DATABASE LOAD DONE" && said[2].contains("default.book stays in use"),
        "{said:?}"
    );
    assert_eq!(sandbox.read("bad.db"), "no database");
    assert!(sandbox.read("all.csv").contains(",black,Black wins in 19,false,\"Slow\"\n"));
}

fn moves_are_deleted_by_their_results() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tree.sgf",
        "(;RU[renju];B[hh]LB[aa:L21](;W[aa];B[ig]C[gone])(;W[hg]LB[ig:W21];B[ig])(;W[ig]))",
    );
    run(&sandbox, "book add default.book tree.sgf");
    let moves = |moves: &str| {
        column(&show(&sandbox, &format!("default.book {moves} --rule renju")), "move")
    };
    dialogue(&sandbox, "yxdeletedatabaseall wl / 7,7 / done");
    assert_eq!(
        [moves("h8"), moves("h8h9"), moves("h8a15")],
        [json!(["h9", "i9"]), json!(["i9"]), json!([])]
    );
    dialogue(
        &sandbox,
        "yxdeletedatabaseall wlrecursive / 7,7 / done / yxdeletedatabaseone / 7,7 / 8,8 / done",
    );
    assert_eq!([moves("h8"), moves("h8h9")], [json!(["h9"]), json!([])]);
}
