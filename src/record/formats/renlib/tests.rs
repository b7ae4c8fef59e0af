use super::{SIGNATURE, parse};
use crate::record::{self, Charset, Format, ReadOptions, WriteOptions, sgf};

fn library(nodes: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[3, 0], &[0xff; 10], nodes].concat()
}

/// The tree as SGF, without its header.
fn read(nodes: &[u8], charset: &str) -> Result<String, String> {
    let (record, _) =
        parse(&library(nodes), charset.parse().unwrap()).map_err(|error| format!("{error:#}"))?;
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
    assert!(parse(&library(b"\x78\x48\xce\xe5\0\0"), Charset::UTF_8).unwrap().1);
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
    let cases: [(&[u8], _); 5] = [
        (b"\x78\x00\x68", "byte 22: the library is cut short"),
        (b"\x78\x00\x68\xc0", "byte 24: the library is cut short"),
        (b"\x78\x48ab", "byte 24: the library is cut short"),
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
    assert_eq!(merged.dropped, ["whole games (1), such as game 3: its board is not 15x15"]);
    let diagram = write("(;AW[aa][ba];B[hh])");
    assert_eq!(diagram.files, [library(b"\0\0\0\0\x01\0\0\0\x02\0\x78\x40")]);
}
