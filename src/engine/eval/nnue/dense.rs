//! Fully connected layers in whole numbers.

use std::array::from_fn;

use super::layout::*;
use crate::engine::eval::LOGIT_UNIT;
use crate::engine::simd::{InputPair, InputQuad, InstructionSet, QUADS, Vector};
use crate::game::Colour;

pub(crate) type Row = [i16; WIDTH];

/// One part of a layer.
pub(super) struct Dense {
    pairs: Vec<InputPair>,
    bias: [i32; WIDTH],
}

impl Dense {
    pub fn new(rows: &[Row], layer: Layer, part: usize) -> Self {
        let (pairs, _) = rows[layer.part(part)..layer.bias(part)].as_chunks();
        let pair = |[a, b]: &[Row; 2]| InputPair(from_fn(|out| [a[out], b[out]]));
        Self {
            pairs: pairs.iter().map(pair).collect(),
            bias: rows[layer.bias(part)].map(|bias| i32::from(bias) * HEAD_UNIT),
        }
    }

    /// The outputs, at `HEAD_UNIT` squared to the unit.
    #[inline(always)]
    fn apply(&self, set: impl InstructionSet, inputs: &[i16]) -> [i32; WIDTH] {
        set.weigh(self.bias, inputs.as_chunks().0, &self.pairs)
    }

    #[inline(always)]
    pub fn activate(&self, set: impl InstructionSet, inputs: &[i16]) -> Row {
        set.narrow(self.apply(set, inputs), HEAD_UNIT, 0, MAX_ACTIVATION as i16)
    }
}

/// One part of a layer whose weights are bytes, and whose inputs are this many rows of bytes.
pub(super) struct ByteDense<const ROWS: usize> {
    quads: [[InputQuad; QUADS]; ROWS],
    bias: [i32; WIDTH],
}

/// The sums of such a layer have this many steps to the unit.
pub(super) const BYTE_SUM_UNIT: i32 = FEATURE_UNIT * BYTE_UNIT;

impl<const ROWS: usize> ByteDense<ROWS> {
    pub fn new(rows: &[Row], layer: Layer, part: usize) -> Self {
        let (quads, _) = rows[layer.part(part)..layer.bias(part)].as_chunks::<4>();
        let quad =
            |number: usize| InputQuad::new(from_fn(|out| quads[number].map(|row| row[out] as i8)));
        Self {
            quads: from_fn(|row| from_fn(|place| quad(row * QUADS + place))),
            bias: rows[layer.bias(part)].map(|bias| i32::from(bias) * (BYTE_SUM_UNIT / HEAD_UNIT)),
        }
    }

    #[inline(always)]
    pub fn apply(&self, set: impl InstructionSet, inputs: &[[i8; WIDTH]; ROWS]) -> [i32; WIDTH] {
        let mut sums = self.bias;
        for (row, quads) in inputs.iter().zip(&self.quads) {
            let row = row.as_chunks().0.try_into().expect("the lengths are equal");
            sums.iter_mut().zip(&set.weigh_bytes(row, quads)).for_each(|(sum, part)| *sum += part);
        }
        sums
    }
}

/// A layer that gives policy weights: what each channel of a point's vector is worth to a move.
pub(super) struct PolicyLayer([Dense; 2]);

impl PolicyLayer {
    pub fn new(rows: &[Row], layer: Layer) -> Self {
        Self([0, 1].map(|side| Dense::new(rows, layer, side)))
    }

    #[inline(always)]
    pub fn apply(&self, set: impl InstructionSet, inputs: &Row, mover: Colour) -> Vector {
        let [black, white] = [&self.0[mover], &self.0[!mover]];
        policy_weights(
            set,
            [black.apply(set, inputs), white.apply(set, inputs)],
            HEAD_UNIT * HEAD_UNIT,
        )
    }
}

/// Policy weights from the sums for black's view and for white's, at this many to the `unit`.
#[inline(always)]
pub(super) fn policy_weights(
    set: impl InstructionSet,
    sums: [[i32; WIDTH]; 2],
    unit: i32,
) -> Vector {
    let mut policy_weights = Vector::ZERO;
    for (view, sums) in policy_weights.0.as_chunks_mut().0.iter_mut().zip(sums) {
        *view = set.bytes(set.narrow(sums, unit / POLICY_WEIGHT_UNIT, -127, 127));
    }
    policy_weights
}

/// The unit of a point's vector times policy weights.
pub(super) const PRODUCT_UNIT: i32 = FEATURE_UNIT * POLICY_WEIGHT_UNIT;

#[inline(always)]
pub(super) fn to_logit(product: i32) -> i32 {
    rescale(product, PRODUCT_UNIT / LOGIT_UNIT)
}

/// Divides by a power of two, to the nearest whole number.
#[inline(always)]
pub(super) fn rescale(sum: i32, divisor: i32) -> i32 {
    (sum + divisor / 2) >> divisor.ilog2()
}
