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
pub(super) fn add_products(sums: v128, rectified: v128, weights: v128) -> v128 {
    i32x4_relaxed_dot_i8x16_i7x16_add(weights, rectified, sums)
}
