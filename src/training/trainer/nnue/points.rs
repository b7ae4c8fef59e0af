//! The points' vectors and the blocks' sums, which are a tape's inputs through a sequence.
//!
//! A vector lasts for several positions, and passes its gradient on only once, when it is replaced.
//! By then it has earned what its block's slope has grown by since it was made.

use super::features::{Features, PointRows};
use super::row::{Row, vectorised};
use super::tape::{Tape, Variable};
use crate::engine::eval::nnue::layout::{BLOCKS, FEATURE_UNIT, block};
use crate::engine::simd::prefetch;
use crate::game::{CELLS, Colour, Point};

pub(super) const INPUTS: usize = 2 * (CELLS + BLOCKS);
pub(super) const MAX_CHANNEL: f32 = 127.0 / FEATURE_UNIT as f32;
const MIN_CHANNEL: f32 = -128.0 / FEATURE_UNIT as f32;

#[inline(always)]
pub(super) fn vector(point: Point, viewer: Colour) -> Variable {
    Variable::input(2 * point.index() + viewer as usize)
}

#[inline(always)]
pub(super) fn block_sum(block: usize, viewer: Colour) -> Variable {
    Variable::input(2 * (CELLS + block) + viewer as usize)
}

pub(super) struct PointInputs {
    /// The rows and the block of each point that has a vector.
    sources: Vec<Option<(PointRows, usize)>>,
    present: Vec<Point>,
}

impl PointInputs {
    pub fn new() -> Self {
        Self { sources: vec![None; CELLS], present: Vec::new() }
    }

    /// Moves on to the next position of a sequence.
    pub fn follow(&mut self, tape: &mut Tape, features: &Features, gradients: &mut [Row]) {
        vectorised(
            #[inline(always)]
            || {
                for (place, &(point, rows)) in features.changes.iter().enumerate() {
                    for (_, coming) in features.changes.get(place + 3).iter() {
                        for &row in coming.as_flattened() {
                            let halves = tape.weights[row as usize].0.as_chunks::<16>().0;
                            halves.iter().for_each(|half| prefetch(half));
                        }
                    }
                    let block = self.retire(tape, point, gradients).unwrap_or_else(|| {
                        self.present.push(point);
                        block(features.size, point)
                    });
                    self.sources[point.index()] = Some((rows, block));
                    for viewer in Colour::BOTH {
                        let new = rectified_sum(tape.weights, rows[viewer]);
                        let (sum, &mut earned) = tape.input(block_sum(block, viewer));
                        *sum += new;
                        let (vector, slope) = tape.input(vector(point, viewer));
                        (*vector, *slope) = (new, earned * -1.0);
                    }
                }
            },
        )
    }

    /// Ends a sequence, and leaves the board empty.
    pub fn clear(&mut self, tape: &mut Tape, gradients: &mut [Row]) {
        vectorised(
            #[inline(always)]
            || {
                while let Some(point) = self.present.pop() {
                    self.retire(tape, point, gradients);
                }
                for (block, viewer) in
                    (0..BLOCKS).flat_map(|block| Colour::BOTH.map(|viewer| (block, viewer)))
                {
                    let (sum, earned) = tape.input(block_sum(block, viewer));
                    (*sum, *earned) = Default::default();
                }
            },
        )
    }

    /// Returns the point's block, if it had a vector.
    #[inline(always)]
    fn retire(&mut self, tape: &mut Tape, point: Point, gradients: &mut [Row]) -> Option<usize> {
        let (rows, block) = self.sources[point.index()].take()?;
        for viewer in Colour::BOTH {
            let (vector, &mut slope) = tape.input(vector(point, viewer));
            let old = std::mem::take(vector);
            let (sum, &mut earned) = tape.input(block_sum(block, viewer));
            *sum += old * -1.0;
            let slope = (slope + earned).unless_clamped(old, 0.0, MAX_CHANNEL);
            for row in rows[viewer] {
                gradients[row as usize] += slope;
            }
        }
        Some(block)
    }
}

/// The engine's sum of bytes. A partial sum seldom meets a bound, so the gradients ignore that.
#[inline(always)]
fn rectified_sum(weights: &[Row], rows: [u32; 6]) -> Row {
    #[inline(always)]
    fn plus(a: Row, b: Row) -> Row {
        (a + b).clamp(MIN_CHANNEL, MAX_CHANNEL)
    }
    let row = |place: usize| weights[rows[place] as usize];
    let lines = plus(plus(row(0), row(1)), plus(row(2), row(3)));
    (lines + plus(row(4), row(5))).clamp(0.0, MAX_CHANNEL)
}
