//! The channels of a point, or a weight for each of them.

use super::layout::{SIZES, WIDTH};
use crate::engine::simd::{InstructionSet, Vector};
use crate::game::Colour;

/// Each part holds black's view and then white's, so one cache line serves both sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Channels<const PARTS: usize = { SIZES.point }>(pub [Vector; PARTS]);

/// Heads put the mover's view first, and [`Channels`] put black's. This leads from either order to
/// the other.
#[inline(always)]
pub(super) fn reorder(view: usize, mover: Colour) -> usize {
    view ^ mover as usize
}

impl<const PARTS: usize> Channels<PARTS> {
    pub const ZERO: Self = Self([Vector::ZERO; _]);

    #[inline(always)]
    pub fn view(&self, view: usize) -> &[i8; WIDTH] {
        &self.0[view / 2].0.as_chunks().0[view % 2]
    }

    #[inline(always)]
    pub fn view_mut(&mut self, view: usize) -> &mut [i8; WIDTH] {
        &mut self.0[view / 2].0.as_chunks_mut().0[view % 2]
    }

    /// Adds the terms in their order, and holds each sum within a byte.
    #[inline(always)]
    pub fn sum<const N: usize>(terms: [&Self; N]) -> Self {
        let mut sum = Self::ZERO;
        for (part, sum) in sum.0.iter_mut().enumerate() {
            let mut vectors = [&Vector::ZERO; N];
            vectors.iter_mut().zip(terms).for_each(|(vector, term)| *vector = &term.0[part]);
            *sum = Vector::sum(vectors);
        }
        sum
    }

    #[inline(always)]
    pub fn rectified(mut self) -> Self {
        self.0.iter_mut().for_each(|part| *part = part.rectified());
        self
    }

    /// The sum of all the pairs' products. The first of each pair must be rectified.
    #[inline(always)]
    pub fn dot<const N: usize>(set: impl InstructionSet, pairs: [[&Self; 2]; N]) -> i32 {
        let mut sum = 0;
        for part in 0..PARTS {
            sum += set.dot(Self::part_of(pairs, part));
        }
        sum
    }

    /// Each channel's sum of the pairs' products, as [`InstructionSet::mix`] gives it.
    #[inline(always)]
    pub fn mix(set: impl InstructionSet, pairs: [[&Self; 2]; 4]) -> Self {
        let mut mixed = Self::ZERO;
        for (part, mixed) in mixed.0.iter_mut().enumerate() {
            *mixed = set.mix(Self::part_of(pairs, part));
        }
        mixed
    }

    #[inline(always)]
    fn part_of<const N: usize>(pairs: [[&Self; 2]; N], part: usize) -> [[&Vector; 2]; N] {
        let mut parts = [[&Vector::ZERO; 2]; N];
        for (parts, [rectified, weights]) in parts.iter_mut().zip(pairs) {
            *parts = [&rectified.0[part], &weights.0[part]];
        }
        parts
    }
}
