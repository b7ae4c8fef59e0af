//! The heads in floating point, step for step as the engine has them.

use std::ops::Range;

use super::features::{Features, MoveFeatures};
use super::points::{MAX_CHANNEL, block_sum, vector};
use super::row::{Row, vectorised};
use super::tape::{Limit, Tape, Variable};
use crate::engine::eval::LOGIT_UNIT;
use crate::engine::eval::nnue::layout::*;
use crate::game::{Colour, Direction, Point};

/// The outputs. Each move's base logit comes next, and then what the refinement adds to each.
pub(super) const VALUE: usize = 0;
pub(super) const UNCERTAINTY: usize = 1;
pub(super) const MOVES: usize = 2;

const MAX_HIDDEN: f32 = MAX_ACTIVATION as f32 / HEAD_UNIT as f32;
const MAX_POLICY_WEIGHT: f32 = 127.0 / POLICY_WEIGHT_UNIT as f32;
const HIDDEN: Limit = Limit { factor: 1.0, steps: HEAD_UNIT as f32, low: 0.0, high: MAX_HIDDEN };
const BYTES: Limit = Limit { factor: 1.0, steps: FEATURE_UNIT as f32, low: 0.0, high: MAX_CHANNEL };
const POLICY_WEIGHT: Limit = Limit {
    factor: 1.0,
    steps: POLICY_WEIGHT_UNIT as f32,
    low: -MAX_POLICY_WEIGHT,
    high: MAX_POLICY_WEIGHT,
};

/// For a sum that cannot be negative, and that should learn even where it is zero.
const fn shrunk(limit: Limit, divisor: i32) -> Limit {
    Limit { factor: 1.0 / divisor as f32, low: -1.0, ..limit }
}

/// The rectified units that lead to the value.
pub(super) struct Hidden {
    pub sums: Variable,
    pub regions: [Variable; REGIONS],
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
    tape.restart(MOVES + 2 * features.moves.len());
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
        let mut threats = Row::default();
        for (input, count) in threats.0.iter_mut().zip(features.threats) {
            *input = f32::from(count) / HEAD_UNIT as f32;
        }
        let threats = self.tape.constant(threats);
        let pool = self.tape.sum(regions, shrunk(HIDDEN, POOL_SHRINK));
        let first = self.layer(HEAD.first, &[sums, threats, pool], HIDDEN);
        let second = self.layer(HEAD.second, &[first], HIDDEN);
        Hidden { sums, regions, first, second }
    }

    #[inline(always)]
    fn base_policy(&mut self, summary: Variable, moves: &[MoveFeatures]) {
        let weights = self.layer(HEAD.base_policy, &[summary], POLICY_WEIGHT);
        for (output, &MoveFeatures { point, offsets, .. }) in (MOVES..).zip(moves) {
            self.tape.dot(vector(point, self.mover), weights, output);
            for offset in offsets {
                let row = self.start + HEAD.offsets + offset / WIDTH;
                self.tape.bias(row, offset % WIDTH, output);
            }
        }
    }

    #[inline(always)]
    fn refine_policy(&mut self, hidden: &Hidden, features: &Features) {
        let moves = &features.moves;
        let line_weights = self.layer(HEAD.line_policy, &[hidden.second], POLICY_WEIGHT);
        let rounded = |logit: f32| (logit * LOGIT_UNIT as f32 + 0.5).floor();
        let best =
            self.tape.outputs[MOVES..][..moves.len()].iter().copied().fold(f32::MIN, f32::max);
        let (mut block_weights, mut gated) = ([None; BLOCKS], [None; 2 * GATED_CLASSES]);
        for (place, &MoveFeatures { point, classes, .. }) in moves.iter().enumerate() {
            if rounded(self.tape.outputs[MOVES + place]) < rounded(best) - SHORTLIST_MARGIN as f32 {
                continue;
            }
            let (output, block) = (MOVES + moves.len() + place, block(features.size, point));
            let weights = match block_weights[block] {
                Some(weights) => weights,
                None => *block_weights[block].insert(self.block_policy(block, &hidden.regions)),
            };
            self.tape.dot(vector(point, self.mover), weights, output);
            for (direction, [own, other]) in Direction::ALL.into_iter().zip(classes) {
                let gates = [gate(0, own), gate(1, other)];
                if gates != [None; 2] {
                    let line = self.line(point, direction);
                    for gate in gates.into_iter().flatten() {
                        let weights = match gated[gate] {
                            Some(weights) => weights,
                            None => *gated[gate].insert(self.gated(line_weights, gate)),
                        };
                        self.tape.dot(line, weights, output);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn block_policy(&mut self, block: usize, regions: &[Variable; REGIONS]) -> Variable {
        let around = regions_of(block).map(|region| regions[region]);
        let inputs = self.tape.sum(around, shrunk(BYTES, BLOCK_SHRINK));
        self.layer(HEAD.block_policy, &[inputs], POLICY_WEIGHT)
    }

    #[inline(always)]
    fn line(&mut self, point: Point, direction: Direction) -> Variable {
        let mut vectors = [[Variable::default(); 2]; LINE_REACH as usize];
        for (steps, pair) in (1..).zip(&mut vectors) {
            *pair = [-steps, steps].map(|steps| vector(direction.walk(point, steps), self.mover));
        }
        self.tape.sum(vectors.as_flattened().iter().copied(), shrunk(BYTES, 1))
    }

    #[inline(always)]
    fn gated(&mut self, weights: Variable, gate: usize) -> Variable {
        let gate = self.weights(HEAD.gate(gate));
        self.tape.times(weights, gate, POLICY_WEIGHT)
    }
}
