//! Search depth, in fractions of a ply.

use std::ops::{Add, Sub};

/// The depth still to be searched. Tunable amounts of it are plain numbers of 64ths of a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub i32);

impl Depth {
    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self(64);

    #[inline(always)]
    pub const fn plies(plies: i32) -> Self {
        Self(plies * Self::PLY.0)
    }

    /// `per_ply` for each ply of this depth.
    #[inline(always)]
    pub fn times(self, per_ply: i32) -> i32 {
        self.0 * per_ply / Self::PLY.0
    }

    #[inline(always)]
    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }
}

impl Add for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
