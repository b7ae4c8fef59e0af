//! Any file of samples or games is refused, or can be learnt from.

#![no_main]

use std::{env, fs, process, slice};

use wuzi::training::dataset::{Dataset, scan};
use wuzi::training::trainer::nnue::{Config, Run, Start};
use wuzi::training::trainer::patterns;
use wuzi_fuzz::checksum;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = scan(input, |_, _| {});

    let mut mended = input.to_vec();
    match mended.split_first_chunk_mut::<12>() {
        Some((start, rest)) if start.starts_with(b"WUZIGAME") => mend_games(rest),
        Some((_, rest)) => mend_samples(rest.get_mut(17..).unwrap_or_default()),
        None => return,
    }
    // Setting up a trainer takes as long as reading many thousands of files.
    let luck = checksum(input) % 20_000;
    if scan(&mended[..], |_, _| {}).is_err() || luck >= 5 {
        return;
    }
    let path = env::temp_dir().join(format!("wuzi-fuzz-{}.lessons", process::id()));
    fs::write(&path, mended).unwrap();
    if let Ok(dataset) = Dataset::open(slice::from_ref(&path)) {
        if luck == 0 {
            let config = Config { start: Start::built_in(), epochs: 1, rate: 1.0, threads: 1 };
            Run::new(&dataset, &config).unwrap().advance(|_| {}).unwrap();
        } else {
            patterns::run(&dataset, 1, |_, _| Ok(())).unwrap();
        }
    }
    fs::remove_file(&path).unwrap();
});

/// Gives each game its right checksum.
fn mend_games(mut rest: &mut [u8]) {
    while let Some(&moves) = rest.first_chunk()
        && let length = 13 + 6 * usize::from(u16::from_le_bytes(moves))
        && let Some((game, after)) = rest.split_at_mut_checked(length + 4)
    {
        let sum = checksum(&game[..length]) as u32;
        game[length..].copy_from_slice(&sum.to_le_bytes());
        rest = after;
    }
}

/// Gives each game its right frame.
fn mend_samples(mut rest: &mut [u8]) {
    while let Some((frame, after)) = rest.split_first_chunk_mut::<12>()
        && let Some((body, after)) = after.split_at_mut_checked(frame[0].into())
    {
        let words = [body.len() as u32, !(body.len() as u32), checksum(body) as u32];
        frame.copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        rest = after;
    }
}
