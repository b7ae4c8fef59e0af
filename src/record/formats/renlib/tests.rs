use std::collections::BTreeSet;

use super::{SIGNATURE, parse};
use crate::random::Random;
use crate::record::{self, Charset, Format, NodeId, ReadOptions, Record, WriteOptions, sgf};
use crate::{Colour, Move, Point, Rule, Size};

fn library(nodes: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[3, 0], &[0xff; 10], nodes].concat()
}

/// The tree as SGF, without its header.
fn read(nodes: &[u8], charset: &str) -> Result<String, String> {
    let mut record =
        parse(&library(nodes), charset.parse().unwrap()).map_err(|error| format!("{error:#}"))?;
    assert_eq!(record.header.rule.take(), Some(Rule::Renju));
    Ok(sgf::write(&record).split_once("SZ[15]").unwrap().1.replace('\n', " "))
}

fn write(sgf: &str) -> record::Written {
    let records = record::parse(sgf.as_bytes(), &ReadOptions::default()).unwrap().records;
    record::write(&records, Format::Lib, &WriteOptions::default()).unwrap()
}

#[test]
fn forks_texts_and_marks_are_read_and_written_alike() {
    let nodes = b"\x00\x08hi\0\0\x78\x00\x68\xc9\x00\x01a\x08b\0A\0\x69\x10\x01\x40";
    let tree = "C[hi] ;B[hh]LB[hg:A] (;W[hg]C[a b]) (;W[ig]HO[1] ;B[aa])) ";
    assert_eq!(read(nodes, "utf-8").unwrap(), tree);
    let sgf = "(;C[hi];B[hh]LB[hg:A](;W[hg]C[a\nb])(;W[ig]HO[1];B[aa]))";
    assert_eq!(write(sgf).files, [library(nodes)]);
}

#[test]
fn old_comments_code_pages_and_nodes_that_are_no_move_are_read() {
    assert_eq!(read(b"\x78\x60abc\xe4", "utf-8").unwrap(), " ;B[hh]C[abcd]) ");
    assert_eq!(read(b"\x78\x48\xce\xe5\0\0", "gbk").unwrap(), " ;B[hh]C[五]) ");
    assert!(
        parse(&library(b"\x78\x48\xce\xe5\0\0"), Charset::UTF_8).unwrap().check_text().is_err()
    );
    assert_eq!(
        read(b"\x78\x41\x00\x00", "utf-8").unwrap(),
        " ;B[hh]) ",
        "more flags, but no label"
    );
    let label_only = b"\x78\x00\x01\xc3\x00\x01x\0\x68\x40";
    assert_eq!(read(label_only, "utf-8").unwrap(), " ;B[hh]LB[aa:x] ;W[hg]) ");
}

#[test]
fn a_damaged_library_is_refused() {
    let cases: [(&[u8], _); 4] = [
        (b"\x78\x00\x68", "byte 22: the file is cut short"),
        (b"\x78\x48ab", "byte 24: the file is cut short"),
        (b"\x78\x40\x68\x40", "byte 22: the file goes on after the end of the tree"),
        (b"\x70\x40", "byte 22: 0x70 is no point of the 15x15 board"),
    ];
    for (nodes, message) in cases {
        assert_eq!(read(nodes, "utf-8").unwrap_err(), message);
    }
}

#[test]
fn a_huge_library_is_refused_unread() {
    let error = record::parse(&library(&vec![0; 32 << 20]), &ReadOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "larger than the limit of 32 MiB for .lib");
}

#[test]
fn games_are_merged_and_a_diagram_is_padded_with_passes() {
    let merged = write("(;B[hh];W[hg])(;B[hh];W[ig])(;SZ[19];B[aa])");
    assert_eq!(merged.files, [library(b"\x78\x00\x68\xc0\x69\x40")]);
    assert_eq!(
        merged.dropped,
        ["whole games (1), such as game 3: its board is not 15x15", "rules (2)"]
    );
    let diagram = write("(;AW[aa][ba];B[hh])");
    assert_eq!(diagram.files, [library(b"\0\0\0\0\x01\0\0\0\x02\0\x78\x40")]);
}

/// Each side's stones by their bytes, and the side to move.
type Board = ([BTreeSet<u8>; 2], Colour);

/// Every position of a library without texts, by the rules of RenLib's reader: the first node
/// without a point is the root, wherever it is, and a stone's depth gives its colour.
fn positions_in_renlib(file: &[u8]) -> BTreeSet<([BTreeSet<u8>; 2], usize)> {
    let (mut line, mut forks, mut has_root) = (Vec::new(), Vec::new(), false);
    let mut positions = BTreeSet::new();
    for &[point, flags] in file[20..].as_chunks().0 {
        if point == 0 && !has_root {
            has_root = true;
        } else {
            line.push(point);
        }
        let stones =
            |first| line.iter().skip(first).step_by(2).copied().filter(|&at| at != 0).collect();
        positions.insert(([stones(0), stones(1)], line.len() % 2));
        if flags & 0x80 != 0 {
            forks.push(line.len() - 1);
        }
        if flags & 0x40 != 0
            && let Some(depth) = forks.pop()
        {
            line.truncate(depth);
        }
    }
    positions
}

/// A tree with passes and moves out of turn, perhaps from a diagram, and the board at each move.
fn random_tree(random: &mut Random) -> (Record, Vec<Board>) {
    let byte = |point: Point| (16 * point.y() + point.x() + 1) as u8;
    let mut points: Vec<_> = Size::HOME.points().collect();
    random.shuffle(&mut points);
    let (mut record, mut stones) = (Record::new(Size::HOME, None), [const { BTreeSet::new() }; 2]);
    for point in points.split_off(225 - random.below(2) * random.below(8)) {
        let colour = Colour::BOTH[random.below(2)];
        record.notes_mut(NodeId::ROOT).setup.push((point, Some(colour)));
        stones[colour].insert(byte(point));
    }
    let mut places = vec![(NodeId::ROOT, (stones, Colour::Black))];
    for point in points.into_iter().take(1 + random.below(30)) {
        let place = if random.one_in(3) { random.below(places.len()) } else { places.len() - 1 };
        let (parent, (mut stones, mover)) = places[place].clone();
        let colour = if random.one_in(15) { !mover } else { mover };
        let point = Some(point).filter(|_| !random.one_in(10));
        stones[colour].extend(point.map(byte));
        places.push((record.add(parent, Move { colour, point }), (stones, !colour)));
    }
    (record, places.into_iter().skip(1).map(|(_, board)| board).collect())
}

#[test]
fn renlib_gives_every_stone_of_a_random_tree_its_colour() {
    let mut random = Random::new(27);
    for _ in 0..2000 {
        let (record, boards) = random_tree(&mut random);
        let sgf = sgf::write(&record);
        let written = record::write(&[record], Format::Lib, &WriteOptions::default()).unwrap();
        let loaded = positions_in_renlib(&written.files[0]);
        for (stones, mover) in boards {
            assert!(loaded.contains(&(stones, mover as usize)), "{sgf}");
        }
    }
}

#[test]
fn a_diagram_that_needs_a_pass_gets_a_root() {
    let written = write("(;AB[hh][ih][jh]AW[aa]PL[B];B[kh];W[lh];B[gh])");
    let nodes = b"\0\0\x78\0\x01\0\x79\0\0\0\x7a\0\0\0\x7b\0\x7c\0\x77\x40";
    assert_eq!(written.files, [library(nodes)]);
}
