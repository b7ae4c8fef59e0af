//! The readers of text, each with the forms that its files come in.

use crate::record::{self, GameResult, NodeId, ReadOptions, Record};
use crate::{Colour, Notation, Rows, Rule};

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Record>, String> {
    let read = record::parse(bytes.as_ref(), &ReadOptions::default());
    read.map(|collection| collection.records).map_err(|error| format!("{error:#}"))
}

/// Each game's turns and result, or else `damaged`.
fn games(text: &str) -> Vec<String> {
    let describe = |record: &Record| {
        let turns: Vec<_> =
            record.walk().filter_map(|node| Some(record.played(node)?.point)).collect();
        let list = Notation { rows: Rows::Bottom, size: record.header.size }.list(&turns);
        let result = record.header.result.as_ref().map(|it| format!(" {}", it.to_sgf()));
        record.check_whole().map_or("damaged".into(), |()| list + &result.unwrap_or_default())
    };
    read(text).unwrap_or_else(|error| panic!("{text}: {error}")).iter().map(describe).collect()
}

fn assert_games(cases: &[(&str, &[&str])]) {
    cases.iter().for_each(|(text, expected)| assert_eq!(games(text), *expected, "{text}"));
}

#[test]
fn lists_have_titles_passes_and_endings() {
    assert_games(&[
        ("My openings, 2026\nh8i9\nh8 h9", &["h8i9", "h8h9"]),
        ("h8 -- i9 PASS j10 resign", &["h8 pass i9 pass j10 B+R"]),
        ("h8 i9 j10 Black resigns.\nh8 i9 1/2-1/2", &["h8i9j10 W+R", "h8i9 0"]),
        ("h8i9\nh8 i\nh8h9", &["h8i9", "damaged", "h8h9"]),
        ("h8\ni9\npass\nresign\n", &["h8 i9 pass B+R"]),
        ("7,7\n0;14\n", &["h8a1"]),
        ("0,0\n-1,1\n", &["h8g7"]),
        ("0,0\n0,0, 1,1\n", &["h8", "h8i7"]),
    ]);
    for typo in ["7,x\n8,8\n9,9", "hh\ni9\nj10"] {
        assert!(read(typo).unwrap_err().starts_with("line 1: "), "{typo}");
    }
    assert_eq!(read("7,7\n15,0\n").unwrap_err(), "line 2: \"15,0\" is no point of the 15x15 board");
    assert_eq!(read("7,7\n8\n9,9").unwrap_err(), "line 2: expected a move such as h8 at \"8\"");
}

#[test]
fn numbered_lists_come_in_many_forms() {
    assert_games(&[
        ("1. h8 i9 2. j10", &["h8i9j10"]),
        ("1.H8 2.I9\n3.J10 *", &["h8i9j10"]),
        ("Ann  Bob\n1 h8 i9\n2 j10 resign\n\nCy  Di\n1) a1 -- 2) b1", &["h8i9j10 B+R", "a1b1"]),
        ("1. h8   3. j10\n2. i9   4. pass", &["h8 i9 j10 pass"]),
        ("1. h8 i9\n3. a1 b1\n5. c1\nWhite resigns", &["h8i9a1b1c1 B+R"]),
        ("1. h8 i9 2. -- j10", &["h8 i9 pass j10"]),
        ("1. h8 i9\n1. h8 i\n1. a1", &["h8i9", "damaged", "a1"]),
        ("1. a1 b1 2. c1 d1 3. e2 -- 4. f2 f2 5. -- e2", &["a1b1c1d1f2e2"]),
    ]);
    assert_eq!(read("1. h8 i9\n3. j10").unwrap_err(), "line 2: expected the number 2, not 3");
    let two =
        read("[Site \"http://a#b\"]\n[GameType \"61,19\"]\n1. a1\n[Event \"?\"]\n1. a1").unwrap();
    assert_eq!([two[0].header.size.width(), two[1].header.size.width()], [19, 15]);
}

#[test]
fn playoks_names_and_result_follow_the_colours() {
    let header = |moves| {
        let text = format!("[Black \"first\"]\n[White \"second\"]\n[Result \"1-0\"]\n{moves}");
        let header = read(text).unwrap().remove(0).header;
        (
            header.players[0].clone(),
            header.result.unwrap().winner.unwrap(),
            header.opening,
            header.rule,
        )
    };
    let kept = header("1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- j7 8. k6 j8");
    assert_eq!(kept, ("first".into(), Colour::Black, 5, Some(Rule::Renju)));
    let swapped = header("1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8 f7");
    assert_eq!(swapped, ("second".into(), Colour::White, 5, Some(Rule::Renju)));
    assert_eq!(header("1. d4 d5 2. e5 black 3. f6"), ("second".into(), Colour::White, 3, None));
}

#[test]
fn hex_codes_links_and_archives_outlive_a_damaged_game() {
    assert_games(&[
        ("Codes\n8889\n88007a\n880f", &["h8h9", "h8 pass g10", "damaged"]),
        ("1990,Cup=[Ann,Bob,-,8889,?,R,a, b]\n,=[a,b,+,889,?,,]", &["h8h9 W+", "damaged"]),
        ("See <https://gomocalc.com/#/h8h9>.\nhttps://gomocalc.com/#/h8x", &["h8h9", "damaged"]),
        ("https://renjuportal.com/b?a=1&mv=7776\nhttps://example.com", &["h8h9", "damaged"]),
        ("#moves=h8passi9&rows=top", &["h8 pass i7"]),
        ("From https://gomocalc.com/#/a1\nh8i9", &["h8i9"]),
        ("https://gomocalc.com/#/a1\n(;B[hh])", &["h8"]),
        ("{[C5][a][b][后手胜][][];B(H,8)MARK[1];W(h, 9)}\n{[C5];B(H,16)}", &["h8h9 W+", "damaged"]),
        (
            "<a><game><board>h8 -- i9</board></game><game><board/></game><game><board>?</board></game></a>",
            &["h8 pass i9", "", "damaged"],
        ),
        ("(;B[hh])(;GM[4];B[hh] what)(;GM[4];B[aa])", &["h8", "damaged", "a15"]),
        ("(;B[hh]\n(;GM[4];B[aa])", &["damaged", "a15"]),
    ]);
    assert_eq!(read("#moves=h8&at=2").unwrap_err(), "there are only 1 moves");
    assert_eq!(read("#rule=pente&moves=h8").unwrap_err(), "\"pente\" is not a rule");
    assert_eq!(
        read("{[C6][a];B(A,1)}").unwrap_err(),
        "game 1: the game is \"C6\", and Gomoku is C5"
    );
    assert_eq!(read("<a><game><board/></game>").unwrap_err(), "line 1: the file is cut short");
}

#[test]
fn a_judges_result_counts_from_the_end_of_the_opening() {
    let record = |times: [u8; 3], trailer| {
        let [a, b, c] = times;
        read(format!("Piskvorky 15x15, 11:11, 0\n1,1,{a}\n2,2,{b}\n3,3,{c}\na\nb\n-1\n{trailer}"))
            .unwrap()
            .remove(0)
            .header
    };
    let won_by = |colour| Some(GameResult::new(Some(colour)));
    assert_eq!(record([0, 0, 5], "1,Renju").result, won_by(Colour::Black));
    assert_eq!(record([0, 5, 5], "1,Freestyle15_1").result, won_by(Colour::White));
    assert_eq!(record([0, 0, 0], "1,Renju").result, None);
    assert_eq!(["2,Renju", "2,Caro"].map(|it| record([0, 5, 5], it).draw_after), [Some(200), None]);
}

/// Black's stones, the mover and the number of remarks.
fn diagram(record: &Record) -> String {
    let replay = record.replay(&[NodeId::ROOT], Rows::Bottom).unwrap();
    let notation = Notation { rows: Rows::Bottom, size: record.header.size };
    let black = notation.names(&replay.game.position().stones(Colour::Black)).concat();
    format!("{black} {} {}", replay.game.mover(), replay.remarks.len())
}

fn board(first_row: &str) -> String {
    format!("{first_row}\n{}", ". . . . .\n".repeat(4))
}

#[test]
fn a_legend_or_the_counts_say_who_is_black() {
    let cases = [
        ("", "X O X . .", "a5c5 white 0"),
        ("", "o x o . .", "a5c5 white 0"),
        ("", "X[O]. . .", "a5 black 0"),
        ("", "X O . . .", "a5 black 1"),
        ("", "x o . . .", "b5 black 1"),
        ("X = White, O = Black", "X O X . .", "b5 black 0"),
        ("attacker: x", "x o x . .", "b5 white 0"),
        ("White to move", "●○○┬┐", "a5 white 0"),
    ];
    for (title, row, expected) in cases {
        assert_eq!(
            diagram(&read(format!("{title}\n{}", board(row))).unwrap()[0]),
            expected,
            "{row}"
        );
    }
}

#[test]
fn a_sections_heading_gives_the_mover_of_its_diagrams() {
    let board = board("● ○ . . .");
    let book = format!("白先，共２題\n１\n{board}２\n{board}解答\n３ 黑先\n{board}４\n{board}");
    let records = read(book).unwrap();
    let movers = ["a5 white 0", "a5 white 0", "a5 black 0", "a5 black 0"];
    assert_eq!(Vec::from_iter(records.iter().map(diagram)), movers);
    assert_eq!(records[2].notes(NodeId::ROOT).comment, "解答\n３ 黑先");
}

#[test]
fn a_diagram_with_a_doubtful_row_is_refused() {
    let row = ". . . X . .\n";
    assert_eq!(read(row.repeat(5)).unwrap_err(), "line 1: the diagram has 6 columns, but 5 rows");
    let short = format!("{}. . . . .\n{}", row.repeat(2), row.repeat(3));
    assert_eq!(read(short).unwrap_err(), "line 3: the row has 5 points, and the first has 6");
    let numbered: String = [6, 5, 4, 2, 3, 1].map(|number| format!("{number} {row}")).concat();
    assert_eq!(read(numbered).unwrap_err(), "line 1: the diagram's rows are not numbered in order");
    let big5 = b"\xa2\x71\xa2\x71\xa1\xb4\xa2\x71\xa2\x71\n".repeat(5);
    assert!(read(big5).unwrap_err().contains("--encoding"));
}
