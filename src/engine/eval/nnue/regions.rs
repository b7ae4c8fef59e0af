//! Overlapping regions of the board. They tell threats that work together from those far apart.

use super::channels::reorder;
use super::dense::{ByteDense, Row};
use super::layout::*;
use super::points::{Blocks, add};
use crate::engine::simd::InstructionSet;
use crate::game::Colour;

/// The regions of one position.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct RegionFeatures {
    /// The mover's view first.
    inputs: [[[i8; WIDTH]; HEAD.views]; REGIONS],
    /// What the layer made of each, as bytes at `FEATURE_UNIT`. They have a border of zeros.
    outputs: [[[Row; SIZES.region]; REGIONS_ACROSS + 2]; REGIONS_ACROSS + 2],
}

pub(super) struct Regions([ByteDense<{ HEAD.views }>; SIZES.region]);

impl Regions {
    pub fn new(rows: &[Row]) -> Self {
        Self(std::array::from_fn(|part| ByteDense::new(rows, HEAD.region, part)))
    }

    /// Fills in the region features, and returns their sum as activations.
    #[inline(always)]
    pub fn pool(
        &self,
        set: impl InstructionSet,
        Blocks(blocks): &Blocks,
        mover: Colour,
        RegionFeatures { inputs, outputs }: &mut RegionFeatures,
    ) -> [Row; SIZES.region] {
        // All inputs are stored before any is read, so that no load waits for a store.
        for x in 0..REGIONS_ACROSS {
            let mut upper = add(&blocks[x], &blocks[x + 1]);
            for y in 0..REGIONS_ACROSS {
                let corner = (y + 1) * BLOCKS_ACROSS + x;
                let lower = add(&blocks[corner], &blocks[corner + 1]);
                let sums = add(&upper, &lower);
                for (view, sums) in sums.as_flattened().as_chunks().0.iter().enumerate() {
                    inputs[y * REGIONS_ACROSS + x][reorder(view, mover)] =
                        shrink(set, sums, REGION_SHRINK);
                }
                upper = lower;
            }
        }
        let mut pool = [[0; WIDTH]; SIZES.region];
        for (part, (pool, layer)) in pool.iter_mut().zip(&self.0).enumerate() {
            for (region, inputs) in inputs.iter().enumerate() {
                let found = set.narrow(layer.apply(set, inputs), BYTE_UNIT, 0, 127);
                pool.iter_mut().zip(&found).for_each(|(sum, found)| *sum += found);
                outputs[1 + region / REGIONS_ACROSS][1 + region % REGIONS_ACROSS][part] = found;
            }
            pool.iter_mut().for_each(|sum| *sum *= (HEAD_UNIT / FEATURE_UNIT / POOL_SHRINK) as i16);
        }
        pool
    }
}

impl RegionFeatures {
    /// The features of the regions that hold a block, as the inputs of a layer of bytes.
    #[inline(always)]
    pub fn around(&self, set: impl InstructionSet, block: usize) -> [[i8; WIDTH]; SIZES.region] {
        let (x, y) = (block % BLOCKS_ACROSS, block / BLOCKS_ACROSS);
        let (upper, lower) = (&self.outputs[y], &self.outputs[y + 1]);
        let mut inputs = [[0; WIDTH]; SIZES.region];
        for (part, inputs) in inputs.iter_mut().enumerate() {
            let [a, b, c, d] = [&upper[x], &upper[x + 1], &lower[x], &lower[x + 1]];
            let [a, b, c, d] = [&a[part], &b[part], &c[part], &d[part]];
            let mut sums = [0; WIDTH];
            for (channel, sum) in sums.iter_mut().enumerate() {
                *sum = (a[channel] + b[channel] + c[channel] + d[channel]) as u16;
            }
            *inputs = shrink(set, &sums, BLOCK_SHRINK);
        }
        inputs
    }
}

#[inline(always)]
fn shrink(set: impl InstructionSet, sums: &[u16; WIDTH], divisor: i32) -> [i8; WIDTH] {
    let mut row = [0; WIDTH];
    for (shrunk, &sum) in row.iter_mut().zip(sums) {
        *shrunk = ((sum + divisor as u16 / 2) >> divisor.ilog2()) as i16;
    }
    set.bytes(row)
}
