//! The kernels in WebAssembly's 128-bit instructions, which a build either has or lacks.
//!
//! They mirror `../kernels.rs`. Only the products of bytes differ between plain and relaxed SIMD.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::kernels::OUTPUTS;
use super::{InputPair, Vector};

/// Views whole numbers as registers, or the other way round.
macro_rules! cast {
    ($value:expr, $from:ty => $to:ty) => {
        // SAFETY: the sizes are checked, and any bits make valid numbers and valid registers.
        unsafe { std::mem::transmute::<$from, $to>($value) }
    };
}

#[cfg_attr(target_feature = "relaxed-simd", path = "relaxed.rs")]
#[cfg_attr(not(target_feature = "relaxed-simd"), path = "strict.rs")]
mod bytes;

pub(crate) use bytes::InputQuad;

#[inline(always)]
fn registers(vector: &Vector) -> [v128; 4] {
    cast!(vector.0, [i8; 64] => [v128; 4])
}

#[inline(always)]
fn vector(registers: [v128; 4]) -> Vector {
    Vector(cast!(registers, [v128; 4] => [i8; 64]))
}

#[inline(always)]
fn pair_registers(pair: &InputPair) -> [v128; 8] {
    cast!(*pair, InputPair => [v128; 8])
}

#[inline(always)]
fn splat(pair: [i16; 2]) -> v128 {
    i32x4_splat(cast!(pair, [i16; 2] => i32))
}

#[inline(always)]
pub(super) fn plus(a: &Vector, b: &Vector) -> Vector {
    let (a, b) = (registers(a), registers(b));
    vector(from_fn(|part| i8x16_add_sat(a[part], b[part])))
}

#[inline(always)]
pub(super) fn rectified(channels: Vector) -> Vector {
    let parts = registers(&channels);
    vector(from_fn(|part| i8x16_max(parts[part], i8x16_splat(0))))
}

#[inline(always)]
pub(super) fn dot(rectified: &Vector, weights: &Vector) -> i32 {
    let mut sums = i32x4_splat(0);
    for (a, b) in registers(rectified).into_iter().zip(registers(weights)) {
        sums = bytes::add_products(sums, a, b);
    }
    sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
    i32x4_extract_lane::<0>(sums) + i32x4_extract_lane::<1>(sums)
}

#[inline(always)]
pub(super) fn mix(pairs: [[&Vector; 2]; 4]) -> Vector {
    let pairs = pairs.map(|pair| pair.map(registers));
    vector(from_fn(|part| {
        let half = |times: fn(v128, v128) -> v128| {
            let [a, b, c, d] = pairs.map(|[line, gate]| times(line[part], gate[part]));
            let sum = i16x8_add_sat(i16x8_add(i16x8_add(a, b), i16x8_splat(32)), i16x8_add(c, d));
            i16x8_shr(sum, 6)
        };
        let mixed = i8x16_narrow_i16x8(half(i16x8_extmul_low_i8x16), half(i16x8_extmul_high_i8x16));
        i8x16_max(mixed, i8x16_splat(0))
    }))
}

#[inline(always)]
pub(super) fn largest(numbers: &[[i32; 8]]) -> i32 {
    let mut largest = i32x4_splat(i32::MIN);
    for &lanes in numbers {
        let [low, high] = cast!(lanes, [i32; 8] => [v128; 2]);
        largest = i32x4_max(largest, i32x4_max(low, high));
    }
    cast!(largest, v128 => [i32; 4]).into_iter().fold(i32::MIN, i32::max)
}

#[inline(always)]
pub(super) fn weigh(
    sums: [i32; OUTPUTS],
    inputs: &[[i16; 2]],
    weights: &[InputPair],
) -> [i32; OUTPUTS] {
    let mut sums = cast!(sums, [i32; OUTPUTS] => [v128; 8]);
    for (&input, pair) in inputs.iter().zip(weights) {
        let (input, weights) = (splat(input), pair_registers(pair));
        sums = from_fn(|part| i32x4_add(sums[part], i32x4_dot_i16x8(input, weights[part])));
    }
    cast!(sums, [v128; 8] => [i32; OUTPUTS])
}

#[inline(always)]
pub(super) fn weigh_bytes(inputs: &[[i8; 4]], weights: &[InputQuad]) -> [i32; OUTPUTS] {
    let mut sums = [i16x8_splat(0); 8];
    for (&quad, weights) in inputs.iter().zip(weights) {
        let halves = bytes::halves(i32x4_splat(cast!(quad, [i8; 4] => i32)), weights);
        sums = from_fn(|part| i16x8_add(sums[part], halves[part]));
    }
    cast!(from_fn(|part| i32x4_extadd_pairwise_i16x8(sums[part])), [v128; 8] => [i32; OUTPUTS])
}

/// A bit for each value that is at least `floor`.
#[inline(always)]
pub(crate) fn at_least(values: &[u16; 16], floor: u16) -> u16 {
    let ([low, high], floor) = (cast!(*values, [u16; 16] => [v128; 2]), u16x8_splat(floor));
    i8x16_bitmask(i8x16_narrow_i16x8(u16x8_ge(low, floor), u16x8_ge(high, floor)))
}
