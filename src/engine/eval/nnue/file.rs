//! The network's file. One with smaller sizes grows as it is read, and gives the same outputs.

use std::array::from_fn;
use std::borrow::Cow;

use anyhow::{Result, ensure};

use super::dense::Row;
use super::layout::*;
use crate::engine::eval::weights_file::{Format, stated_version};

pub static BUILT_IN: &[u8] = include_bytes!("../../../../weights/network.bin");

/// Its weights start with a byte for each of the sizes. Earlier versions have fixed sizes.
const VERSION: u32 = 3;
const SIZES_OF_VERSION_1: Sizes = Sizes { point: 1, region: 0, threat: 0, first: 1, second: 1 };
const SIZES_OF_VERSION_2: Sizes = Sizes { point: 1, region: 1, threat: 0, first: 2, second: 1 };

/// The rows of a file, in the order of the layout.
pub struct Stored<'a> {
    /// Those of the windows and the shapes, as signed bytes.
    pub features: Cow<'a, [[u8; WIDTH]]>,
    pub heads: Vec<Row>,
}

fn format(version: u32, length: usize) -> Format {
    Format { name: "network", magic: *b"WUZINETW", version, length }
}

pub fn read(file: &[u8]) -> Result<Stored<'_>> {
    let (version, sizes, preamble) = match stated_version(file) {
        Some(1) => (1, SIZES_OF_VERSION_1, 0),
        Some(2) => (2, SIZES_OF_VERSION_2, 0),
        _ => (VERSION, stated_sizes(file).unwrap_or(SIZES), SIZES.to_array().len()),
    };
    let layout = HeadLayout::new(sizes);
    // Version 1 has no regions and no policy refinement.
    let head_length = if version == 1 { layout.region.start } else { layout.length };
    let feature_bytes = sizes.point * TABLE_LENGTH * WIDTH;
    let length = preamble + feature_bytes + 2 * HEADS * head_length * WIDTH;
    let (features, heads) = format(version, length).open(file)?[preamble..].split_at(feature_bytes);
    ensure!(
        sizes.to_array().iter().zip(SIZES.to_array()).all(|(&size, most)| size <= most),
        "the network is larger than the one that this Wuzi is built for"
    );

    let mut features = Cow::Borrowed(features.as_chunks().0);
    if features.len() < HEAD_ROWS {
        features.to_mut().resize(HEAD_ROWS, [0; WIDTH]);
    }
    let row = |words: &[[u8; 2]]| from_fn(|channel| i16::from_le_bytes(words[channel]));
    let heads: Vec<Row> = heads.as_chunks().0.chunks(WIDTH).map(row).collect();
    let heads = heads.chunks(head_length).flat_map(|head| grow(head, &layout, &HEAD)).collect();
    Ok(Stored { features, heads })
}

fn stated_sizes(file: &[u8]) -> Option<Sizes> {
    let [point, region, threat, first, second] =
        file.get(Format::ENVELOPE..)?.first_chunk()?.map(From::from);
    Some(Sizes { point, region, threat, first, second })
}

impl Stored<'_> {
    /// The bytes of its file.
    pub fn write(&self) -> Vec<u8> {
        let mut bytes = Vec::from(SIZES.to_array().map(|size| size as u8));
        bytes.extend(self.features.as_flattened());
        bytes.extend(self.heads.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
        format(VERSION, bytes.len()).seal(&bytes)
    }

    /// A network whose outputs are all zero, and from which training can start.
    pub fn blank() -> Self {
        let heads = grow(&[], &HEAD, &HEAD).repeat(HEADS);
        Self { features: vec![[0; WIDTH]; HEAD_ROWS].into(), heads }
    }
}

/// A threat has two or three lines that count, and each is a sum of six points.
const FIRST_THREAT_GATE: i16 = BYTE_UNIT as i16 * 5 / 16;

/// Moves a head's rows to their places in a larger layout. The new ones change no output.
fn grow(rows: &[Row], from: &HeadLayout, to: &HeadLayout) -> Vec<Row> {
    let mut head = vec![[0; WIDTH]; to.length];
    // These multiply the gates, and neither could learn if both were zero.
    (0..to.views).for_each(|view| head[to.line_policy.bias(view)] = [HEAD_UNIT as i16; WIDTH]);
    head[to.threat_gates..to.threat[0].start].fill([FIRST_THREAT_GATE; WIDTH]);
    for (sources, targets) in from.sections().into_iter().zip(to.sections()) {
        for (source, target) in sources.into_iter().zip(targets) {
            let section = rows.get(source).unwrap_or_default();
            head[target][..section.len()].copy_from_slice(section);
        }
    }
    head
}
