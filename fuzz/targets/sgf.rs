//! Any SGF file is refused, or its games survive being saved.

#![no_main]

use wuzi::record::{sgf, text};
use wuzi_fuzz::check_round_trip;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for game in sgf::parse(&text::decode(file)).unwrap_or_default() {
        check_round_trip(&game, sgf::write, |text| Ok(sgf::parse(text)?.remove(0)));
    }
});
