//! `wuzi puzzles`.

use crate::support::{self, Sandbox, converse, refusal};

crate::tests![a_missed_win_becomes_a_puzzle_once_and_only_for_its_player];

fn a_missed_win_becomes_a_puzzle_once_and_only_for_its_player() {
    let sandbox = Sandbox::new();
    // Black has a four-three at h8, and no time for anything else.
    sandbox.write("a.sgf", "(;PB[Ann]PW[Bo]AB[eh][fh][gh][hi][hj]AW[dh][kd][ld][md];B[ao])");
    converse(&mut sandbox.wuzi("convert a.sgf b.sgf --transform half-turn"), "");
    let text = converse(&mut sandbox.wuzi("puzzles a.sgf b.sgf --out out.sgf --nodes 2000"), "");
    assert!(text.contains("Wrote 1 puzzle from 2 games"), "{text}");
    let sgf = sandbox.read("out.sgf");
    for part in ["EV[Ann - Bo, #1]", "Black to play and win", "XP[1:threats::1]\n;B[hh]\n;W[ih]"] {
        assert!(sgf.contains(part), "{part:?} is not in {sgf}");
    }
    let solved = support::json(&mut sandbox.wuzi("solve out.sgf --by fours --json"));
    assert_eq!(solved["outlook"], "Black wins in 3");

    let text = converse(&mut sandbox.wuzi("puzzles a.sgf --player Bo --out none.sgf"), "");
    assert!(text.contains("No puzzle was found") && !sandbox.path("none.sgf").exists(), "{text}");
    refusal(&mut sandbox.wuzi("puzzles a.sgf --out out.sgf"), "exists already");
    refusal(&mut sandbox.wuzi("puzzles a.sgf --out out.lib"), "must end in .sgf");
}
