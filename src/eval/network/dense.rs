//! Fully connected layers in whole numbers.

use super::design::Layer;
use super::layout::*;
use crate::game::Colour;
use crate::simd::{InputPair, InputQuad, InstructionSet, Vector};

pub(super) type Row = [i16; WIDTH];

/// One part of a layer.
pub(super) struct Dense {
    pairs: Vec<InputPair>,
    bias: [i32; WIDTH],
}

impl Dense {
    pub fn new(rows: &[Row], layer: Layer, part: usize) -> Self {
        let (pairs, _) = rows[layer.part(part)..layer.bias(part)].as_chunks();
        let pair = |[a, b]: &[Row; 2]| InputPair(std::array::from_fn(|out| [a[out], b[out]]));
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
        let mut row = [0; WIDTH];
        for (activation, sum) in row.iter_mut().zip(self.apply(set, inputs)) {
            *activation = rescale(sum, HEAD_UNIT).clamp(0, MAX_ACTIVATION) as i16;
        }
        row
    }
}

/// One part of a layer whose inputs and weights are bytes.
pub(super) struct ByteDense {
    quads: Vec<InputQuad>,
    bias: [i32; WIDTH],
}

impl ByteDense {
    /// Its sums have this many steps to the unit.
    pub const UNIT: i32 = FEATURE_UNIT * BYTE_UNIT;

    pub fn new(rows: &[Row], layer: Layer, part: usize) -> Self {
        let (quads, _) = rows[layer.part(part)..layer.bias(part)].as_chunks();
        let quad = |rows: &[Row; 4]| {
            InputQuad::new(std::array::from_fn(|out| rows.map(|row| row[out] as i8)))
        };
        Self {
            quads: quads.iter().map(quad).collect(),
            bias: rows[layer.bias(part)].map(|bias| i32::from(bias) * (Self::UNIT / HEAD_UNIT)),
        }
    }

    #[inline(always)]
    pub fn apply(&self, set: impl InstructionSet, inputs: &[i8]) -> [i32; WIDTH] {
        let mut sums = set.weigh_bytes(inputs.as_chunks().0, &self.quads);
        for (sum, bias) in sums.iter_mut().zip(self.bias) {
            *sum += bias;
        }
        sums
    }
}

/// A layer that says what each channel of a point's vector is worth to a move.
pub(super) struct Wishes([Dense; 2]);

impl Wishes {
    pub fn new(rows: &[Row], layer: Layer) -> Self {
        Self([0, 1].map(|side| Dense::new(rows, layer, side)))
    }

    #[inline(always)]
    pub fn apply(&self, set: impl InstructionSet, inputs: &Row, mover: Colour) -> Vector {
        let sums = [self.0[0].apply(set, inputs), self.0[1].apply(set, inputs)];
        wishes(&sums, HEAD_UNIT * HEAD_UNIT, mover)
    }
}

/// Puts the sums for the mover and for the opponent in the order of a point's vector.
#[inline(always)]
pub(super) fn wishes(sums: &[[i32; WIDTH]; 2], unit: i32, mover: Colour) -> Vector {
    let mut wishes = Vector::ZERO;
    for (sums, viewer) in sums.iter().zip([mover, !mover]) {
        let mut view = [0; WIDTH];
        for (wish, &sum) in view.iter_mut().zip(sums) {
            *wish = rescale(sum, unit / WISH_UNIT).clamp(-127, 127) as i8;
        }
        wishes.0.as_chunks_mut().0[viewer as usize] = view;
    }
    wishes
}

/// Divides by a power of two, to the nearest whole number.
#[inline(always)]
pub(super) fn rescale(sum: i32, divisor: i32) -> i32 {
    (sum + divisor / 2) >> divisor.ilog2()
}
