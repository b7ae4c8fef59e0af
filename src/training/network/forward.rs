//! The heads in floating point, step for step as the engine has them.

use super::features::{Features, Move};
use super::points::{MAX_CHANNEL, block_sum, vector};
use super::row::Row;
use super::tape::{Limit, Node, Tape};
use crate::engine::eval::RATING_PER_LOGIT;
use crate::engine::eval::network::design::{Design, Layer, Version, local};
use crate::engine::eval::network::layout::*;
use crate::game::{Colour, Direction, Point};

/// The outputs. Each move's first rating comes next, and then what the second look adds to each.
pub(super) const VALUE: usize = 0;
pub(super) const DOUBT: usize = 1;
pub(super) const MOVES: usize = 2;

const MAX_HIDDEN: f32 = MAX_ACTIVATION as f32 / HEAD_UNIT as f32;
const MAX_WISH: f32 = 127.0 / WISH_UNIT as f32;
const HIDDEN: Limit = Limit { factor: 1.0, steps: HEAD_UNIT as f32, low: 0.0, high: MAX_HIDDEN };
const BYTES: Limit = Limit { factor: 1.0, steps: FEATURE_UNIT as f32, low: 0.0, high: MAX_CHANNEL };
const WISH: Limit = Limit { factor: 1.0, steps: WISH_UNIT as f32, low: -MAX_WISH, high: MAX_WISH };

/// For a sum that cannot be negative, and that should learn even where it is zero.
const fn shrunk(limit: Limit, divisor: i32) -> Limit {
    Limit { factor: 1.0 / divisor as f32, low: -1.0, ..limit }
}

/// The mover's, and the opponent's.
type Views = [Node; 2];

/// The rectified units that lead to the value.
pub(super) struct Hidden {
    pub sums: Views,
    pub findings: Option<[Node; REGIONS]>,
    /// Each part, with its width.
    pub first: Vec<(Node, usize)>,
    pub second: Node,
}

struct Head<'a, 'b> {
    tape: &'a mut Tape<'b>,
    design: &'a Design,
    start: usize,
    viewers: [Colour; 2],
}

#[inline(always)]
pub(super) fn forward(design: &Design, tape: &mut Tape, features: &Features) -> Hidden {
    tape.restart(MOVES + 2 * features.moves.len());
    let start = HEAD_ROWS + features.head * design.head_length;
    let mut head = Head { tape, design, start, viewers: [features.mover, !features.mover] };
    let findings = if design.version == Version::Two { Some(head.regions()) } else { None };
    let hidden = head.hidden(features, findings);
    let summary = hidden.second;
    for output in [VALUE, DOUBT] {
        let weights = head.tape.weights(start + design.outputs + output);
        head.tape.dot(weights, summary, output);
        head.tape.bias(start + design.outputs + 2, output, output);
    }
    if !features.moves.is_empty() {
        head.first_look(summary, &features.moves);
        if let Some(findings) = &findings {
            head.second_look(summary, findings, features);
        }
    }
    hidden
}

impl Head<'_, '_> {
    #[inline(always)]
    fn layer(&mut self, layer: Layer, part: usize, inputs: &[(Node, usize)], limit: Limit) -> Node {
        let sums = self.tape.dense(self.start + layer.part(part), inputs);
        self.tape.limit(sums, limit)
    }

    #[inline(always)]
    fn wishes(&mut self, layer: Layer, input: Node) -> Views {
        let mut wishes = Views::default();
        for (side, wishes) in wishes.iter_mut().enumerate() {
            *wishes = self.layer(layer, side, &[(input, WIDTH)], WISH);
        }
        wishes
    }

    #[inline(always)]
    fn sum(&mut self, terms: impl IntoIterator<Item = Node>, limit: Limit) -> Node {
        let sum = self.tape.sum(terms);
        self.tape.limit(sum, limit)
    }

    #[inline(always)]
    fn rate(&mut self, vectors: Views, wishes: Views, output: usize) {
        self.tape.dot(vectors[0], wishes[0], output);
        self.tape.dot(vectors[1], wishes[1], output);
    }

    #[inline(always)]
    fn regions(&mut self) -> [Node; REGIONS] {
        let mut findings = [Node::default(); _];
        for (region, finding) in findings.iter_mut().enumerate() {
            let mut inputs = [(Node::default(), WIDTH); 2];
            for ((input, _), viewer) in inputs.iter_mut().zip(self.viewers) {
                let blocks = blocks_of(region).map(|block| block_sum(block, viewer));
                *input = self.sum(blocks, shrunk(BYTES, REGION_SHRINK));
            }
            *finding = self.layer(local::REGION, 0, &inputs, BYTES);
        }
        findings
    }

    #[inline(always)]
    fn hidden(&mut self, features: &Features, findings: Option<[Node; REGIONS]>) -> Hidden {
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
        if let Some(findings) = findings {
            inputs.push((self.sum(findings, shrunk(HIDDEN, POOL_SHRINK)), WIDTH));
        }
        let mut first = Vec::with_capacity(2);
        for part in 0..self.design.first.parts {
            first.push((self.layer(self.design.first, part, &inputs, HIDDEN), WIDTH));
        }
        let second = self.layer(self.design.second, 0, &first, HIDDEN);
        Hidden { sums: [inputs[0].0, inputs[1].0], findings, first, second }
    }

    #[inline(always)]
    fn first_look(&mut self, summary: Node, moves: &[Move]) {
        let wishes = self.wishes(self.design.wishes, summary);
        for (output, &Move { point, offsets, .. }) in (MOVES..).zip(moves) {
            self.rate(self.viewers.map(|viewer| vector(point, viewer)), wishes, output);
            for offset in offsets {
                let row = self.start + self.design.offsets + offset / WIDTH;
                self.tape.bias(row, offset % WIDTH, output);
            }
        }
    }

    #[inline(always)]
    fn second_look(&mut self, summary: Node, findings: &[Node; REGIONS], features: &Features) {
        let (moves, line_wishes) = (&features.moves, self.wishes(local::LINE_WISHES, summary));
        let rating = |logit: f32| (logit * RATING_PER_LOGIT as f32 + 0.5).floor();
        let best =
            self.tape.outputs[MOVES..][..moves.len()].iter().copied().fold(f32::MIN, f32::max);
        let (mut block_wishes, mut gated) = ([None; BLOCKS], [None; 2 * local::GATED_CLASSES]);
        for (place, &Move { point, classes, .. }) in moves.iter().enumerate() {
            if rating(self.tape.outputs[MOVES + place]) < rating(best) - SHORTLIST_MARGIN as f32 {
                continue;
            }
            let (output, block) = (MOVES + moves.len() + place, block(features.size, point));
            let wishes = match block_wishes[block] {
                Some(wishes) => wishes,
                None => *block_wishes[block].insert(self.wishes_in(block, findings)),
            };
            self.rate(self.viewers.map(|viewer| vector(point, viewer)), wishes, output);
            for (direction, [own, other]) in Direction::ALL.into_iter().zip(classes) {
                let gates = [local::gate(0, own), local::gate(1, other)];
                if gates != [None; 2] {
                    let line = self.line(point, direction);
                    for gate in gates.into_iter().flatten() {
                        let wishes = match gated[gate] {
                            Some(wishes) => wishes,
                            None => *gated[gate].insert(self.gated(line_wishes, gate)),
                        };
                        self.rate(line, wishes, output);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn wishes_in(&mut self, block: usize, findings: &[Node; REGIONS]) -> Views {
        let around = regions_of(block).map(|region| findings[region]);
        let input = self.sum(around, shrunk(BYTES, BLOCK_SHRINK));
        self.wishes(local::BLOCK_WISHES, input)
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
    fn gated(&mut self, mut wishes: Views, gate: usize) -> Views {
        for (side, wishes) in wishes.iter_mut().enumerate() {
            let gate = self.tape.weights(self.start + local::GATES + 2 * gate + side);
            let product = self.tape.times(*wishes, gate);
            *wishes = self.tape.limit(product, WISH);
        }
        wishes
    }
}
