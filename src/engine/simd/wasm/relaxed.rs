//! Products of bytes in relaxed SIMD. With inputs from 0 to 127, every processor agrees on them.

use std::arch::wasm32::*;
use std::array::from_fn;

pub(crate) use crate::engine::simd::kernels::InputQuad;

/// For each output, the weighted sum of each half of a quad, which fills every lane.
#[inline(always)]
pub(super) fn halves(quad: v128, weights: &InputQuad) -> [v128; 8] {
    let weights = cast!(*weights, InputQuad => [v128; 8]);
    from_fn(|part| i16x8_relaxed_dot_i8x16_i7x16(weights[part], quad))
}

/// Adds each product to one of the sums.
#[inline(always)]
pub(super) fn add(sums: v128, rectified: v128, weights: v128) -> v128 {
    i32x4_relaxed_dot_i8x16_i7x16_add(weights, rectified, sums)
}

/// For each channel, the sum of both pairs' products: the low eight channels, and the high eight.
#[inline(always)]
pub(super) fn of_two([x, x_gate]: [v128; 2], [y, y_gate]: [v128; 2]) -> [v128; 2] {
    let low = i8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
    let high = i8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
    [
        i16x8_relaxed_dot_i8x16_i7x16(low(x_gate, y_gate), low(x, y)),
        i16x8_relaxed_dot_i8x16_i7x16(high(x_gate, y_gate), high(x, y)),
    ]
}
