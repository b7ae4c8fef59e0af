//! Overlapping regions of the board. They tell threats that work together from those far apart.

use super::accumulator::Blocks;
use super::dense::{ByteDense, Row, rescale};
use super::design::local::REGION;
use super::layout::*;
use crate::game::Colour;
use crate::simd::InstructionSet;

/// What the layer made of each region, as bytes at `FEATURE_UNIT`.
pub(super) type Findings = [Row; REGIONS];

pub(super) struct Regions(ByteDense);

impl Regions {
    pub fn new(rows: &[Row]) -> Self {
        Self(ByteDense::new(rows, REGION, 0))
    }

    /// Fills in the findings, and returns their sum as activations.
    #[inline(always)]
    pub fn survey(
        &self,
        set: impl InstructionSet,
        Blocks(blocks): &Blocks,
        mover: Colour,
        findings: &mut Findings,
    ) -> Row {
        // All inputs are stored before any is read, so that no load waits for a store.
        let mut inputs = [[[0; WIDTH]; 2]; REGIONS];
        for (region, inputs) in inputs.iter_mut().enumerate() {
            let [a, b, c, d] = blocks_of(region);
            for (inputs, viewer) in inputs.iter_mut().zip([mover, !mover]) {
                let view = |block: usize| blocks[block].as_chunks::<WIDTH>().0[viewer as usize];
                let (a, b, c, d) = (view(a), view(b), view(c), view(d));
                for channel in 0..WIDTH {
                    let sum = a[channel] + b[channel] + c[channel] + d[channel];
                    inputs[channel] = shrink(sum, REGION_SHRINK);
                }
            }
        }
        let mut pool = [0; WIDTH];
        for (finding, inputs) in findings.iter_mut().zip(&inputs) {
            let sums = self.0.apply(set, inputs.as_flattened());
            for channel in 0..WIDTH {
                finding[channel] = rescale(sums[channel], BYTE_UNIT).clamp(0, 127) as i16;
                pool[channel] += finding[channel] * (HEAD_UNIT / FEATURE_UNIT / POOL_SHRINK) as i16;
            }
        }
        pool
    }
}

/// The findings of the regions that hold a block, as the inputs of a layer of bytes.
#[inline(always)]
pub(super) fn around(findings: &Findings, block: usize) -> [i8; WIDTH] {
    let (mut sums, mut inputs) = ([0; WIDTH], [0; WIDTH]);
    for region in regions_of(block) {
        for (sum, finding) in sums.iter_mut().zip(findings[region]) {
            *sum += finding as u16;
        }
    }
    for (input, sum) in inputs.iter_mut().zip(sums) {
        *input = shrink(sum, BLOCK_SHRINK);
    }
    inputs
}

#[inline(always)]
fn shrink(sum: u16, divisor: i32) -> i8 {
    ((sum + divisor as u16 / 2) >> divisor.ilog2()).min(127) as i8
}
