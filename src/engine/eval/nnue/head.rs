//! From the sums over the board to a value, and to the policy.

use anyhow::{Result, ensure};

use super::dense::{Dense, PRODUCT_UNIT, PolicyLayer, Row, rescale, to_logit};
use super::layout::*;
use super::points::Blocks;
use super::refinement::{PolicyInputs, PolicyRefinement};
use super::regions::{RegionFeatures, Regions};
use crate::engine::eval::context::{OFFSET_FEATURES, move_offsets};
use crate::engine::eval::{Evaluation, Score};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point};

/// What a head has worked out about a position.
#[derive(Default)]
pub(super) struct Summary {
    /// The last hidden layer.
    pub layer: Row,
    pub regions: RegionFeatures,
}

pub(super) struct Head {
    first: [Dense; FIRST_LAYER.parts],
    second: Dense,
    base_policy: PolicyLayer,
    /// The weights and bias of the value, and of the uncertainty.
    outputs: [(Row, i32); 2],
    offsets: [i16; OFFSET_FEATURES],
    regions: Regions,
    refinement: PolicyRefinement,
}

impl Head {
    pub fn new(rows: &[Row]) -> Result<Self> {
        let is_safe = |(place, row): (usize, &Row)| {
            let most = if holds_bytes(place) { 127 } else { MAX_HEAD_WEIGHT };
            row.iter().all(|&weight| i32::from(weight).abs() <= most)
        };
        ensure!(rows.iter().enumerate().all(is_safe), "the network file has a weight out of range");
        Ok(Self {
            first: std::array::from_fn(|part| Dense::new(rows, FIRST_LAYER, part)),
            second: Dense::new(rows, SECOND_LAYER, 0),
            base_policy: PolicyLayer::new(rows, BASE_POLICY),
            outputs: [0, 1].map(|output| {
                (rows[OUTPUT_ROWS + output], i32::from(rows[OUTPUT_ROWS + 2][output]) * HEAD_UNIT)
            }),
            offsets: rows[OFFSET_ROWS..].as_flattened()[..OFFSET_FEATURES].try_into()?,
            regions: Regions::new(rows),
            refinement: PolicyRefinement::new(rows),
        })
    }

    #[inline(always)]
    pub fn summarise(
        &self,
        set: impl InstructionSet,
        blocks: &Blocks,
        board: &Board,
        summary: &mut Summary,
    ) {
        let sums = blocks.total();
        let mut inputs = [0; FIRST_LAYER.inputs];
        let (views, _) = sums.as_chunks::<WIDTH>();
        for (side, viewer) in [board.mover(), !board.mover()].into_iter().enumerate() {
            for (input, sum) in inputs[side * WIDTH..].iter_mut().zip(views[viewer as usize]) {
                *input = sum.min(MAX_ACTIVATION as u16) as i16;
            }
        }
        let (threats, pool) = inputs[2 * WIDTH..].split_at_mut(THREAT_INPUTS);
        threats.copy_from_slice(&threat_inputs(board));
        pool.copy_from_slice(&self.regions.pool(set, blocks, board.mover(), &mut summary.regions));

        let mut first = [[0; WIDTH]; FIRST_LAYER.parts];
        for (outputs, part) in first.iter_mut().zip(&self.first) {
            *outputs = part.activate(set, &inputs);
        }
        summary.layer = self.second.activate(set, first.as_flattened());
    }

    #[inline(always)]
    pub fn evaluation(&self, summary: &Summary) -> Evaluation {
        let uncertainty = output(&self.outputs[1], &summary.layer, UNCERTAINTY_UNIT);
        Evaluation {
            score: Score::estimate(output(&self.outputs[0], &summary.layer, Score::PER_LOGIT)),
            uncertainty: uncertainty.clamp(0, Evaluation::MAX_UNCERTAINTY.into()) as u8,
        }
    }

    /// A move's base logit is its point's vector times the policy weights, plus a bias for where
    /// it lies from the last moves.
    #[inline(always)]
    pub fn policy(
        &self,
        set: impl InstructionSet,
        view: &PolicyInputs,
        points: &[Point],
        logits: &mut [i32],
    ) {
        let policy_weights = self.base_policy.apply(set, view.hidden, view.board.mover());
        let offsets = move_offsets(view.board);
        for (&point, logit) in points.iter().zip(&mut *logits) {
            let [last, own_last] = offsets(point);
            let nearness = i32::from(self.offsets[last]) + i32::from(self.offsets[own_last]);
            let product = set.dot([[&view.points.vectors[point], &policy_weights]]);
            *logit = to_logit(product + nearness * (PRODUCT_UNIT / HEAD_UNIT));
        }
        self.refinement.refine(set, view, points, logits);
    }
}

/// A weighted sum of a layer, at this many to the `unit`.
#[inline(always)]
fn output((weights, bias): &(Row, i32), layer: &Row, unit: i32) -> i32 {
    let products = layer.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
    rescale(rescale(products.sum::<i32>() + bias, HEAD_UNIT) * unit, HEAD_UNIT)
}
