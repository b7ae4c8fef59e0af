use super::{parse, write};
use crate::record::Record;
use crate::record::moves::{parse_pos, to_pos};
use crate::{Colour, Rows, Rule, Size};

fn records(bytes: impl AsRef<[u8]>) -> Result<Vec<Record>, String> {
    parse(bytes.as_ref(), None, Size::HOME, Default::default())
        .map_err(|error| format!("{error:#}"))
}

/// The stones and the mover at the end of each main line.
fn positions(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: &Record| {
        let game = record.replay(&record.main_line(), Rows::Top).unwrap().game;
        format!("{} {}", to_pos(game.position().moves()), game.mover())
    };
    records(bytes).unwrap().iter().map(describe).collect()
}

#[test]
fn names_and_comments_stay_text() {
    let mut record =
        Record::from_points(Size::HOME, Some(Rule::Renju), &parse_pos("h8a2").unwrap());
    record.header.players = ["x];B[aa".into(), "back\\".into()];
    let (node, comment) = (record.main_line()[1], "\\])(;W[bb]\u{fffd}];W[cc");
    record.notes_mut(node).comment = comment.into();
    let text = write(&record);
    assert!(text.contains(r"PB[x\];B[aa]PW[back\\]"), "{text}");
    assert_eq!(positions(&text), ["h8a2 black"]);
    let read = &records(&text).unwrap()[0];
    assert_eq!((&read.header, read.notes(node).comment.as_str()), (&record.header, comment));
}

#[test]
fn a_tree_is_written_as_it_was_read() {
    let text = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]RE[W+R]XR[Soosyrv-8]XG[3]XD[200]AB[aa][bb]PL[W]5A[cc][dd]\n\
        ;W[hh]LB[ii:A]\n(;B[ii]\n(;W[tt]C[pass])\n(;AE[aa]))\n(;B[jj]\n;W[kk]))\n";
    assert_eq!(write(&records(text).unwrap()[0]), text);
}

#[test]
fn each_way_to_give_a_position_is_understood() {
    let cases = [
        ("# two (short) games\n(;SZ[15];B[hh](;W[ii];B[aa])(;W[jj]))", "h8i9a1 white"),
        ("( ; b [CD] )", "c4 white"),
        ("(;BLACK[aa];white[bb];AddBlack[cc]PLayer[2])", "a1b2c3 white"),
        ("(;AB[ss]SZ[19];AW[aa:ab])", "s19a1a2 black"),
        ("(;AB[aa][bb];B[cc];AE[aa]AW[bb])", "c3b2 black"),
        ("(;B[aa];W[tt];B[bb];W[])", "a1b2 black"),
        ("(;SZ[20];B[tt])", "t20 white"),
        ("(;B[aa](;)(;W[bb]))", "a1 white"),
        ("(;PL[W])", " white"),
        ("(;GM[11]AB[aa]PL[X])", "a1 black"),
    ];
    for (text, position) in cases {
        assert_eq!(positions(text), [position], "{text}");
    }
}

#[test]
fn a_game_in_one_node_keeps_its_comments_in_place() {
    let written = write(&records("(;C[game]B[hh]C[first]W[ii])").unwrap()[0]);
    assert!(written.ends_with("C[game]\n;B[hh]C[first]\n;W[ii])\n"), "{written}");
}

#[test]
fn a_move_out_of_turn_is_remarked_on() {
    let record = &records("(;B[hh];B[ii])").unwrap()[0];
    let replay = record.replay(&record.main_line(), Rows::Top).unwrap();
    assert_eq!(replay.remarks, ["move 2: black moves out of turn"]);
    assert_eq!(replay.game.mover(), Colour::White);
}

#[test]
fn only_an_opening_rule_in_the_name_implies_renju() {
    let rule = |text| records(text).unwrap()[0].header.rule;
    assert_eq!(rule("(;GN[Taraguchi-10])"), Some(Rule::Renju));
    assert_eq!(rule("(;GN[Ann-Bob(B) : RIF rule])"), Some(Rule::Renju));
    assert_eq!(rule("(;GN[Soosyrv-8]RU[standard])"), Some(Rule::Standard));
    assert_eq!([rule("(;GN[4])"), rule("(;GN[Yamaguchi against Sakata])")], [None; 2]);
}

#[test]
fn the_wrong_character_set_loses_no_move_silently() {
    assert_eq!(positions(b"(;C[\x95\\];B[hh];W[ii]C[\x95\\])"), ["h8i9 black"]);
    assert_eq!(positions("(;CA[GBK]C[中];B[hh](;C[中])(;C[中];W[ii]))"), ["h8 white"]);
    let record = &records(b"(;CA[UTF-8]GN[\x95\\]RU[renju])").unwrap()[0];
    assert_eq!(record.header.rule, Some(Rule::Renju));
    assert!(records(b"(;B[hh]C[\x83])];W[ii])").unwrap_err().contains("outside any game"));
}

#[test]
fn errors_name_the_line() {
    let cases = [
        ("(;SZ[9]\n\n;B[jj])", "line 3: \"jj\" is no point of the 9x9 board"),
        ("(;GM[3];B[hh])", "line 1: the game type is \"3\", and Gomoku's is 4"),
        ("(;B[hh];SZ[5])", "line 1: the size changes after the first stone"),
        ("(;B[hh]C[open", "line 1: a [ is never closed"),
        ("(;B[hh]\n", "line 2: the file is cut short"),
        (&"(;".repeat(100_000), "line 1: variations nest deeper than 1000 levels"),
    ];
    for (text, message) in cases {
        assert_eq!(records(text).unwrap_err(), message);
    }
}

#[test]
fn an_openings_course_is_kept_and_goes_as_far_as_the_moves() {
    let text = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]XO[rif hh hi ii swap gg ih ig ig]\n\
        ;B[hh]\n;W[hi]\n;B[ii]\n;W[gg]\n;B[ig]\n;W[aa])\n";
    let record = &records(text).unwrap()[0];
    assert_eq!(write(record), text);
    let actions = |moves: usize| {
        let opening = record.extract(&record.main_line()[..=moves]).opening().unwrap();
        opening.history().len()
    };
    assert_eq!([6, 4, 2].map(actions), [8, 7, 2]);

    let other_moves = &records(text.replace("B[ig]", "B[ih]")).unwrap()[0];
    assert_eq!(other_moves.opening(), None);
    let foreign = &records("(;XO[rif zz])").unwrap()[0];
    assert!(foreign.header.opening_rule.is_none() && write(foreign).contains("XO[rif zz]"));
}

#[test]
fn a_character_may_end_in_the_byte_of_a_bracket_or_a_backslash() {
    let record =
        &records(b"(;GN[\x95\\]CA[Shift_JIS];B[hh]C[\x83]\x95\\\\]\x83]];W[ii])").unwrap()[0];
    assert_eq!(record.notes(record.main_line()[1]).comment, "ゾ表]ゾ");
    assert!(record.check_text().is_ok() && record.main_line().len() == 3);
    assert!(records("(;CA[GBK]C[中];B[hh])").unwrap()[0].check_text().is_err());
    assert!(records("(;C[\u{fffd}])").unwrap()[0].check_text().is_ok());
}
