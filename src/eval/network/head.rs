//! From the sums over the board to a value, and to what the policy wishes of a move.

use anyhow::{Result, ensure};

use super::accumulator::Sums;
use super::layout::head::{FIRST, OFFSETS, OUTPUTS, SECOND, WISHES};
use super::layout::*;
use crate::eval::context::OFFSET_FEATURES;
use crate::eval::{Evaluation, RATING_PER_LOGIT, Score};
use crate::game::{Board, Colour};
use crate::simd::{InputPair, InstructionSet, Vector};

pub(super) type Layer = [i16; WIDTH];

/// The weights from twice this many inputs to one layer.
struct Dense<const PAIRS: usize> {
    pairs: [InputPair; PAIRS],
    bias: [i32; WIDTH],
}

impl<const PAIRS: usize> Dense<PAIRS> {
    fn new(rows: &[Layer]) -> Self {
        let pair = |pair: usize| {
            InputPair(std::array::from_fn(|out| [rows[2 * pair][out], rows[2 * pair + 1][out]]))
        };
        Self {
            pairs: std::array::from_fn(pair),
            bias: rows[2 * PAIRS].map(|bias| i32::from(bias) * HEAD_UNIT),
        }
    }

    /// The outputs, at `HEAD_UNIT` squared to the unit.
    #[inline(always)]
    fn apply(&self, set: impl InstructionSet, inputs: &[i16]) -> [i32; WIDTH] {
        set.weigh(self.bias, inputs.as_chunks().0, &self.pairs)
    }
}

/// Divides by a power of two, to the nearest whole number.
#[inline(always)]
fn rescale(sum: i32, divisor: i32) -> i32 {
    (sum + divisor / 2) >> divisor.ilog2()
}

#[inline(always)]
fn activate(sums: [i32; WIDTH]) -> Layer {
    let mut layer = [0; WIDTH];
    for (activation, sum) in layer.iter_mut().zip(sums) {
        *activation = rescale(sum, HEAD_UNIT).clamp(0, MAX_ACTIVATION) as i16;
    }
    layer
}

/// A weighted sum of a layer, at this many to the `unit`.
#[inline(always)]
fn output((weights, bias): &(Layer, i32), layer: &Layer, unit: i32) -> i32 {
    let products = layer.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
    rescale(rescale(products.sum::<i32>() + bias, HEAD_UNIT) * unit, HEAD_UNIT)
}

pub(super) struct Head {
    first: Dense<{ INPUTS / 2 }>,
    second: Dense<{ WIDTH / 2 }>,
    wishes: [Dense<{ WIDTH / 2 }>; 2],
    /// The weights and bias of the value, and of the doubt.
    outputs: [(Layer, i32); 2],
    offsets: [i16; OFFSET_FEATURES],
}

impl Head {
    pub fn new(rows: &[Layer]) -> Result<Self> {
        let is_safe = |&weight: &i16| i32::from(weight).abs() <= MAX_HEAD_WEIGHT;
        ensure!(
            rows.as_flattened().iter().all(is_safe),
            "the network file has a weight out of range"
        );
        Ok(Self {
            first: Dense::new(&rows[FIRST..]),
            second: Dense::new(&rows[SECOND..]),
            wishes: WISHES.map(|start| Dense::new(&rows[start..])),
            outputs: [0, 1].map(|output| {
                (rows[OUTPUTS + output], i32::from(rows[OUTPUTS + 2][output]) * HEAD_UNIT)
            }),
            offsets: rows[OFFSETS..].as_flattened().try_into()?,
        })
    }

    /// The last hidden layer.
    #[inline(always)]
    pub fn summarise(&self, set: impl InstructionSet, sums: &Sums, board: &Board) -> Layer {
        let mut inputs = [0; INPUTS];
        let (views, _) = sums.as_chunks::<WIDTH>();
        for (side, viewer) in [board.mover(), !board.mover()].into_iter().enumerate() {
            for (input, sum) in inputs[side * WIDTH..].iter_mut().zip(views[viewer as usize]) {
                *input = sum.min(MAX_ACTIVATION as u16) as i16;
            }
        }
        inputs[2 * WIDTH..].copy_from_slice(&threat_inputs(board));
        let first = activate(self.first.apply(set, &inputs));
        activate(self.second.apply(set, &first))
    }

    #[inline(always)]
    pub fn evaluation(&self, summary: &Layer) -> Evaluation {
        let doubt = output(&self.outputs[1], summary, DOUBT_UNIT);
        Evaluation {
            score: Score::estimate(output(&self.outputs[0], summary, Score::PER_LOGIT)),
            doubt: doubt.clamp(0, Evaluation::MAX_DOUBT.into()) as u8,
        }
    }

    /// What each channel of a point's vector is worth to a move in this position.
    #[inline(always)]
    pub fn wishes(&self, set: impl InstructionSet, summary: &Layer, mover: Colour) -> Vector {
        let mut wishes = Vector::ZERO;
        for (layer, viewer) in self.wishes.iter().zip([mover, !mover]) {
            let (sums, mut view) = (layer.apply(set, summary), [0; WIDTH]);
            for (wish, &sum) in view.iter_mut().zip(&sums) {
                *wish = rescale(sum, HEAD_UNIT * HEAD_UNIT / WISH_UNIT).clamp(-127, 127) as i8;
            }
            wishes.0.as_chunks_mut().0[viewer as usize] = view;
        }
        wishes
    }

    /// A move's rating, from how well it meets the wishes and where it lies from the last moves.
    #[inline(always)]
    pub fn rating(&self, wished: i32, offsets: [usize; 2]) -> i32 {
        const UNIT: i32 = FEATURE_UNIT * WISH_UNIT;
        let nearness = i32::from(self.offsets[offsets[0]]) + i32::from(self.offsets[offsets[1]]);
        rescale(wished + nearness * (UNIT / HEAD_UNIT), UNIT / RATING_PER_LOGIT)
    }
}
