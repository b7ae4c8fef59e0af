//! The kernels in WebAssembly's 128-bit instructions, which a build either has or lacks.
//!
//! They mirror `../kernels.rs`. Only the products of bytes differ between plain and relaxed SIMD.

use std::arch::wasm32::*;
use std::array::from_fn;
use std::mem::MaybeUninit;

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
mod products;

pub(crate) use products::InputQuad;

/// One of the four registers of a vector.
#[inline(always)]
fn register(vector: &Vector, part: usize) -> v128 {
    cast!(vector.0.as_chunks().0[part], [i8; 16] => v128)
}

/// Forces a result to be worked out here. V8 keeps loads in place, but puts off arithmetic until its
/// result is stored. So in a long kernel it would make all the loads first, and spill most of them.
/// This gains about 4% of the speed.
#[inline(always)]
fn at_once(result: v128) -> v128 {
    let mut scratch = MaybeUninit::<v128>::uninit();
    // SAFETY: the pointer is to a local variable.
    unsafe { scratch.as_mut_ptr().write_volatile(result) };
    result
}

/// Works out the registers of a vector one after the other.
#[inline(always)]
fn vector(register: impl Fn(usize) -> v128) -> Vector {
    let registers =
        [at_once(register(0)), at_once(register(1)), at_once(register(2)), at_once(register(3))];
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
pub(super) fn sum<const N: usize>(vectors: [&Vector; N]) -> Vector {
    vector(
        #[inline(always)]
        |part| {
            let mut sum = register(vectors[0], part);
            for vector in &vectors[1..] {
                sum = i8x16_add_sat(sum, register(vector, part));
            }
            sum
        },
    )
}

#[inline(always)]
pub(super) fn rectified(channels: Vector) -> Vector {
    vector(|part| i8x16_max(register(&channels, part), i8x16_splat(0)))
}

#[inline(always)]
pub(super) fn exchange(sums: &mut [u16; 64], old: &Vector, new: &Vector) {
    for (part, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
        let change = i8x16_sub(register(new, part), register(old, part));
        let [low, high] = cast!(*sums, [u16; 16] => [v128; 2]);
        let low = i16x8_add(low, i16x8_extend_low_i8x16(change));
        let high = i16x8_add(high, i16x8_extend_high_i8x16(change));
        *sums = cast!([low, high], [v128; 2] => [u16; 16]);
    }
}

#[inline(always)]
pub(super) fn narrow(sums: [i32; OUTPUTS], divisor: i32, low: i16, high: i16) -> [i16; OUTPUTS] {
    let sums = cast!(sums, [i32; OUTPUTS] => [[v128; 2]; 4]);
    let divide = |sum| i32x4_shr(i32x4_add(sum, i32x4_splat(divisor / 2)), divisor.ilog2());
    let mut row = [i16x8_splat(0); 4];
    for (part, [first, second]) in row.iter_mut().zip(sums) {
        let outputs = i16x8_narrow_i32x4(divide(first), divide(second));
        *part = i16x8_min(i16x8_max(outputs, i16x8_splat(low)), i16x8_splat(high));
    }
    cast!(row, [v128; 4] => [i16; OUTPUTS])
}

#[inline(always)]
pub(super) fn bytes(row: [i16; OUTPUTS]) -> [i8; OUTPUTS] {
    let [a, b, c, d] = cast!(row, [i16; OUTPUTS] => [v128; 4]);
    cast!([i8x16_narrow_i16x8(a, b), i8x16_narrow_i16x8(c, d)], [v128; 2] => [i8; OUTPUTS])
}

#[inline(always)]
pub(super) fn dot<const N: usize>(pairs: [[&Vector; 2]; N]) -> i32 {
    let mut sums = i32x4_splat(0);
    for [rectified, weights] in pairs {
        for part in 0..4 {
            sums = products::add(sums, register(rectified, part), register(weights, part));
        }
        sums = at_once(sums);
    }
    sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
    i32x4_extract_lane::<0>(sums) + i32x4_extract_lane::<1>(sums)
}

#[inline(always)]
pub(super) fn mix([a, b, c, d]: [[&Vector; 2]; 4]) -> Vector {
    vector(
        #[inline(always)]
        |part| {
            let load = |[line, gate]: [&Vector; 2]| [register(line, part), register(gate, part)];
            let first = products::of_two(load(a), load(b));
            let second = products::of_two(load(c), load(d));
            let half = |half: usize| {
                let rounded = i16x8_add(first[half], i16x8_splat(32));
                i16x8_shr(i16x8_add_sat(rounded, second[half]), 6)
            };
            i8x16_max(i8x16_narrow_i16x8(half(0), half(1)), i8x16_splat(0))
        },
    )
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
        let halves = products::halves(i32x4_splat(cast!(quad, [i8; 4] => i32)), weights);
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
