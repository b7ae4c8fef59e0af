//! Instruction sets. The program is built for any processor and picks the best set at start-up.
//!
//! Every set gives the same results, bit for bit. Start with [`InstructionSet`]; `kernels.rs` has
//! the plain version of each kernel.

#![allow(unsafe_code, reason = "intrinsics; each use is justified where it stands")]

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg_attr(target_feature = "simd128", allow(dead_code, reason = "`wasm` stands in for it"))]
mod kernels;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

// `baseline` has the kernels that need no test of the processor.
#[cfg(not(target_feature = "simd128"))]
use kernels as baseline;
#[cfg(target_feature = "simd128")]
use wasm as baseline;

#[cfg(target_arch = "aarch64")]
pub(crate) use arm::{Neon, at_least};
pub(crate) use baseline::InputQuad;
use kernels::OUTPUTS;
pub(crate) use kernels::{InputPair, LANES, QUADS, Vector};
#[cfg(target_feature = "simd128")]
pub(crate) use wasm::at_least;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512, at_least, prefetch};

/// Proof that the processor has some instructions, and the way to use them.
pub(crate) trait InstructionSet: Copy + Send + Sync {
    /// Calls `work` compiled for this set. That covers all that is inlined into it, so the search
    /// marks its small functions `inline(always)`, and passes its large ones through here.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The sum of all the pairs' products. No channel of a pair's first vector may be negative.
    #[inline(always)]
    fn dot<const N: usize>(self, pairs: [[&Vector; 2]; N]) -> i32 {
        baseline::dot(pairs)
    }

    /// Each channel's sum of the pairs' products, divided by 64 to the nearest and held within 0 and
    /// 127. No channel of a pair's first vector may be negative, and none of its second -128.
    #[inline(always)]
    fn mix(self, pairs: [[&Vector; 2]; 4]) -> Vector {
        baseline::mix(pairs)
    }

    /// Each number, held within a byte.
    #[inline(always)]
    fn bytes(self, row: [i16; OUTPUTS]) -> [i8; OUTPUTS] {
        baseline::bytes(row)
    }

    /// Puts one rectified vector in the place of another, in the sums of their channels.
    #[inline(always)]
    fn exchange(self, sums: &mut [u16; 64], old: &Vector, new: &Vector) {
        baseline::exchange(sums, old, new);
    }

    /// The largest of these numbers, or `i32::MIN` if there is none.
    #[inline(always)]
    fn largest(self, numbers: &[[i32; LANES]]) -> i32 {
        baseline::largest(numbers)
    }

    /// Adds weighted inputs to the sums of a layer. The pairs of inputs must come in fours.
    #[inline(always)]
    fn weigh(
        self,
        sums: [i32; OUTPUTS],
        inputs: &[[i16; 2]],
        weights: &[InputPair],
    ) -> [i32; OUTPUTS] {
        baseline::weigh(sums, inputs, weights)
    }

    /// Divides a layer's sums by a power of two, to the nearest, and holds them within bounds.
    #[inline(always)]
    fn narrow(self, sums: [i32; OUTPUTS], divisor: i32, low: i16, high: i16) -> [i16; OUTPUTS] {
        baseline::narrow(sums, divisor, low, high)
    }

    /// The weighted sums of a row of bytes. No input may be negative.
    #[inline(always)]
    fn weigh_bytes(
        self,
        inputs: &[[i8; 4]; QUADS],
        weights: &[InputQuad; QUADS],
    ) -> [i32; OUTPUTS] {
        baseline::weigh_bytes(inputs, weights)
    }
}

/// What every processor has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl InstructionSet for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) enum Available {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Evaluates `$body` with `$set` bound to the [`InstructionSet`] inside an [`Available`].
macro_rules! dispatch {
    ($available:expr, |$set:ident| $body:expr) => {
        match $available {
            $crate::engine::simd::Available::Portable($set) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::simd::Available::Avx2($set) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::simd::Available::Avx512($set) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::engine::simd::Available::Neon($set) => $body,
        }
    };
}
pub(crate) use dispatch;

impl Available {
    /// Slowest first.
    pub fn all() -> Vec<Self> {
        let sets = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon(Neon)),
        ];
        sets.into_iter().flatten().collect()
    }

    /// The set that `WUZI_SIMD` names, or else the fastest.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Available> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let all = Self::all();
            let fastest = all[all.len() - 1];
            let Ok(wanted) = std::env::var("WUZI_SIMD") else { return fastest };
            all.into_iter().find(|set| set.name().eq_ignore_ascii_case(&wanted)).unwrap_or_else(
                || {
                    log::warn!(
                        "WUZI_SIMD={wanted} is not available here; using {}",
                        fastest.name()
                    );
                    fastest
                },
            )
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
pub(crate) use at_least_scalar as at_least;

/// A bit for each value that is at least `floor`.
#[cfg(any(
    test,
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))
))]
#[inline(always)]
pub(crate) fn at_least_scalar(values: &[u16; 16], floor: u16) -> u16 {
    values.iter().rev().fold(0, |mask, &value| mask << 1 | u16::from(value >= floor))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T>(_: *const T) {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        let mut random = Random::new(2);
        for round in 0..200 {
            let numbers: Vec<_> = (0..round % 9 * LANES).map(|_| random.bits() as i32).collect();
            let [vector, policy_weights] =
                [(); 2].map(|()| Vector(std::array::from_fn(|_| random.bits() as i8)));
            let mut pair = |most: i64| [(); 2].map(|()| random.between(-most, most) as i16);
            let inputs = [(); 12].map(|()| pair(8191));
            let weights = [(); 12].map(|()| InputPair([(); OUTPUTS].map(|()| pair(2047))));
            let quad =
                || InputQuad::new([(); OUTPUTS].map(|()| [(); 4].map(|()| random.bits() as i8)));
            let quads: Vec<_> = std::iter::repeat_with(quad).take(QUADS).collect();
            let sums = std::array::from_fn(|_| random.bits() as i32 >> (2 + round % 20));
            let (old, new) = (vector.rectified(), policy_weights.rectified());
            let (bytes, quads) =
                (old.0.as_chunks().0.first_chunk().unwrap(), quads.first_chunk().unwrap());
            for available in Available::all() {
                macro_rules! agree {
                    (|$set:ident| $kernel:expr) => {
                        let $set = Portable;
                        let expected = $kernel;
                        assert_eq!(dispatch!(available, |$set| $kernel), expected);
                    };
                }
                agree!(|set| set.dot([[&old, &policy_weights], [&new, &vector]]));
                let gates = [&vector, &policy_weights]
                    .map(|gate| Vector(gate.0.map(|weight| weight.max(-127) >> (round % 3))));
                let [a, b] = &gates;
                agree!(|set| set.mix([[&old, a], [&new, b], [&new, a], [&old, b]]));
                agree!(|set| set.weigh(sums, &inputs, &weights));
                agree!(|set| set.weigh_bytes(bytes, quads));
                agree!(|set| set.narrow(sums, 64, -127, 8191));
                agree!(|set| set.bytes(sums.map(|sum| sum as i16)));
                agree!(|set| {
                    let mut sums = [100; _];
                    set.exchange(&mut sums, &old, &new);
                    sums
                });
                let largest = dispatch!(available, |set| set.largest(numbers.as_chunks().0));
                assert_eq!(largest, numbers.iter().copied().max().unwrap_or(i32::MIN));
            }
        }
    }

    #[test]
    fn the_scan_agrees_with_its_scalar_twin() {
        let mut random = Random::new(1);
        for round in 0..1000 {
            let values = std::array::from_fn(|_| random.bits() as u16);
            let floor = values[round % 16];
            assert_eq!(at_least(&values, floor), at_least_scalar(&values, floor));
        }
    }
}
