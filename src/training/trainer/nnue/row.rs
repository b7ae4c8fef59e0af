//! A row of weights or activations, in floating point.

use std::array::from_fn;
use std::hint::black_box;
use std::ops::{Add, AddAssign, Mul};

use crate::engine::eval::nnue::layout::*;
use crate::engine::simd::{Available, InstructionSet, LANES, dispatch, prefetch};
use crate::random::Random;

/// Compiles `work` for the best instruction set. Every set gives the same floats.
#[inline(always)]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Available::chosen(), |set| set.run(work))
}

/// A row's steps to the unit, and the most steps that it can hold.
#[inline(always)]
pub(super) fn scale(row: usize) -> (f32, f32) {
    match row.checked_sub(HEAD_ROWS) {
        None => (FEATURE_UNIT as f32, 127.0),
        Some(row) if HEAD.holds_bytes(row % HEAD.length) => (BYTE_UNIT as f32, 127.0),
        Some(_) => (HEAD_UNIT as f32, MAX_HEAD_WEIGHT as f32),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; WIDTH]);

impl Row {
    /// Each number lies between -1 and 1.
    pub fn random(random: &mut Random) -> Self {
        Self([(); _].map(|()| random.between(-1000, 1000) as f32 / 1000.0))
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for channel in 0..WIDTH {
            self.0[channel] = combine(self.0[channel], other.0[channel]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        // Unlike `f32::clamp`, these are one instruction each.
        let raised = self.map(|value| if value > low { value } else { low });
        raised.map(|value| if value < high { value } else { high })
    }

    /// To the nearest of this many steps to the unit, with halves going up as in the engine.
    #[inline(always)]
    pub fn round(self, steps: f32) -> Self {
        self.map(|value| (value * steps + 0.5).floor() * steps.recip())
    }

    /// These slopes, but zero wherever the `outputs` were held at a bound.
    #[inline(always)]
    pub fn unless_clamped(self, outputs: Self, low: f32, high: f32) -> Self {
        self.zip(
            outputs,
            |slope, output| if (low < output) & (output < high) { slope } else { 0.0 },
        )
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        (self * other).total()
    }

    #[inline(always)]
    pub fn total(self) -> f32 {
        let mut lanes = [-0.0; LANES];
        for terms in self.0.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                lanes[lane] += terms[lane];
            }
        }
        // Left to itself, the compiler vectorises the caller's loop instead, with slow gathers.
        let [a, b, c, d, e, f, g, h] = black_box(lanes);
        ((a + b) + (c + d)) + ((e + f) + (g + h))
    }

    /// The sum of an even number of rows, each times its channel of this one.
    #[inline(always)]
    pub fn weigh(&self, rows: &[Self]) -> Self {
        // With one sum, each addition would wait for the last.
        let (mut even, mut odd) = (Self::default(), Self::default());
        for ([a, b], factors) in rows.as_chunks().0.iter().zip(self.0.as_chunks::<2>().0) {
            even += *a * factors[0];
            odd += *b * factors[1];
        }
        even + odd
    }

    /// Adds this to each of the `sums`, times its channel of the `factors`.
    #[inline(always)]
    pub fn add_multiples(self, factors: &Self, sums: &mut [Self]) {
        for (sum, &factor) in sums.iter_mut().zip(&factors.0) {
            *sum += self * factor;
            // As in `total`.
            black_box(sum);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        self.0.as_chunks::<16>().0.iter().for_each(|cache_line| prefetch(cache_line));
    }

    /// A row for each channel, which holds that channel of each of these.
    pub fn transpose(rows: &[Self]) -> Box<[Self; WIDTH]> {
        let column = |channel| Self(from_fn(|row| rows.get(row).map_or(0.0, |it| it.0[channel])));
        Box::new(from_fn(column))
    }
}

impl Add for Row {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
