//! What the fuzz targets share. Some of it is private to Wuzi, and is compiled in from there.

#![allow(dead_code, reason = "the borrowed modules also serve other ends")]

#[path = "../../src/random.rs"]
mod random;
#[path = "../../src/engine/eval/weights_file.rs"]
mod weights_file;

use wuzi::record::{self, Format, ReadOptions, Record, WriteOptions};
use wuzi::{Colour, Point, Rows};

/// No fuzzer guesses a checksum, so the targets mend them to reach what lies behind.
pub fn checksum(bytes: &[u8]) -> u64 {
    weights_file::checksum(bytes)
}

/// A file is refused, or its games survive every format that can hold them. It is read as this
/// format, and as the one that it looks like.
pub fn check_record(file: &[u8], format: Format) {
    let options = ReadOptions::default();
    let _ = record::parse(file, &options);
    let Ok(collection) = record::parse_as(file, format, &options) else { return };
    for game in collection.records.chunks(1).take(2).filter(|game| game[0].check_whole().is_ok()) {
        Format::WRITTEN.iter().for_each(|&format| check_round_trip(game, format));
    }
}

fn check_round_trip(game: &[Record], format: Format) {
    let Ok(written) = record::write(game, format, &WriteOptions::default()) else { return };
    let (game, mut options) = (&game[0], ReadOptions::default());
    options.size = Some(game.header.size);
    let mut again = record::parse(&written.files[0], &options).expect("we read what we write");
    // Only its name tells a .pos from a short move list with the same bytes.
    if (format, again.format) == (Format::Pos, Format::List) {
        return;
    }
    assert_eq!((again.format, again.records.len()), (format, 1));
    let again = &mut again.records[0];
    assert_eq!(again.header.size, game.header.size);
    again.header.rule = game.header.rule;
    // A library drops a line that goes on from a later diagram, and a first line without moves.
    let has_bare_nodes = game.nodes().skip(1).any(|node| game.played(node).is_none());
    if let Some(before) = stones(game)
        && let Some(after) = stones(again)
        && !(format == Format::Lib && has_bare_nodes)
    {
        assert_eq!(before, after, "{format}");
    }
}

/// Each side's stones at the end of the main line, if it can be played.
fn stones(record: &Record) -> Option<[Vec<Point>; 2]> {
    let game = record.replay(&record.main_line(), Rows::Bottom).ok()?.game;
    Some(Colour::BOTH.map(|colour| {
        let mut stones = game.position().stones(colour);
        stones.sort();
        stones
    }))
}
