//! Any SGF file is refused, or its games survive being saved.

#![no_main]

use wuzi_fuzz::check_round_trip;
use wuzi_fuzz::notation::{sgf, text};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for game in sgf::parse(&text::decode(file)).unwrap_or_default() {
        check_round_trip(&game, sgf::write, |text| Ok(sgf::parse(text)?.remove(0)));
    }
});
