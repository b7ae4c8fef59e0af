//! Any file of openings or positions is refused, or reads the same in both notations.

#![no_main]

use wuzi::arena::store::sets::{openings, positions};
use wuzi::record::{moves, text};
use wuzi::{Notation, Rows, Rule, Size};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let text = text::decode(file);
    let as_openings = openings::parse(&text, Rule::Renju, Size::HOME).unwrap_or_default();
    for position in as_openings.iter().chain(&positions::read(None, &text).unwrap_or_default()) {
        let (points, size) = (position.moves(), position.size());
        for written in [moves::to_pos(points), moves::to_offsets(points, size)] {
            assert_eq!(moves::parse(&written, Notation { rows: Rows::Top, size }).unwrap(), points);
        }
    }
});
