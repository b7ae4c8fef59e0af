//! The instruction sets of x86-64.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::kernels::OUTPUTS;
use super::{InputPair, InputQuad, InstructionSet, LANES, QUADS, Vector};

/// Packing and unpacking work within 128 bits, so the middle quarters of a register must be swapped.
const IN_ORDER: i32 = 0b11_01_10_00;

/// For a multiplication that keeps the high half, and rounds.
const ONE_64TH: i16 = 1 << 9;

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
    fn dot<const N: usize>(self, pairs: [[&Vector; 2]; N]) -> i32 {
        // SAFETY: `self` exists only if the processor has AVX2, and any bits make a valid vector.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for [rectified, weights] in pairs {
                let [a, b] = transmute::<[Vector; 2], [[__m256i; 2]; 2]>([*rectified, *weights]);
                for half in 0..2 {
                    // Two products of at most 127 by 128 fit in 16 bits, but four do not.
                    let products = _mm256_maddubs_epi16(a[half], b[half]);
                    sums =
                        _mm256_add_epi32(sums, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
                }
            }
            transmute::<__m256i, [i32; 8]>(sums).iter().sum()
        }
    }

    #[inline(always)]
    fn mix(self, [a, b, c, d]: [[&Vector; 2]; 4]) -> Vector {
        // SAFETY: as above.
        unsafe {
            let [a, b, c, d] = transmute::<[[Vector; 2]; 4], [[[__m256i; 2]; 2]; 4]>([
                [*a[0], *a[1]],
                [*b[0], *b[1]],
                [*c[0], *c[1]],
                [*d[0], *d[1]],
            ]);
            let mut mixed = [_mm256_setzero_si256(); 2];
            for (half, mixed) in mixed.iter_mut().enumerate() {
                let [mut low, mut high] = [_mm256_setzero_si256(); 2];
                for ([x, x_gate], [y, y_gate]) in [(a, b), (c, d)] {
                    let (x, x_gate, y, y_gate) = (x[half], x_gate[half], y[half], y_gate[half]);
                    let (lines, gates) =
                        (_mm256_unpacklo_epi8(x, y), _mm256_unpacklo_epi8(x_gate, y_gate));
                    low = _mm256_adds_epi16(low, _mm256_maddubs_epi16(lines, gates));
                    let (lines, gates) =
                        (_mm256_unpackhi_epi8(x, y), _mm256_unpackhi_epi8(x_gate, y_gate));
                    high = _mm256_adds_epi16(high, _mm256_maddubs_epi16(lines, gates));
                }
                let scale = _mm256_set1_epi16(ONE_64TH);
                let bytes = _mm256_packs_epi16(
                    _mm256_mulhrs_epi16(low, scale),
                    _mm256_mulhrs_epi16(high, scale),
                );
                *mixed = _mm256_max_epi8(bytes, _mm256_setzero_si256());
            }
            transmute::<[__m256i; 2], Vector>(mixed)
        }
    }

    #[inline(always)]
    fn bytes(self, row: [i16; OUTPUTS]) -> [i8; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            let [low, high] = transmute::<[i16; OUTPUTS], [__m256i; 2]>(row);
            transmute(_mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packs_epi16(low, high)))
        }
    }

    #[inline(always)]
    fn exchange(self, sums: &mut [u16; 64], old: &Vector, new: &Vector) {
        // SAFETY: as above.
        unsafe {
            let [old, new] = transmute::<[Vector; 2], [[__m256i; 2]; 2]>([*old, *new]);
            let mut parts = transmute::<[u16; 64], [[__m256i; 2]; 2]>(*sums);
            for (half, [low, high]) in parts.iter_mut().enumerate() {
                let change =
                    _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_sub_epi8(new[half], old[half]));
                let signs = _mm256_cmpgt_epi8(_mm256_setzero_si256(), change);
                *low = _mm256_add_epi16(*low, _mm256_unpacklo_epi8(change, signs));
                *high = _mm256_add_epi16(*high, _mm256_unpackhi_epi8(change, signs));
            }
            *sums = transmute::<[[__m256i; 2]; 2], [u16; 64]>(parts);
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
            each_input(
                inputs,
                weights,
                #[inline(always)]
                |input, pair| {
                    let input = _mm256_set1_epi32(transmute::<[i16; 2], i32>(input));
                    for (sum, weights) in
                        sums.iter_mut().zip(transmute::<InputPair, [__m256i; 4]>(*pair))
                    {
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(input, weights));
                    }
                },
            );
            transmute::<[__m256i; 4], [i32; OUTPUTS]>(sums)
        }
    }

    #[inline(always)]
    fn narrow(self, sums: [i32; OUTPUTS], divisor: i32, low: i16, high: i16) -> [i16; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            let mut sums = transmute::<[i32; OUTPUTS], [__m256i; 4]>(sums);
            for sum in &mut sums {
                let rounded = _mm256_add_epi32(*sum, _mm256_set1_epi32(divisor / 2));
                *sum = _mm256_sra_epi32(rounded, _mm_cvtsi32_si128(divisor.ilog2() as i32));
            }
            let mut row =
                [_mm256_packs_epi32(sums[0], sums[1]), _mm256_packs_epi32(sums[2], sums[3])];
            for half in &mut row {
                *half = _mm256_permute4x64_epi64::<IN_ORDER>(*half);
                *half = _mm256_max_epi16(*half, _mm256_set1_epi16(low));
                *half = _mm256_min_epi16(*half, _mm256_set1_epi16(high));
            }
            transmute::<[__m256i; 2], [i16; OUTPUTS]>(row)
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
            let mut sums = [_mm256_setzero_si256(); 4];
            for (&input, quad) in inputs.iter().zip(weights) {
                let input = _mm256_set1_epi32(transmute::<[i8; 4], i32>(input));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputQuad, [__m256i; 4]>(*quad))
                {
                    *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(input, weights));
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
    fn dot<const N: usize>(self, pairs: [[&Vector; 2]; N]) -> i32 {
        // SAFETY: `self` exists only if the processor has AVX-512, and any bits make a valid vector.
        unsafe {
            let mut sums = _mm512_setzero_si512();
            for [rectified, weights] in pairs {
                let [a, b] = transmute::<[Vector; 2], [__m512i; 2]>([*rectified, *weights]);
                sums = _mm512_dpbusd_epi32(sums, a, b);
            }
            _mm512_reduce_add_epi32(sums)
        }
    }

    #[inline(always)]
    fn mix(self, [a, b, c, d]: [[&Vector; 2]; 4]) -> Vector {
        // SAFETY: as above.
        unsafe {
            let [mut low, mut high] = [_mm512_setzero_si512(); 2];
            for ([x, x_gate], [y, y_gate]) in [(a, b), (c, d)] {
                let [x, x_gate, y, y_gate] =
                    transmute::<[Vector; 4], [__m512i; 4]>([*x, *x_gate, *y, *y_gate]);
                let (lines, gates) =
                    (_mm512_unpacklo_epi8(x, y), _mm512_unpacklo_epi8(x_gate, y_gate));
                low = _mm512_adds_epi16(low, _mm512_maddubs_epi16(lines, gates));
                let (lines, gates) =
                    (_mm512_unpackhi_epi8(x, y), _mm512_unpackhi_epi8(x_gate, y_gate));
                high = _mm512_adds_epi16(high, _mm512_maddubs_epi16(lines, gates));
            }
            let scale = _mm512_set1_epi16(ONE_64TH);
            let bytes = _mm512_packs_epi16(
                _mm512_mulhrs_epi16(low, scale),
                _mm512_mulhrs_epi16(high, scale),
            );
            transmute::<__m512i, Vector>(_mm512_max_epi8(bytes, _mm512_setzero_si512()))
        }
    }

    #[inline(always)]
    fn narrow(self, sums: [i32; OUTPUTS], divisor: i32, low: i16, high: i16) -> [i16; OUTPUTS] {
        // SAFETY: as above.
        unsafe {
            let mut sums = transmute::<[i32; OUTPUTS], [__m512i; 2]>(sums);
            for sum in &mut sums {
                let rounded = _mm512_add_epi32(*sum, _mm512_set1_epi32(divisor / 2));
                *sum = _mm512_sra_epi32(rounded, _mm_cvtsi32_si128(divisor.ilog2() as i32));
            }
            let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            let row = _mm512_permutexvar_epi64(order, _mm512_packs_epi32(sums[0], sums[1]));
            let row = _mm512_max_epi16(row, _mm512_set1_epi16(low));
            transmute::<__m512i, [i16; OUTPUTS]>(_mm512_min_epi16(row, _mm512_set1_epi16(high)))
        }
    }

    #[inline(always)]
    fn bytes(self, row: [i16; OUTPUTS]) -> [i8; OUTPUTS] {
        // SAFETY: as above.
        unsafe { transmute(_mm512_cvtsepi16_epi8(transmute::<[i16; OUTPUTS], __m512i>(row))) }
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
            each_input(
                inputs,
                weights,
                #[inline(always)]
                |input, pair| {
                    let input = _mm512_set1_epi32(transmute::<[i16; 2], i32>(input));
                    for (sum, weights) in
                        sums.iter_mut().zip(transmute::<InputPair, [__m512i; 2]>(*pair))
                    {
                        *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(input, weights));
                    }
                },
            );
            transmute::<[__m512i; 2], [i32; OUTPUTS]>(sums)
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
            let mut sums = [_mm512_setzero_si512(); 2];
            for (&input, quad) in inputs.iter().zip(weights) {
                let input = _mm512_set1_epi32(transmute::<[i8; 4], i32>(input));
                for (sum, weights) in
                    sums.iter_mut().zip(transmute::<InputQuad, [__m512i; 2]>(*quad))
                {
                    *sum = _mm512_add_epi16(*sum, _mm512_maddubs_epi16(input, weights));
                }
            }
            for sum in &mut sums {
                *sum = _mm512_madd_epi16(*sum, _mm512_set1_epi16(1));
            }
            transmute::<[__m512i; 2], [i32; OUTPUTS]>(sums)
        }
    }
}

/// Goes through a layer's inputs four at a time, as the compiler will not unroll that loop itself.
#[inline(always)]
fn each_input<I: Copy, W>(inputs: &[I], weights: &[W], mut add: impl FnMut(I, &W)) {
    debug_assert!(weights.len().is_multiple_of(4));
    for (inputs, weights) in inputs.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
        for (&input, weights) in inputs.iter().zip(weights) {
            add(input, weights);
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
pub(crate) fn prefetch<T>(value: *const T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(value.cast()) }
}
