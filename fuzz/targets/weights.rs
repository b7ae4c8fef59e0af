//! Any weights file is refused, or plays legal moves.

#![no_main]

use std::{env, fs, process};

use wuzi::referee::{self, Verdict};
use wuzi::{Engine, Limits, Position, Rule, Size};
use wuzi_fuzz::checksum;

const SHIPPED: [&[u8]; 2] =
    [include_bytes!("../../weights/network.bin"), include_bytes!("../../weights/patterns.bin")];
/// Where the checksum starts, and where the weights do.
const CHECKSUM: usize = 12;
const WEIGHTS: usize = 20;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [kind, rule, rest @ ..] = input else { return };
    let file = match SHIPPED.get(usize::from(kind % 3)) {
        Some(shipped) => overwritten(shipped, rest),
        None => rest.to_vec(),
    };
    let path = env::temp_dir().join(format!("wuzi-fuzz-{}.bin", process::id()));
    fs::write(&path, file).unwrap();
    let engine = Engine::with_weights(&path);
    fs::remove_file(&path).unwrap();

    let Ok(mut engine) = engine else { return };
    let moves = ["h8", "i9", "j8", "g8", "i7", "k9"].map(|name| name.parse().unwrap());
    let rule = Rule::ALL[usize::from(*rule) % Rule::ALL.len()];
    let position = Position::from_moves(rule, Size::HOME, &moves).unwrap();
    let mut limits = Limits::default();
    limits.nodes = Some(500);
    let report = engine.think(&position, &limits, |_| {}).unwrap();
    assert_eq!(referee::judge(&position, report.best_move()), Verdict::Legal);
});

/// A whole file is too long to fuzz. So each eight bytes of `edits` fill a stretch of a good one
/// with one number: a start from the end, a length, and the number.
fn overwritten(shipped: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut file = shipped.to_vec();
    let (words, _) = file[WEIGHTS..].as_chunks_mut::<2>();
    for &[a, b, c, d, e, f, low, high] in edits.as_chunks().0 {
        let [start, length] = [[a, b, c, 0], [d, e, f, 0]].map(u32::from_le_bytes);
        let end = words.len() - start as usize % words.len();
        words[end.saturating_sub(length as usize)..end].fill([low, high]);
    }
    let sum = checksum(&file[WEIGHTS..]);
    file[CHECKSUM..WEIGHTS].copy_from_slice(&sum.to_le_bytes());
    file
}
