//! Refining the policy for its best moves, by their threats, and by what lies around each and
//! along its lines.
//!
//! A three is worth most if its line runs through other good points, which no one point can see.

use std::array::from_fn;

use super::channels::{Channels, reorder};
use super::dense::{self, BYTE_SUM_UNIT, ByteDense, PolicyLayer, Row, to_logit};
use super::head::Summary;
use super::layout::*;
use super::points::PointVectors;
use super::threats::ThreatWeights;
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Colour, Direction, LineClass, Point};

/// All that the policy looks at.
pub(super) struct PolicyInputs<'a> {
    pub board: &'a Board,
    pub points: &'a PointVectors,
    pub summary: &'a Summary,
}

pub(super) struct PolicyRefinement {
    block_policy: [ByteDense<{ SIZES.region }>; HEAD.views],
    line_policy: PolicyLayer,
    threat_policy: PolicyLayer<{ SIZES.threat }>,
    /// For each mover, in the order of a point's vector.
    gates: [[[Row; HEAD.views]; 2 * GATED_CLASSES]; 2],
}

impl PolicyRefinement {
    pub fn new(rows: &[Row]) -> Self {
        let gate = |number, mover| from_fn(|view| rows[HEAD.gate(number)][reorder(view, mover)]);
        Self {
            block_policy: from_fn(|view| ByteDense::new(rows, HEAD.block_policy, view)),
            line_policy: PolicyLayer::new(rows, HEAD.line_policy),
            threat_policy: PolicyLayer::new(rows, HEAD.threat_policy),
            gates: Colour::BOTH.map(|mover| from_fn(|number| gate(number, mover))),
        }
    }

    /// Corrects the logits that come near the best.
    #[inline(always)]
    pub fn refine(
        &self,
        set: impl InstructionSet,
        view: &PolicyInputs,
        points: &[Point],
        logits: &mut [i32],
    ) {
        let mover = view.board.mover();
        let board = view.board;
        let mut line_weights = [[Channels::ZERO; LineClass::ALL.len()]; 2];
        self.gate(set, view, &mut line_weights);
        let threat_weights =
            ThreatWeights::new(self.threat_policy.apply(set, &view.summary.layer, mover));
        let (mut block_weights, mut is_known) = ([Channels::ZERO; BLOCKS], [false; BLOCKS]);
        let floor =
            logits.iter().copied().fold(i32::MIN, i32::max).saturating_sub(SHORTLIST_MARGIN);
        for (&point, logit) in points.iter().zip(logits) {
            if *logit < floor {
                continue;
            }
            let block = view.points.block(point);
            if !std::mem::replace(&mut is_known[block], true) {
                let inputs = view.summary.regions.around(set, block);
                for view in 0..HEAD.views {
                    let sums = self.block_policy[reorder(view, mover)].apply(set, &inputs);
                    *block_weights[block].view_mut(view) =
                        dense::policy_weights(set, sums, BYTE_SUM_UNIT);
                }
            }
            let lines = view.points.lines(point);
            let mut pairs = [[&view.points.vectors[point], &block_weights[block]]; 9];
            for colour in Colour::BOTH {
                for direction in Direction::ALL {
                    let class = board.class(point, colour, direction);
                    pairs[1 + 4 * colour as usize + direction as usize] =
                        [&lines[direction as usize], &line_weights[colour][class as usize]];
                }
            }
            let threats = threat_weights.weigh(set, &view.summary.threats, board, point);
            *logit += to_logit(Channels::dot(set, pairs) + threats);
        }
    }

    /// Finds the policy weights of a line, by the class that each colour would make on it.
    #[inline(always)]
    fn gate(
        &self,
        set: impl InstructionSet,
        view: &PolicyInputs,
        gated: &mut [[Channels; LineClass::ALL.len()]; 2],
    ) {
        let mover = view.board.mover();
        let mut policy_weights = self.line_policy.apply(set, &view.summary.layer, mover);
        let (sides, _) = self.gates[mover].as_chunks::<GATED_CLASSES>();
        for (gates, colour) in sides.iter().zip([mover, !mover]) {
            for (gated, gate) in gated[colour][LineClass::Two as usize..].iter_mut().zip(gates) {
                for (view, gate) in gate.iter().enumerate() {
                    let (weights, mut products) = (policy_weights.view_mut(view), [0; WIDTH]);
                    for (channel, product) in products.iter_mut().enumerate() {
                        // Both factors are bytes, so 16 bits will do.
                        let rounded =
                            i16::from(weights[channel]) * gate[channel] + BYTE_UNIT as i16 / 2;
                        *product = (rounded >> BYTE_UNIT.ilog2()).max(-127);
                    }
                    *gated.view_mut(view) = set.bytes(products);
                }
            }
        }
    }
}
