//! The base policy, and its refinement.

use super::super::features::{Features, MoveFeatures};
use super::super::points::vector;
use super::super::tape::{Limit, Variable};
use super::{BYTES, Head, Hidden, MOVES, shrunk};
use crate::engine::eval::LOGIT_UNIT;
use crate::engine::eval::nnue::layout::*;
use crate::game::Direction;

const MAX_POLICY_WEIGHT: f32 = 127.0 / POLICY_WEIGHT_UNIT as f32;
const POLICY_WEIGHT: Limit = Limit {
    factor: 1.0,
    steps: POLICY_WEIGHT_UNIT as f32,
    low: -MAX_POLICY_WEIGHT,
    high: MAX_POLICY_WEIGHT,
};

impl Head<'_, '_> {
    #[inline(always)]
    pub fn base_policy(&mut self, summary: Variable, moves: &[MoveFeatures]) {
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
    pub fn refine_policy(&mut self, hidden: &Hidden, features: &Features) {
        let moves = &features.moves;
        let line_weights = self.layer(HEAD.line_policy, &[hidden.second], POLICY_WEIGHT);
        let threat_weights = self.layer(HEAD.threat_policy, &[hidden.second], POLICY_WEIGHT);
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
            for (side, threats) in hidden.threats.iter().enumerate() {
                let Some(features) = threats.on(point) else { continue };
                for part in 0..SIZES.threat {
                    self.tape.dot(
                        features.part(part),
                        threat_weights.part(2 * part + side),
                        output,
                    );
                }
            }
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
    fn gated(&mut self, weights: Variable, gate: usize) -> Variable {
        let gate = self.weights(HEAD.gate(gate));
        self.tape.products(&[[weights, gate]], POLICY_WEIGHT)
    }
}
