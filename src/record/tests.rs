//! What the formats have in common, and the small ones' readers.

use super::moves::to_pos;
use super::*;
use crate::random::Random;
use crate::{Colour, Move, Point, Rows, Rule, Size};

fn read(bytes: impl AsRef<[u8]>) -> Result<Collection, String> {
    parse(bytes.as_ref(), &ReadOptions::default()).map_err(|error| format!("{error:#}"))
}

/// The size, the stones from the top and the mover at the end of a main line.
fn end(record: &Record) -> String {
    let game = record.replay(&record.main_line(), Rows::Top).unwrap().game;
    format!("{} {} {}", record.header.size, to_pos(game.position().moves()), game.mover())
}

/// The end of a main line, in which set-up stones need not keep their order.
fn diagram(record: &Record) -> (Size, Option<Rule>, [Vec<Point>; 2], Colour) {
    let game = record.replay(&record.main_line(), Rows::Top).unwrap().game;
    let stones = Colour::BOTH.map(|colour| game.position().stones(colour));
    (record.header.size, record.header.rule, stones, game.mover())
}

fn ends(text: &str) -> Vec<String> {
    read(text).unwrap().records.iter().map(end).collect()
}

/// A tree of legal order on distinct points, with passes, comments and labels on next moves.
fn random_tree(random: &mut Random, size: Size, passes: bool) -> Record {
    let texts = ["a]b\\", "五子\n(;W[aa]\nend", "x:y", "é", "[", "1,2,3"];
    let mut points: Vec<Point> = size.points().collect();
    random.shuffle(&mut points);
    let mut record = Record::new(size, None);
    let mut places = vec![(NodeId::ROOT, Colour::Black)];
    for point in points.into_iter().take(1 + random.below(59)) {
        let (parent, colour) =
            if !random.one_in(3) { places[places.len() - 1] } else { random.pick(&places) };
        let point = Some(point).filter(|_| !passes || !random.one_in(10));
        let node = record.add(parent, Move { colour, point });
        places.push((node, !colour));
        if random.one_in(3) {
            let commented = random.pick(&[parent, node]);
            record.notes_mut(commented).add_comment(random.pick(&texts));
        }
        if let Some(point) = point.filter(|_| random.one_in(5)) {
            record.notes_mut(parent).labels.push((point, random.pick(&texts).into()));
        }
    }
    record
}

fn assert_same_tree(a: &Record, b: &Record, (x, y): (NodeId, NodeId)) {
    assert_eq!((a.played(x), a.notes(x)), (b.played(y), b.notes(y)));
    assert_eq!(a.children(x).count(), b.children(y).count());
    a.children(x).zip(b.children(y)).for_each(|pair| assert_same_tree(a, b, pair));
}

#[test]
fn random_trees_survive_every_written_format() {
    let mut random = Random::new(14);
    for &format in Format::WRITTEN {
        for _ in 0..200 {
            let is_tree = matches!(format, Format::Sgf | Format::Lib);
            let [width, height] = [(); 2].map(|()| 5 + random.below(18));
            let size = match format {
                Format::Lib | Format::Pos => Size::HOME,
                Format::Sav => Size::square(width).unwrap(),
                _ => Size::new(width, height).unwrap(),
            };
            let rows = random.pick(&[Rows::Top, Rows::Bottom]);
            let mut records = [random_tree(&mut random, size, is_tree)];
            records[0].header.rule = Some(Rule::Renju);
            let written =
                write(&records, format, &WriteOptions { rows, ..Default::default() }).unwrap();
            let size = Some(size).filter(|_| format == Format::List);
            let options = ReadOptions { size, rows: Some(rows), charset: None };
            let read = parse(&written.files[0], &options).unwrap();
            let (before, after) = (&records[0], &read.records[0]);
            assert_eq!((read.format, after.header.size), (format, before.header.size));
            if is_tree {
                assert_same_tree(before, after, (NodeId::ROOT, NodeId::ROOT));
                assert_eq!(written.dropped, [""; 0]);
            } else {
                let line =
                    |r: &Record| r.main_line().iter().map(|&n| r.played(n)).collect::<Vec<_>>();
                assert_eq!(line(before), line(after));
                let says_so = written.dropped.iter().any(|loss| loss.starts_with("variations"));
                assert_eq!(says_so, before.line_count() > 1);
            }
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_survives_being_saved() {
    let samples = [
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,12\nblack\nwhite\n-1\n1,Renju\n",
        "(;SZ[15]RU[4]C[a\\]b];B[hh](;W[ii];B[aa])(;W[jj]))",
        "# mine\nh8i9j10\n0,0, -1,2\n",
        "15\n15\n2\n7 7\n6 8\n",
        "me\nyou\n7,7,0\n8,8,5\n",
        "[GameType \"61,15\"]\n1. h8 i9 2. -- j10 1-0",
        "<database><game id='1'><move>h8 i9</move></game></database>",
        r#"{"puzzles": [{"stones": "H8A0I9", "side": 2, "rule": 2}]}"#,
        "<a><game><board>h8 -- i9</board><rule>classic</rule></game></a>",
        "{[C5][a][b][平局][c][d];B(H,8);W(E,10)}",
        "1990,Cup=[a,b,+,888900,?,,]",
        "#rule=renju&black=h8&first=black&moves=i9pass&at=1",
        "White to move\n5 X.O..\n4 .....\n3 ..X..\n2 .....\n1 .....\n",
    ];
    let splinters =
        ["", "五", "\0", "\n", "-9223372036854775808", "(", ")", "[", "]", "\\", ",", "z", "5"];
    let (mut random, mut accepted) = (Random::new(1), 0);
    for _ in 0..10_000 {
        let mut bytes = random.pick(&samples).as_bytes().to_vec();
        for _ in 0..=random.below(3) {
            let start = random.below(bytes.len());
            let end = bytes.len().min(start + random.below(3));
            bytes.splice(start..end, random.pick(&splinters).bytes());
        }
        let records = read(&bytes).map_or(Vec::new(), |collection| collection.records);
        for record in records.iter().filter(|r| r.replay(&r.main_line(), Rows::Top).is_ok()) {
            let again = &read(sgf::write(record)).unwrap().records[0];
            assert_eq!(diagram(again), diagram(record));
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "only {accepted} were read");
}

#[test]
fn a_branch_is_chosen_by_number_or_by_move() {
    let record = &read("(;B[hh](;W[ig])(;W[hg];B[aa](;W[bb])(;W[cc];B[])))").unwrap().records[0];
    let line = |branch: &str| {
        let line =
            record.line(&branch.parse().unwrap(), Rows::Bottom).map_err(|e| e.to_string())?;
        Ok::<_, String>(end(&record.extract(&line)))
    };
    for branch in ["2,2", "2.c13", "h9 2", "h8h9a15c13"] {
        assert_eq!(line(branch).unwrap(), "15x15 h8h7a1c3 white", "{branch}");
    }
    assert_eq!(line("2").unwrap(), "15x15 h8h7a1b2 black");
    assert_eq!(line("h7").unwrap_err(), line("3").unwrap_err());
    for branch in ["0", "3", "1,1"] {
        let error = line(branch).unwrap_err();
        assert!(error.ends_with("at move 2, with the branches 1 (i9), 2 (h9)"), "{error}");
    }
}

#[test]
fn a_detached_branch_is_gone_until_it_is_attached_again() {
    let mut record = read(b"(;B[hh](;W[ii]C[\xff])(;W[aa]))").unwrap().records.remove(0);
    let fork = record.main_line()[1];
    let children: Vec<_> = record.children(fork).collect();
    record.set_children(fork, &children[1..]);
    assert!(record.check_text().is_ok() && record.line_count() == 1);
    record.set_children(fork, &[children[1], children[0]]);
    assert!(record.check_text().is_err() && record.line_count() == 2);
    assert_eq!(end(&record), "15x15 h8a1 black");
}

#[test]
fn a_database_gives_names_rules_and_results_and_outlives_a_damaged_game() {
    let xml = b"<?xml version='1.0' encoding='ISO-8859-1'?><database><games>\
        <game id='7' rule='2' black='1' tournament='3' bresult='0'><move>h8 h9</move>\
        <info>a &lt; b</info></game><game><move>h8 ?</move></game><game/></games>\
        <rules><rule id='2' name='Gomoku - Swap 2'/></rules><tournament id='3' name='A & B'/>\
        <players><player id='1' name='Ren\xe9' surname='X'/></players></database>";
    let records = read(xml).unwrap().records;
    let header = &records[0].header;
    assert_eq!((records.len(), end(&records[0]).as_str()), (3, "15x15 h8h7 black"));
    assert_eq!(
        [&header.players[0], &header.event, &header.summary],
        ["René X", "A & B", "Game 7\na < b"]
    );
    assert_eq!(header.rule, Some(Rule::Standard));
    assert_eq!(header.result, Some(GameResult::new(Some(Colour::White))));
    let error = records[1].replay(&[NodeId::ROOT], Rows::Top).unwrap_err().to_string();
    assert!(error.starts_with("its moves are damaged"), "{error}");
}

#[test]
fn puzzles_take_their_defaults_and_skip_a_filler() {
    let json = r#"{"defaultSettings": {"side": 1, "rule": 2}, "puzzles": [
        {"stones": "H8A0I9J9", "whiteStones": "A1"}, {"size": 6, "side": 2, "stones": "A10F15"}]}"#;
    assert_eq!(ends(json), ["15x15 h8i7j7a15 black", "6x6 a6f1 white"]);
    assert_eq!(ends(&json.to_lowercase()), ends(json));
    let root = read(json).unwrap().records[0].notes(NodeId::ROOT).clone();
    let colours: Vec<_> = root.setup.iter().map(|stone| stone.1.unwrap()).collect();
    assert_eq!(colours, [Colour::Black, Colour::Black, Colour::White, Colour::White]);
}

#[test]
fn a_pos_file_may_start_as_sgf_does() {
    let bytes: Vec<u8> = b"(;)".iter().copied().chain(65..103).collect();
    assert_eq!(read(bytes).unwrap().format, Format::Pos);
}

#[test]
fn a_title_does_not_turn_a_psq_into_a_rec() {
    assert_eq!(ends("Final\nPiskvorky 15x15, 11:11, 0\n8,8,0\n"), ["15x15 h8 white"]);
    assert_eq!(ends("Final\nplayer\n8,8,0\n0\n"), ["20x20 i9 white"]);
    assert_eq!(ends("a\nb\n20,0,0\n"), ["21x21 u1 white"]);
}

#[test]
fn what_is_cut_short_or_has_a_gap_is_refused() {
    let cases = [
        ("15\n15\n3\n7 7\n6 8\n", "it announces 3 moves and holds 2"),
        ("15\n15\n1\n7 7\n6 8\n", "it announces 1 moves and holds 2"),
        ("a\nb\n7,7,0\n8\n9,9,0", "line 4: \"8\" is no point of the 22x22 board"),
        ("<database>\n<game><move>h8</move></game>", "line 2: the file is cut short"),
        (
            "<html></html>",
            "line 1: it is XML, but neither renju.net's database nor RenjuOffline's archive",
        ),
        (r#"{"puzzles": [{"stones": "H8H8"}]}"#, "puzzle 1: h8 is named twice"),
    ];
    for (text, message) in cases {
        assert_eq!(read(text).unwrap_err(), message);
    }
}
