//! The heads in floating point, step for step as the engine has them.

mod policy;
mod threats;

use std::ops::Range;

use self::threats::Threats;
use super::features::Features;
use super::points::{MAX_CHANNEL, block_sum, vector};
use super::row::{Row, vectorised};
use super::tape::{Limit, Tape, Variable};
use crate::engine::eval::nnue::layout::*;
use crate::game::{Colour, Direction, Point};

/// The outputs. Each move's base logit comes next, and then what the refinement adds to each.
pub(super) const VALUE: usize = 0;
pub(super) const UNCERTAINTY: usize = 1;
pub(super) const MOVES: usize = 2;

const MAX_HIDDEN: f32 = MAX_ACTIVATION as f32 / HEAD_UNIT as f32;
const HIDDEN: Limit = Limit { factor: 1.0, steps: HEAD_UNIT as f32, low: 0.0, high: MAX_HIDDEN };
const BYTES: Limit = Limit { factor: 1.0, steps: FEATURE_UNIT as f32, low: 0.0, high: MAX_CHANNEL };

/// For a sum that cannot be negative, and that should learn even where it is zero.
const fn shrunk(limit: Limit, divisor: i32) -> Limit {
    Limit { factor: 1.0 / divisor as f32, low: -1.0, ..limit }
}

/// The rectified units that lead to the value.
pub(super) struct Hidden {
    pub sums: Variable,
    pub regions: [Variable; REGIONS],
    pub threats: [Threats; 2],
    pub first: Variable,
    pub second: Variable,
}

struct Head<'a, 'b> {
    tape: &'a mut Tape<'b>,
    start: usize,
    mover: Colour,
}

pub(super) fn forward(tape: &mut Tape, features: &Features) -> Hidden {
    vectorised(
        #[inline(always)]
        || run_head(tape, features),
    )
}

#[inline(always)]
fn run_head(tape: &mut Tape, features: &Features) -> Hidden {
    tape.restart(MOVES + 2 * features.moves.len(), features.deep_share);
    let start = HEAD_ROWS + features.head * HEAD.length;
    let mut head = Head { tape, start, mover: features.mover };
    let hidden = head.hidden(features);
    for output in [VALUE, UNCERTAINTY] {
        let weights = head.weights(HEAD.output(output));
        head.tape.dot(weights, hidden.second, output);
        head.tape.bias(start + HEAD.output_biases, output, output);
    }
    if !features.moves.is_empty() {
        head.base_policy(hidden.second, &features.moves);
        head.refine_policy(&hidden, features);
    }
    hidden
}

impl Head<'_, '_> {
    #[inline(always)]
    fn weights(&mut self, rows: Range<usize>) -> Variable {
        self.tape.weights(self.start + rows.start..self.start + rows.end)
    }

    #[inline(always)]
    fn layer(&mut self, layer: Layer, sources: &[Variable], limit: Limit) -> Variable {
        self.tape.dense(self.start, layer, sources, limit)
    }

    #[inline(always)]
    fn hidden(&mut self, features: &Features) -> Hidden {
        let (mover, mut regions) = (self.mover, [Variable::default(); _]);
        for (region, region_features) in regions.iter_mut().enumerate() {
            let blocks = blocks_of(region).map(|block| block_sum(block, mover));
            let inputs = self.tape.sum(blocks, shrunk(BYTES, REGION_SHRINK));
            *region_features = self.layer(HEAD.region, &[inputs], BYTES);
        }
        // The engine reads the sum of the points' bytes as an activation.
        let blocks = (0..BLOCKS).map(|block| block_sum(block, mover));
        let sums = self.tape.sum(blocks, shrunk(HIDDEN, HEAD_UNIT / FEATURE_UNIT));
        let mut counts = Row::default();
        for (input, count) in counts.0.iter_mut().zip(features.threat_counts) {
            *input = f32::from(count) / HEAD_UNIT as f32;
        }
        let counts = self.tape.constant(counts);
        let pool = self.tape.sum(regions, shrunk(HIDDEN, POOL_SHRINK));
        let own = self.threats(0, &features.threats[0]);
        let other = self.threats(1, &features.threats[1]);
        let sources = [sums, counts, pool, own.sum, own.largest, other.sum, other.largest];
        let first = self.layer(HEAD.first, &sources, HIDDEN);
        let second = self.layer(HEAD.second, &[first], HIDDEN);
        Hidden { sums, regions, threats: [own, other], first, second }
    }

    #[inline(always)]
    fn line(&mut self, point: Point, direction: Direction) -> Variable {
        let mut vectors = [[Variable::default(); 2]; LINE_REACH as usize];
        for (steps, pair) in (1..).zip(&mut vectors) {
            *pair = [-steps, steps].map(|steps| vector(direction.walk(point, steps), self.mover));
        }
        self.tape.sum(vectors.as_flattened().iter().copied(), shrunk(BYTES, 1))
    }
}
