//! The heads in floating point, step for step as the engine has them.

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

/// The mover's, and the opponent's.
type Views = [Variable; 2];

/// The rectified units that lead to the value.
pub(super) struct Hidden {
    pub sums: Views,
    pub regions: [Variable; REGIONS],
    /// Each part, with its width.
    pub first: Vec<(Variable, usize)>,
    pub second: Variable,
}

struct Head<'a, 'b> {
    tape: &'a mut Tape<'b>,
    start: usize,
    viewers: [Colour; 2],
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
    let start = HEAD_ROWS + features.head * HEAD_LENGTH;
    let mut head = Head { tape, start, viewers: [features.mover, !features.mover] };
    let regions = head.regions();
    let hidden = head.hidden(features, regions);
    let summary = hidden.second;
    for output in [VALUE, UNCERTAINTY] {
        let weights = head.tape.weights(start + OUTPUT_ROWS + output);
        head.tape.dot(weights, summary, output);
        head.tape.bias(start + OUTPUT_ROWS + 2, output, output);
    }
    if !features.moves.is_empty() {
        head.base_policy(summary, &features.moves);
        head.refine_policy(summary, &regions, features);
    }
    hidden
}

impl Head<'_, '_> {
    #[inline(always)]
    fn layer(
        &mut self,
        layer: Layer,
        part: usize,
        inputs: &[(Variable, usize)],
        limit: Limit,
    ) -> Variable {
        let sums = self.tape.dense(self.start + layer.part(part), inputs);
        self.tape.limit(sums, limit)
    }

    #[inline(always)]
    fn policy_layer(&mut self, layer: Layer, input: Variable) -> Views {
        let mut weights = Views::default();
        for (side, weights) in weights.iter_mut().enumerate() {
            *weights = self.layer(layer, side, &[(input, WIDTH)], POLICY_WEIGHT);
        }
        weights
    }

    #[inline(always)]
    fn sum(&mut self, terms: impl IntoIterator<Item = Variable>, limit: Limit) -> Variable {
        let sum = self.tape.sum(terms);
        self.tape.limit(sum, limit)
    }

    #[inline(always)]
    fn add_product(&mut self, vectors: Views, weights: Views, output: usize) {
        self.tape.dot(vectors[0], weights[0], output);
        self.tape.dot(vectors[1], weights[1], output);
    }

    #[inline(always)]
    fn regions(&mut self) -> [Variable; REGIONS] {
        let mut regions = [Variable::default(); _];
        for (region, region_features) in regions.iter_mut().enumerate() {
            let mut inputs = [(Variable::default(), WIDTH); 2];
            for ((input, _), viewer) in inputs.iter_mut().zip(self.viewers) {
                let blocks = blocks_of(region).map(|block| block_sum(block, viewer));
                *input = self.sum(blocks, shrunk(BYTES, REGION_SHRINK));
            }
            *region_features = self.layer(REGION, 0, &inputs, BYTES);
        }
        regions
    }

    #[inline(always)]
    fn hidden(&mut self, features: &Features, regions: [Variable; REGIONS]) -> Hidden {
        let (mut inputs, mut threats) = (Vec::with_capacity(4), Row::default());
        for viewer in self.viewers {
            // The engine reads the sum of the points' bytes as an activation.
            let blocks = (0..BLOCKS).map(|block| block_sum(block, viewer));
            inputs.push((self.sum(blocks, shrunk(HIDDEN, HEAD_UNIT / FEATURE_UNIT)), WIDTH));
        }
        for (input, count) in threats.0.iter_mut().zip(features.threats) {
            *input = f32::from(count) / HEAD_UNIT as f32;
        }
        inputs.push((self.tape.constant(threats), THREAT_INPUTS));
        inputs.push((self.sum(regions, shrunk(HIDDEN, POOL_SHRINK)), WIDTH));
        let mut first = Vec::with_capacity(2);
        for part in 0..FIRST_LAYER.parts {
            first.push((self.layer(FIRST_LAYER, part, &inputs, HIDDEN), WIDTH));
        }
        let second = self.layer(SECOND_LAYER, 0, &first, HIDDEN);
        Hidden { sums: [inputs[0].0, inputs[1].0], regions, first, second }
    }

    #[inline(always)]
    fn base_policy(&mut self, summary: Variable, moves: &[MoveFeatures]) {
        let weights = self.policy_layer(BASE_POLICY, summary);
        for (output, &MoveFeatures { point, offsets, .. }) in (MOVES..).zip(moves) {
            self.add_product(self.viewers.map(|viewer| vector(point, viewer)), weights, output);
            for offset in offsets {
                let row = self.start + OFFSET_ROWS + offset / WIDTH;
                self.tape.bias(row, offset % WIDTH, output);
            }
        }
    }

    #[inline(always)]
    fn refine_policy(
        &mut self,
        summary: Variable,
        regions: &[Variable; REGIONS],
        features: &Features,
    ) {
        let (moves, line_weights) = (&features.moves, self.policy_layer(LINE_POLICY, summary));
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
                None => *block_weights[block].insert(self.block_policy(block, regions)),
            };
            self.add_product(self.viewers.map(|viewer| vector(point, viewer)), weights, output);
            for (direction, [own, other]) in Direction::ALL.into_iter().zip(classes) {
                let gates = [gate(0, own), gate(1, other)];
                if gates != [None; 2] {
                    let line = self.line(point, direction);
                    for gate in gates.into_iter().flatten() {
                        let weights = match gated[gate] {
                            Some(weights) => weights,
                            None => *gated[gate].insert(self.gated(line_weights, gate)),
                        };
                        self.add_product(line, weights, output);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn block_policy(&mut self, block: usize, regions: &[Variable; REGIONS]) -> Views {
        let around = regions_of(block).map(|region| regions[region]);
        let input = self.sum(around, shrunk(BYTES, BLOCK_SHRINK));
        self.policy_layer(BLOCK_POLICY, input)
    }

    #[inline(always)]
    fn line(&mut self, point: Point, direction: Direction) -> Views {
        let mut line = Views::default();
        for (sum, viewer) in line.iter_mut().zip(self.viewers) {
            let steps = (-LINE_REACH..LINE_REACH + 1).filter(|&steps| steps != 0);
            let vectors = steps.map(|steps| vector(direction.walk(point, steps), viewer));
            *sum = self.sum(vectors, shrunk(BYTES, 1));
        }
        line
    }

    #[inline(always)]
    fn gated(&mut self, mut weights: Views, gate: usize) -> Views {
        for (side, weights) in weights.iter_mut().enumerate() {
            let gate = self.tape.weights(self.start + GATES + 2 * gate + side);
            let product = self.tape.times(*weights, gate);
            *weights = self.tape.limit(product, POLICY_WEIGHT);
        }
        weights
    }
}
