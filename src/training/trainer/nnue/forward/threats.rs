//! The threat layer.

use super::super::features::ThreatPoint;
use super::super::points::vector;
use super::super::tape::Variable;
use super::{BYTES, HIDDEN, Head, shrunk};
use crate::engine::eval::nnue::layout::*;
use crate::game::{Direction, Point};

/// What the layer makes of one side's threats.
pub struct Threats {
    features: Vec<(Point, Variable)>,
    pub sum: Variable,
    pub largest: Variable,
}

impl Threats {
    #[inline(always)]
    pub fn on(&self, point: Point) -> Option<Variable> {
        self.features.iter().find(|&&(threat, _)| threat == point).map(|&(_, features)| features)
    }
}

impl Head<'_, '_> {
    #[inline(always)]
    pub fn threats(&mut self, side: usize, threats: &[ThreatPoint]) -> Threats {
        let (mut features, mut gates) =
            (Vec::with_capacity(threats.len()), [None; 2 * GATED_CLASSES]);
        for &ThreatPoint { point, classes } in threats {
            let (mut pairs, mut count) = ([[Variable::default(); 2]; 4], 0);
            for (direction, class) in Direction::ALL.into_iter().zip(classes) {
                let Some(gate) = gate(side, class) else { continue };
                let weights = match gates[gate] {
                    Some(weights) => weights,
                    None => *gates[gate].insert(self.weights(HEAD.threat_gate(gate))),
                };
                pairs[count] = [self.line(point, direction), weights];
                count += 1;
            }
            // Black's overline may have no line that counts.
            let lines = match count {
                0 => self.tape.zero(HEAD.views),
                _ => self.tape.products(&pairs[..count], BYTES),
            };
            let sources = [vector(point, self.mover), lines];
            features.push((point, self.layer(HEAD.threat[side], &sources, BYTES)));
        }
        let zero = self.tape.zero(SIZES.threat);
        let terms = || [zero].into_iter().chain(features.iter().map(|&(_, features)| features));
        let sum = self.tape.sum(terms(), shrunk(HIDDEN, POOL_SHRINK));
        Threats { sum, largest: self.tape.largest(terms()), features }
    }
}
