//! The instruction sets of x86-64.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::kernels::OUTPUTS;
use super::{InputPair, InputQuad, InstructionSet, LANES, Vector};

/// AVX2, and the bit instructions of the same years. Nothing here uses PEXT, which is slow on
/// Gomocup's processors. Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        is_present.then_some(Self(()))
    }
}

impl InstructionSet for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if the processor has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn dot(self, rectified: &Vector, weights: &Vector) -> i32 {
        // SAFETY: `self` exists only if the processor has AVX2, and any bits make a valid vector.
        unsafe {
            let [a, b] = transmute::<[i8; 64], [__m256i; 2]>(rectified.0);
            let [for_a, for_b] = transmute::<[i8; 64], [__m256i; 2]>(weights.0);
            // Two products of at most 127 by 128 fit in 16 bits, but four do not.
            let ones = _mm256_set1_epi16(1);
            let a = _mm256_madd_epi16(_mm256_maddubs_epi16(a, for_a), ones);
            let b = _mm256_madd_epi16(_mm256_maddubs_epi16(b, for_b), ones);
            transmute::<__m256i, [i32; 8]>(_mm256_add_epi32(a, b)).iter().sum()
        }
    }

    #[inline(always)]
    fn largest(self, numbers: &[[i32; LANES]]) -> i32 {
        // SAFETY: as above.
        unsafe {
            let mut largest = _mm256_set1_epi32(i32::MIN);
            for &lanes in numbers {
                largest = _mm256_max_epi32(largest, transmute::<[i32; LANES], __m256i>(lanes));
            }
            transmute::<__m256i, [i32; LANES]>(largest).into_iter().fold(i32::MIN, i32::max)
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
            let mut sums = transmute::<[i32; OUTPUTS], [__m256i; 4]>(sums);
            for (&input, pair) in inputs.iter().zip(weights) {
                let input = _mm256_set1_epi32(transmute::<[i16; 2], i32>(input));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputPair, [__m256i; 4]>(*pair))
                {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(input, weights));
                }
            }
            transmute::<[__m256i; 4], [i32; OUTPUTS]>(sums)
        }
    }

    #[inline(always)]
    fn weigh_bytes(self, inputs: &[[i8; 4]], weights: &[InputQuad]) -> [i32; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); 4];
            for (&input, quad) in inputs.iter().zip(weights) {
                let input = _mm256_set1_epi32(transmute::<[i8; 4], i32>(input));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputQuad, [__m256i; 4]>(*quad))
                {
                    *sum = _mm256_adds_epi16(*sum, _mm256_maddubs_epi16(input, weights));
                }
            }
            for sum in &mut sums {
                *sum = _mm256_madd_epi16(*sum, _mm256_set1_epi16(1));
            }
            transmute::<[__m256i; 4], [i32; OUTPUTS]>(sums)
        }
    }
}

/// AVX-512 with its byte, word and VNNI instructions. Only [`Avx512::detect`] makes one.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        // VBMI2 is asked for only to leave out the first processors, which these would slow down.
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| is_present).map(Self)
    }
}

impl InstructionSet for Avx512 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,popcnt,lzcnt,bmi1,bmi2")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if the processor has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn dot(self, rectified: &Vector, weights: &Vector) -> i32 {
        // SAFETY: `self` exists only if the processor has AVX-512, and any bits make a valid vector.
        unsafe {
            let [a, b] = transmute::<[Vector; 2], [__m512i; 2]>([*rectified, *weights]);
            _mm512_reduce_add_epi32(_mm512_dpbusd_epi32(_mm512_setzero_si512(), a, b))
        }
    }

    #[inline(always)]
    fn largest(self, numbers: &[[i32; LANES]]) -> i32 {
        self.0.largest(numbers)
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
            // A multiplication that is fused with the sum would make each step wait for the last.
            let mut sums = transmute::<[i32; OUTPUTS], [__m512i; 2]>(sums);
            for (&input, pair) in inputs.iter().zip(weights) {
                let input = _mm512_set1_epi32(transmute::<[i16; 2], i32>(input));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputPair, [__m512i; 2]>(*pair))
                {
                    *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(input, weights));
                }
            }
            transmute::<[__m512i; 2], [i32; OUTPUTS]>(sums)
        }
    }

    #[inline(always)]
    fn weigh_bytes(self, inputs: &[[i8; 4]], weights: &[InputQuad]) -> [i32; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            let mut sums = [_mm512_setzero_si512(); 2];
            for (&input, quad) in inputs.iter().zip(weights) {
                let input = _mm512_set1_epi32(transmute::<[i8; 4], i32>(input));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputQuad, [__m512i; 2]>(*quad))
                {
                    *sum = _mm512_adds_epi16(*sum, _mm512_maddubs_epi16(input, weights));
                }
            }
            for sum in &mut sums {
                *sum = _mm512_madd_epi16(*sum, _mm512_set1_epi16(1));
            }
            transmute::<[__m512i; 2], [i32; OUTPUTS]>(sums)
        }
    }
}

/// A bit for each value that is at least `floor`.
#[inline(always)]
pub(crate) fn at_least(values: &[u16; 16], floor: u16) -> u16 {
    // SAFETY: every x86-64 processor has SSE2, and any bits make a valid vector.
    unsafe {
        let [low, high] = transmute::<[u16; 16], [__m128i; 2]>(*values);
        let floor = _mm_set1_epi16(floor as i16);
        let low = _mm_cmpeq_epi16(_mm_subs_epu16(floor, low), _mm_setzero_si128());
        let high = _mm_cmpeq_epi16(_mm_subs_epu16(floor, high), _mm_setzero_si128());
        _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u16
    }
}

/// Starts to bring a value into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
