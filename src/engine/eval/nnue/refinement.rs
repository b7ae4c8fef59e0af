//! Refining the policy for its best moves, by what lies around each and along its lines.
//!
//! A three is worth most if its line runs through other good points, which no one point can see.

use super::dense::{self, BYTE_SUM_UNIT, ByteDense, PolicyLayer, Row, to_logit};
use super::layout::*;
use super::points::PointVectors;
use super::regions::RegionFeatures;
use crate::engine::simd::{InstructionSet, Vector};
use crate::game::{Board, Colour, Direction, LineClass, Point};

/// All that the policy looks at.
pub(super) struct PolicyInputs<'a> {
    pub board: &'a Board,
    pub points: &'a PointVectors,
    /// The last hidden layer.
    pub hidden: &'a Row,
    pub regions: &'a RegionFeatures,
}

pub(super) struct PolicyRefinement {
    block_policy: [ByteDense<1>; 2],
    line_policy: PolicyLayer,
    /// For each mover, in the order of a point's vector.
    gates: [[[i16; 2 * WIDTH]; 2 * GATED_CLASSES]; 2],
}

impl PolicyRefinement {
    pub fn new(rows: &[Row]) -> Self {
        let (pairs, _) = rows[GATES..HEAD_LENGTH].as_chunks::<2>();
        let gate = |number: usize, mover: Colour| {
            std::array::from_fn(|place| {
                pairs[number][(place / WIDTH) ^ mover as usize][place % WIDTH]
            })
        };
        Self {
            block_policy: [0, 1].map(|side| ByteDense::new(rows, BLOCK_POLICY, side)),
            line_policy: PolicyLayer::new(rows, LINE_POLICY),
            gates: Colour::BOTH.map(|mover| std::array::from_fn(|number| gate(number, mover))),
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
        let mut line_weights = [[Vector::ZERO; LineClass::ALL.len()]; 2];
        self.gate(set, view, &mut line_weights);
        let (mut block_weights, mut is_known) = ([Vector::ZERO; BLOCKS], [false; BLOCKS]);
        let floor =
            logits.iter().copied().fold(i32::MIN, i32::max).saturating_sub(SHORTLIST_MARGIN);
        for (&point, logit) in points.iter().zip(logits) {
            if *logit < floor {
                continue;
            }
            let block = view.points.block(point);
            if !std::mem::replace(&mut is_known[block], true) {
                let inputs = [view.regions.around(set, block)];
                let [black, white] = [&self.block_policy[mover], &self.block_policy[!mover]];
                let sums = [black.apply(set, &inputs), white.apply(set, &inputs)];
                block_weights[block] = dense::policy_weights(set, sums, BYTE_SUM_UNIT);
            }
            let lines = [
                line(view, point, Direction::Row),
                line(view, point, Direction::Column),
                line(view, point, Direction::Falling),
                line(view, point, Direction::Rising),
            ];
            let mut pairs = [[&view.points.vectors[point], &block_weights[block]]; 9];
            for colour in Colour::BOTH {
                for direction in Direction::ALL {
                    let class = board.class(point, colour, direction);
                    pairs[1 + 4 * colour as usize + direction as usize] =
                        [&lines[direction as usize], &line_weights[colour][class as usize]];
                }
            }
            *logit += to_logit(set.dot(pairs));
        }
    }

    /// Finds the policy weights of a line, by the class that each colour would make on it.
    #[inline(always)]
    fn gate(
        &self,
        set: impl InstructionSet,
        view: &PolicyInputs,
        gated: &mut [[Vector; LineClass::ALL.len()]; 2],
    ) {
        let mover = view.board.mover();
        let policy_weights = self.line_policy.apply(set, view.hidden, mover);
        let (sides, _) = self.gates[mover].as_chunks::<GATED_CLASSES>();
        for (gates, colour) in sides.iter().zip([mover, !mover]) {
            for (gated, gate) in gated[colour][LineClass::Two as usize..].iter_mut().zip(gates) {
                let mut products = [0; 2 * WIDTH];
                for (channel, product) in products.iter_mut().enumerate() {
                    // Both factors are bytes, so 16 bits will do.
                    let rounded =
                        i16::from(policy_weights.0[channel]) * gate[channel] + BYTE_UNIT as i16 / 2;
                    *product = (rounded >> BYTE_UNIT.ilog2()).max(-127);
                }
                for (view, &products) in
                    gated.0.as_chunks_mut().0.iter_mut().zip(products.as_chunks().0)
                {
                    *view = set.bytes(products);
                }
            }
        }
    }
}

/// The sum of a point's neighbours on one line. Those off the board are zero.
#[inline(always)]
fn line(view: &PolicyInputs, point: Point, direction: Direction) -> Vector {
    let vector = |steps| view.points.vectors.along(point, direction, steps);
    let mut sum = vector(1).plus(vector(-1));
    for steps in 2..LINE_REACH + 1 {
        sum = sum.plus(vector(steps)).plus(vector(-steps));
    }
    sum
}
