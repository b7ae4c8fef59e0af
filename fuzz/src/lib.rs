//! What the fuzz targets share. Some of it is private to Wuzi, and is compiled in from there.

#![allow(dead_code, reason = "the borrowed modules also serve other ends")]

#[path = "../../src/random.rs"]
mod random;
#[path = "../../src/eval/weights_file.rs"]
mod weights_file;

use wuzi::record::{self, Format, ReadOptions, Record, WriteOptions};
use wuzi::{Colour, Point, Rows};

/// No fuzzer guesses a checksum, so the targets mend them to reach what lies behind.
pub fn checksum(bytes: &[u8]) -> u64 {
    weights_file::checksum(bytes)
}

/// A file is refused, or each of its games survives every format that can hold it.
pub fn check_record(file: &[u8]) {
    let Ok(collection) = record::parse(file, &ReadOptions::default()) else { return };
    for game in collection.records.chunks(1).take(4) {
        for &format in Format::WRITTEN {
            let Ok(written) = record::write(game, format, &WriteOptions::default()) else {
                continue;
            };
            let mut options = ReadOptions::default();
            options.size = Some(game[0].header.size);
            let mut again = record::parse(&written.files[0], &options).expect("we read what we write");
            let again = &mut again.records[0];
            if format == Format::Sgf {
                assert_eq!(again.header.rule, game[0].header.rule);
            }
            again.header.rule = game[0].header.rule;
            if let Some((before, after)) = stones(&game[0]).zip(stones(again)) {
                assert_eq!(before, after, "{format}");
            }
        }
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
