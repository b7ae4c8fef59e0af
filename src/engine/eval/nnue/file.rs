//! The network's file. One of version 1 is converted as it is read, and gives the same outputs.

use std::array::from_fn;

use anyhow::Result;

use super::dense::Row;
use super::layout::*;
use crate::engine::eval::weights_file::{Format, stated_version};

pub static BUILT_IN: &[u8] = include_bytes!("../../../../weights/network.bin");

pub const FORMAT: Format = format(2, HEAD_LENGTH);

const fn format(version: u32, head_length: usize) -> Format {
    let length = (HEAD_ROWS + 2 * HEADS * head_length) * WIDTH;
    Format { name: "network", magic: *b"WUZINETW", version, length }
}

/// The rows of a file, in the order of the layout.
pub struct Stored<'a> {
    /// Those of the windows and the shapes, as signed bytes.
    pub features: &'a [[u8; WIDTH]],
    pub heads: Vec<Row>,
}

pub fn read(file: &[u8]) -> Result<Stored<'_>> {
    let is_version_1 = stated_version(file) == Some(1);
    let format = if is_version_1 { format(1, OLD_HEAD_LENGTH) } else { FORMAT };
    let (features, heads) = format.open(file)?.split_at(HEAD_ROWS * WIDTH);
    let row = |words: &[[u8; 2]]| from_fn(|channel| i16::from_le_bytes(words[channel]));
    let mut heads: Vec<Row> = heads.as_chunks().0.chunks(WIDTH).map(row).collect();
    if is_version_1 {
        heads = heads.chunks(OLD_HEAD_LENGTH).flat_map(convert_head).collect();
    }
    Ok(Stored { features: features.as_chunks().0, heads })
}

/// A head whose outputs are all zero, and from which training can start.
pub fn blank_head() -> Vec<Row> {
    let mut head = vec![[0; WIDTH]; HEAD_LENGTH];
    // These multiply the gates, and neither could learn if both were zero.
    (0..2).for_each(|side| head[LINE_POLICY.bias(side)] = [HEAD_UNIT as i16; WIDTH]);
    head
}

// A head of version 1 has narrower hidden layers, and ends where the regions' layer begins.
const OLD_FIRST: Layer = Layer::new(0, 2 * WIDTH + THREAT_INPUTS, 1);
const OLD_SECOND: Layer = Layer::new(OLD_FIRST.end(), WIDTH, 1);
const OLD_HEAD_LENGTH: usize = OLD_SECOND.end() + REGION.start - BASE_POLICY.start;

fn convert_head(old: &[Row]) -> Vec<Row> {
    let mut head = blank_head();
    for (from, to) in [(OLD_FIRST, FIRST_LAYER), (OLD_SECOND, SECOND_LAYER)] {
        head[to.start..][..from.inputs].copy_from_slice(&old[from.start..from.bias(0)]);
        head[to.bias(0)] = old[from.bias(0)];
    }
    head[BASE_POLICY.start..REGION.start].copy_from_slice(&old[OLD_SECOND.end()..]);
    head
}
