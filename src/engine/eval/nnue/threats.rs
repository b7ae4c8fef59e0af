//! The threat layer, which looks closely at each point where a side could make a three or more.
//!
//! A threat is worth what it leads to, and that lies on its lines: the points that it would raise,
//! and the blocks that it would force. No sum over the board can tell which threat has which.

use std::array::from_fn;

use super::channels::{Channels, reorder};
use super::dense::{ByteDense, Row};
use super::layout::*;
use super::points::PointVectors;
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Colour, Direction, LineClass, Point, PointMap, Threat};

type ThreatChannels = Channels<{ SIZES.threat }>;

/// Each colour's threat on each point, as that colour's view. Where a colour has no threat, its view
/// is left over from some earlier position.
pub(super) struct ThreatFeatures(Box<PointMap<ThreatChannels>>);

impl Default for ThreatFeatures {
    fn default() -> Self {
        Self(Box::new(PointMap::filled(Channels::ZERO)))
    }
}

/// Policy weights for a move's threats: by whether black has one there, and whether white has.
pub(super) struct ThreatWeights([[ThreatChannels; 2]; 2]);

impl ThreatWeights {
    #[inline(always)]
    pub fn new(weights: ThreatChannels) -> Self {
        let mut masked = [[Channels::ZERO; 2]; 2];
        for part in 0..SIZES.threat {
            let (black, white) = (2 * part, 2 * part + 1);
            *masked[1][0].view_mut(black) = *weights.view(black);
            *masked[0][1].view_mut(white) = *weights.view(white);
        }
        masked[1][1] = weights;
        Self(masked)
    }

    #[inline(always)]
    pub fn weigh(
        &self,
        set: impl InstructionSet,
        ThreatFeatures(features): &ThreatFeatures,
        board: &Board,
        point: Point,
    ) -> i32 {
        let black = board.shape(point, Colour::Black).is_at_least(Threat::Three);
        let white = board.shape(point, Colour::White).is_at_least(Threat::Three);
        Channels::dot(set, [[&features[point], &self.0[usize::from(black)][usize::from(white)]]])
    }
}

/// For each side, the sum of its threats' features and then their maximum, as activations.
type Pools = [[[Row; SIZES.threat]; 2]; 2];

/// For the mover's threats, and for the opponent's.
pub(super) struct Threats([ThreatLayer; 2]);

struct ThreatLayer {
    /// For each mover, and each class that the threat makes on a line.
    gates: [[Channels; LineClass::ALL.len()]; 2],
    parts: [ByteDense<{ 2 * HEAD.views }>; SIZES.threat],
}

impl Threats {
    pub fn new(rows: &[Row]) -> Self {
        Self([0, 1].map(|side| ThreatLayer::new(rows, side)))
    }

    /// Fills in the threat features, and pools them.
    #[inline(always)]
    pub fn pool(
        &self,
        set: impl InstructionSet,
        board: &Board,
        points: &PointVectors,
        ThreatFeatures(found): &mut ThreatFeatures,
    ) -> Pools {
        let mut pools = [[[[0; _]; _]; _]; _];
        for (side, layer) in self.0.iter().enumerate() {
            let colour = if side == 0 { board.mover() } else { !board.mover() };
            let threats = board.points_with(colour, Threat::Three);
            let (mut sums, mut largest) =
                ([[0_u16; WIDTH]; SIZES.threat], [[0; WIDTH]; SIZES.threat]);
            for point in threats.iter() {
                let inputs = layer.inputs(set, board, points, point, colour);
                for (part, dense) in layer.parts.iter().enumerate() {
                    let features = set.narrow(dense.apply(set, &inputs), BYTE_UNIT, 0, 127);
                    for (unit, &feature) in features.iter().enumerate() {
                        sums[part][unit] += feature as u16;
                        largest[part][unit] = feature.max(largest[part][unit]);
                    }
                    *found[point].view_mut(2 * part + colour as usize) = set.bytes(features);
                }
            }
            let [sum_pool, max_pool] = &mut pools[side];
            for (pool, &sum) in sum_pool.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *pool = sum.min(MAX_SUM) as i16 * SUM_FACTOR;
            }
            for (pool, &most) in max_pool.as_flattened_mut().iter_mut().zip(largest.as_flattened())
            {
                *pool = most * (HEAD_UNIT / FEATURE_UNIT) as i16;
            }
        }
        pools
    }
}

const SUM_FACTOR: i16 = (HEAD_UNIT / FEATURE_UNIT / POOL_SHRINK) as i16;
const MAX_SUM: u16 = MAX_ACTIVATION as u16 / SUM_FACTOR as u16;

impl ThreatLayer {
    fn new(rows: &[Row], side: usize) -> Self {
        let gate = |mover: Colour, class: LineClass| {
            let mut channels = Channels::ZERO;
            if let Some(gate) = gate(side, class) {
                for (view, row) in rows[HEAD.threat_gate(gate)].iter().enumerate() {
                    *channels.view_mut(reorder(view, mover)) = row.map(|weight| weight as i8);
                }
            }
            channels
        };
        Self {
            gates: Colour::BOTH.map(|mover| LineClass::ALL.map(|class| gate(mover, class))),
            parts: from_fn(|part| ByteDense::new(rows, HEAD.threat[side], part)),
        }
    }

    /// The point's own vector, and then the gated sum of its lines. Each has the mover's view first.
    #[inline(always)]
    fn inputs(
        &self,
        set: impl InstructionSet,
        board: &Board,
        points: &PointVectors,
        point: Point,
        colour: Colour,
    ) -> [[i8; WIDTH]; 2 * HEAD.views] {
        let (mover, lines) = (board.mover(), points.lines(point));
        let mut pairs = [[&Channels::ZERO; 2]; 4];
        for direction in Direction::ALL {
            let class = board.class(point, colour, direction);
            pairs[direction as usize] =
                [&lines[direction as usize], &self.gates[mover][class as usize]];
        }
        let mixed: Channels = Channels::mix(set, pairs);
        let mut inputs = [[0; WIDTH]; 2 * HEAD.views];
        for view in 0..HEAD.views {
            inputs[reorder(view, mover)] = *points.vectors[point].view(view);
            inputs[HEAD.views + reorder(view, mover)] = *mixed.view(view);
        }
        inputs
    }
}
