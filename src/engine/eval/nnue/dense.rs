//! Fully connected layers in whole numbers.

use std::array::from_fn;

use super::channels::{Channels, reorder};
use super::layout::*;
use crate::engine::eval::LOGIT_UNIT;
use crate::engine::simd::{InputPair, InputQuad, InstructionSet, QUADS};
use crate::game::Colour;

pub(crate) type Row = [i16; WIDTH];

/// One part of a layer.
struct Dense {
    pairs: Vec<InputPair>,
    bias: [i32; WIDTH],
}

impl Dense {
    fn new(rows: &[Row], layer: Layer, part: usize) -> Self {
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
}

/// A rectified layer.
pub(super) struct HiddenLayer<const PARTS: usize>([Dense; PARTS]);

impl<const PARTS: usize> HiddenLayer<PARTS> {
    pub fn new(rows: &[Row], layer: Layer) -> Self {
        Self(from_fn(|part| Dense::new(rows, layer, part)))
    }

    #[inline(always)]
    pub fn apply(&self, set: impl InstructionSet, inputs: &[i16]) -> [Row; PARTS] {
        let mut outputs = [[0; WIDTH]; PARTS];
        for (outputs, part) in outputs.iter_mut().zip(&self.0) {
            *outputs = set.narrow(part.apply(set, inputs), HEAD_UNIT, 0, MAX_ACTIVATION as i16);
        }
        outputs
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

/// A layer that gives policy weights: what each channel of a point, or of its threats, is worth to
/// a move.
pub(super) struct PolicyLayer<const PARTS: usize = { SIZES.point }>([[Dense; 2]; PARTS]);

impl<const PARTS: usize> PolicyLayer<PARTS> {
    pub fn new(rows: &[Row], layer: Layer) -> Self {
        Self(from_fn(|part| from_fn(|side| Dense::new(rows, layer, 2 * part + side))))
    }

    #[inline(always)]
    pub fn apply(
        &self,
        set: impl InstructionSet,
        inputs: &[Row],
        mover: Colour,
    ) -> Channels<PARTS> {
        let mut weights = Channels::ZERO;
        for view in 0..2 * PARTS {
            let sums =
                self.0.as_flattened()[reorder(view, mover)].apply(set, inputs.as_flattened());
            *weights.view_mut(view) = policy_weights(set, sums, HEAD_UNIT * HEAD_UNIT);
        }
        weights
    }
}

/// The policy weights of one view, from sums at this many to the `unit`.
#[inline(always)]
pub(super) fn policy_weights(
    set: impl InstructionSet,
    sums: [i32; WIDTH],
    unit: i32,
) -> [i8; WIDTH] {
    set.bytes(set.narrow(sums, unit / POLICY_WEIGHT_UNIT, -127, 127))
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
