//! Reading a few bytes at a time.

use std::io::Read;

use anyhow::{Context, Result};

/// Appends this many bytes, and says whether the file had them all.
pub(super) fn fill(file: &mut impl Read, bytes: &mut Vec<u8>, count: usize) -> Result<bool> {
    Ok(file.take(count as u64).read_to_end(bytes)? == count)
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (&first, rest) = bytes.split_first_chunk().context("it is cut short")?;
    *bytes = rest;
    Ok(first)
}
