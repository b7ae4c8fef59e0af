//! Any file of self-play games is refused, or can be learnt from.

#![no_main]

use wuzi::training::{fit, network, record};
use wuzi_fuzz::checksum;

const HEADER: usize = 12;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = record::scan(file, drop);

    let mut games = Vec::new();
    if record::scan(&mended(file)[..], |game| games.push(game)).is_err() || games.is_empty() {
        return;
    }
    // Setting up a trainer takes as long as reading many thousands of files.
    match checksum(file) % 20_000 {
        0 => {
            let start = Some(network::BUILT_IN);
            let plan = network::Plan { start, epochs: 1, epochs_done: 0, rate: 1.0, threads: 1 };
            let _ = network::train(&games, &plan, |_| Ok(()));
        }
        1..5 => _ = fit::run(&games, 1, |_, _| Ok(())),
        _ => {}
    }
});

/// The file with the right checksum for each game.
fn mended(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let mut rest = file.get_mut(HEADER..).unwrap_or_default();
    while let Some(&moves) = rest.first_chunk()
        && let length = 13 + 6 * usize::from(u16::from_le_bytes(moves))
        && let Some((game, after)) = rest.split_at_mut_checked(length + 4)
    {
        let sum = checksum(&game[..length]) as u32;
        game[length..].copy_from_slice(&sum.to_le_bytes());
        rest = after;
    }
    file
}
