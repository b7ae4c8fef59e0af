//! Any .psq file is refused, or survives being saved.

#![no_main]

use wuzi::record::{psq, text};
use wuzi_fuzz::check_round_trip;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(game) = psq::parse(&text::decode(file)) {
        check_round_trip(&game, psq::write, psq::parse);
    }
});
