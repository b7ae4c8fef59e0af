//! A row of weights or activations, in floating point.

use std::ops::{AddAssign, Mul};

use crate::eval::network::layout::WIDTH;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; WIDTH]);

impl Row {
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
        self.map(|value| value.clamp(low, high))
    }

    /// To the nearest of this many steps to the unit, with halves going up as in the engine.
    #[inline(always)]
    pub fn round(self, steps: f32) -> Self {
        self.map(|value| (value * steps + 0.5).floor() / steps)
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
        let mut lanes = [0.0; 8];
        for terms in self.zip(other, |a, b| a * b).0.as_chunks::<8>().0 {
            for lane in 0..8 {
                lanes[lane] += terms[lane];
            }
        }
        // Left to itself, the compiler vectorises the caller's loop instead, with slow gathers.
        let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes);
        ((a + e) + (b + f)) + ((c + g) + (d + h))
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = self.zip(other, |a, b| a + b);
    }
}

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
