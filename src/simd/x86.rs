//! The instruction sets of x86-64.

use std::arch::x86_64::*;

use super::InstructionSet;

/// AVX2 and POPCNT, which Gomocup promises. Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }
}

impl InstructionSet for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,popcnt")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if the processor has these features.
        unsafe { enabled(work) }
    }
}

/// A bit for each value that is at least `floor`.
#[inline(always)]
pub(crate) fn at_least(values: &[u16; 16], floor: u16) -> u16 {
    // SAFETY: every x86-64 processor has SSE2, and any bits make a valid vector.
    unsafe {
        let [low, high] = std::mem::transmute::<[u16; 16], [__m128i; 2]>(*values);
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
