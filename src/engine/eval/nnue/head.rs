//! From the points' vectors to a value, and to the policy.

use anyhow::{Result, ensure};

use super::accumulator::Accumulator;
use super::channels::{Channels, reorder};
use super::dense::{HiddenLayer, PRODUCT_UNIT, PolicyLayer, Row, rescale, to_logit};
use super::layout::*;
use super::refinement::{PolicyInputs, PolicyRefinement};
use super::regions::{RegionFeatures, Regions};
use super::threats::{ThreatFeatures, Threats};
use crate::engine::eval::context::{OFFSET_FEATURES, move_offsets};
use crate::engine::eval::{Evaluation, Score};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point};

/// What a head has worked out about a position.
#[derive(Default)]
pub(super) struct Summary {
    /// The last hidden layer.
    pub layer: [Row; SIZES.second],
    pub regions: RegionFeatures,
    pub threats: ThreatFeatures,
}

pub(super) struct Head {
    first: HiddenLayer<{ SIZES.first }>,
    second: HiddenLayer<{ SIZES.second }>,
    base_policy: PolicyLayer,
    /// The weights and bias of the value, and of the uncertainty.
    outputs: [([Row; SIZES.second], i32); 2],
    offsets: [i16; OFFSET_FEATURES],
    regions: Regions,
    threats: Threats,
    refinement: PolicyRefinement,
}

impl Head {
    pub fn new(rows: &[Row]) -> Result<Self> {
        let is_safe = |(place, row): (usize, &Row)| {
            let most = if HEAD.holds_bytes(place) { 127 } else { MAX_HEAD_WEIGHT };
            row.iter().all(|&weight| i32::from(weight).abs() <= most)
        };
        let in_range = rows.iter().enumerate().all(is_safe)
            && HEAD.layers().into_iter().all(|layer| cannot_overflow(rows, layer));
        ensure!(in_range, "the network file has a weight out of range");
        Ok(Self {
            first: HiddenLayer::new(rows, HEAD.first),
            second: HiddenLayer::new(rows, HEAD.second),
            base_policy: PolicyLayer::new(rows, HEAD.base_policy),
            outputs: [0, 1].map(|output| {
                let weights = std::array::from_fn(|part| rows[HEAD.output(output)][part]);
                (weights, i32::from(rows[HEAD.output_biases][output]) * HEAD_UNIT)
            }),
            offsets: rows[HEAD.offsets..].as_flattened()[..OFFSET_FEATURES].try_into()?,
            regions: Regions::new(rows),
            threats: Threats::new(rows),
            refinement: PolicyRefinement::new(rows),
        })
    }

    #[inline(always)]
    pub fn summarise(
        &self,
        set: impl InstructionSet,
        accumulator: &Accumulator,
        board: &Board,
        summary: &mut Summary,
    ) {
        let blocks = accumulator.blocks();
        let sums = blocks.total();
        let mut inputs = [0; HEAD.first.inputs];
        let (views, _) = sums.as_flattened().as_chunks::<WIDTH>();
        for view in 0..HEAD.views {
            let sums = views[reorder(view, board.mover())];
            for (input, sum) in inputs[view * WIDTH..].iter_mut().zip(sums) {
                *input = sum.min(MAX_ACTIVATION as u16) as i16;
            }
        }
        let (counts, pools) = inputs[HEAD.views * WIDTH..].split_at_mut(THREAT_COUNTS);
        counts.copy_from_slice(&threat_counts(board));
        let (regions, threats) = pools.as_chunks_mut().0.split_at_mut(SIZES.region);
        regions.copy_from_slice(&self.regions.pool(
            set,
            blocks,
            board.mover(),
            &mut summary.regions,
        ));
        let pools = self.threats.pool(set, board, &accumulator.points, &mut summary.threats);
        threats.copy_from_slice(pools.as_flattened().as_flattened());

        let first = self.first.apply(set, &inputs);
        summary.layer = self.second.apply(set, first.as_flattened());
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
        let policy_weights = self.base_policy.apply(set, &view.summary.layer, view.board.mover());
        let offsets = move_offsets(view.board);
        for (&point, logit) in points.iter().zip(&mut *logits) {
            let [last, own_last] = offsets(point);
            let nearness = i32::from(self.offsets[last]) + i32::from(self.offsets[own_last]);
            let product = Channels::dot(set, [[&view.points.vectors[point], &policy_weights]]);
            *logit = to_logit(product + nearness * (PRODUCT_UNIT / HEAD_UNIT));
        }
        self.refinement.refine(set, view, points, logits);
    }
}

/// Whether the layer's sums stay within 32 bits, whatever its inputs.
fn cannot_overflow(rows: &[Row], layer: Layer) -> bool {
    let weight = |part, unit: usize| -> i32 {
        rows[layer.part(part)..=layer.bias(part)].iter().map(|row| i32::from(row[unit]).abs()).sum()
    };
    (0..layer.parts).all(|part| (0..WIDTH).all(|unit| weight(part, unit) <= MAX_UNIT_WEIGHT))
}

/// A weighted sum of a layer, at this many to the `unit`.
#[inline(always)]
fn output((weights, bias): &([Row; SIZES.second], i32), layer: &[Row], unit: i32) -> i32 {
    let pairs = layer.as_flattened().iter().zip(weights.as_flattened());
    let products = pairs.map(|(&a, &b)| i32::from(a) * i32::from(b));
    rescale(rescale(products.sum::<i32>() + bias, HEAD_UNIT) * unit, HEAD_UNIT)
}
