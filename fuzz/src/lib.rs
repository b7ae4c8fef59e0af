//! What the fuzz targets share. Some of it is private to Wuzi, and is compiled in from there.

#![allow(dead_code, reason = "the borrowed modules also serve other ends")]

#[path = "../../src/random.rs"]
mod random;
#[path = "../../src/eval/weights_file.rs"]
mod weights_file;

use anyhow::Result;
use wuzi::Position;
use wuzi::record::game::Game;

/// No fuzzer guesses a checksum, so the targets mend them to reach what lies behind.
pub fn checksum(bytes: &[u8]) -> u64 {
    weights_file::checksum(bytes)
}

/// A game that could have been played must come back from its file unchanged.
pub fn check_round_trip(game: &Game, write: fn(&Game) -> String, read: fn(&str) -> Result<Game>) {
    if Position::from_moves(game.rule.unwrap_or_default(), game.size, &game.points()).is_ok() {
        let again = read(&write(game)).expect("what we write, we read");
        assert_eq!((again.size, again.rule, again.points()), (game.size, game.rule, game.points()));
    }
}
