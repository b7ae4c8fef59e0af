//! NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::kernels::OUTPUTS;
use super::{InputPair, InputQuad, InstructionSet, QUADS, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Neon;

impl InstructionSet for Neon {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn dot<const N: usize>(self, pairs: [[&Vector; 2]; N]) -> i32 {
        // SAFETY: this file is built only for targets with NEON, and any bits make a valid vector.
        unsafe {
            let mut sums = vdupq_n_s32(0);
            for [rectified, weights] in pairs {
                let [a, b] = transmute::<[Vector; 2], [[int8x16_t; 4]; 2]>([*rectified, *weights]);
                for (a, b) in a.into_iter().zip(b) {
                    // Two products of at most 127 by 128 fit in 16 bits.
                    let products = vmlal_high_s8(vmull_s8(vget_low_s8(a), vget_low_s8(b)), a, b);
                    sums = vpadalq_s16(sums, products);
                }
            }
            vaddvq_s32(sums)
        }
    }

    #[inline(always)]
    fn weigh(
        self,
        sums: [i32; OUTPUTS],
        inputs: &[[i16; 2]],
        weights: &[InputPair],
    ) -> [i32; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            // Each output keeps a sum for either input of the pairs, until the end.
            let mut halves = [[vdupq_n_s32(0); 2]; 8];
            for (&input, pair) in inputs.iter().zip(weights) {
                let input = vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(input)));
                for ([low, high], weights) in
                    halves.iter_mut().zip(transmute::<InputPair, [int16x8_t; 8]>(*pair))
                {
                    *low = vmlal_s16(*low, vget_low_s16(input), vget_low_s16(weights));
                    *high = vmlal_high_s16(*high, input, weights);
                }
            }
            let mut sums = transmute::<[i32; OUTPUTS], [int32x4_t; 8]>(sums);
            for (sum, [low, high]) in sums.iter_mut().zip(halves) {
                *sum = vaddq_s32(*sum, vpaddq_s32(low, high));
            }
            transmute::<[int32x4_t; 8], [i32; OUTPUTS]>(sums)
        }
    }

    #[inline(always)]
    fn weigh_bytes(
        self,
        inputs: &[[i8; 4]; QUADS],
        weights: &[InputQuad; QUADS],
    ) -> [i32; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            let mut sums = [vdupq_n_s16(0); 8];
            for (&input, quad) in inputs.iter().zip(weights) {
                let input = vreinterpretq_s8_s32(vdupq_n_s32(transmute::<[i8; 4], i32>(input)));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputQuad, [int8x16_t; 8]>(*quad))
                {
                    let low = vmull_s8(vget_low_s8(input), vget_low_s8(weights));
                    *sum = vaddq_s16(*sum, vpaddq_s16(low, vmull_high_s8(input, weights)));
                }
            }
            transmute::<[int32x4_t; 8], [i32; OUTPUTS]>(sums.map(|sum| vpaddlq_s16(sum)))
        }
    }
}

/// A bit for each value that is at least `floor`.
#[inline(always)]
pub(crate) fn at_least(values: &[u16; 16], floor: u16) -> u16 {
    // SAFETY: as above.
    unsafe {
        let bits = std::array::from_fn(|place| 1 << place);
        let [[low, high], [low_bits, high_bits]] =
            transmute::<[[u16; 16]; 2], [[uint16x8_t; 2]; 2]>([*values, bits]);
        let floor = vdupq_n_u16(floor);
        let low = vandq_u16(vcgeq_u16(low, floor), low_bits);
        vaddvq_u16(vorrq_u16(low, vandq_u16(vcgeq_u16(high, floor), high_bits)))
    }
}
