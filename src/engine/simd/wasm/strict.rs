//! Products of bytes, which plain SIMD cannot multiply until they are widened.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::{InputPair, OUTPUTS, pair_registers};

/// For each output of a layer, its weights from four neighbouring inputs: those from the even
/// inputs, and those from the odd.
#[derive(Clone, Copy)]
pub(crate) struct InputQuad([InputPair; 2]);

impl InputQuad {
    pub fn new(weights: [[i8; 4]; OUTPUTS]) -> Self {
        let pair = |odd: usize| weights.map(|quad| [quad[odd].into(), quad[odd + 2].into()]);
        Self([0, 1].map(|odd| InputPair(pair(odd))))
    }
}

/// For each output, the weighted sum of each half of a quad, which fills every lane.
#[inline(always)]
pub(super) fn halves(quad: v128, InputQuad([for_even, for_odd]): &InputQuad) -> [v128; 8] {
    let (even, for_even) = (v128_and(quad, u16x8_splat(0xff)), pair_registers(for_even));
    let (odd, for_odd) = (u16x8_shr(quad, 8), pair_registers(for_odd));
    from_fn(|part| i16x8_add(i16x8_mul(even, for_even[part]), i16x8_mul(odd, for_odd[part])))
}

/// Adds each product to one of the sums.
#[inline(always)]
pub(super) fn add(sums: v128, a: v128, b: v128) -> v128 {
    let low = i32x4_dot_i16x8(i16x8_extend_low_i8x16(a), i16x8_extend_low_i8x16(b));
    let high = i32x4_dot_i16x8(i16x8_extend_high_i8x16(a), i16x8_extend_high_i8x16(b));
    i32x4_add(sums, i32x4_add(low, high))
}

/// For each channel, the sum of both pairs' products: the low eight channels, and the high eight.
#[inline(always)]
pub(super) fn of_two([x, x_gate]: [v128; 2], [y, y_gate]: [v128; 2]) -> [v128; 2] {
    [
        i16x8_add(i16x8_extmul_low_i8x16(x, x_gate), i16x8_extmul_low_i8x16(y, y_gate)),
        i16x8_add(i16x8_extmul_high_i8x16(x, x_gate), i16x8_extmul_high_i8x16(y, y_gate)),
    ]
}
