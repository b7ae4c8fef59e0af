//! A value for each point.

use std::ops::{Index, IndexMut};

use super::line_class::SIDE;
use super::{CELLS, Direction, GRID, Point};

/// The farthest that a neighbour's index lies from a point's.
const MARGIN: usize = SIDE * (GRID + 1);

/// It has a margin at each end, so that every neighbour lies at a fixed offset.
#[derive(Clone)]
pub(crate) struct PointMap<T>([T; MARGIN + CELLS + MARGIN]);

impl<T: Copy> PointMap<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; _])
    }

    #[inline(always)]
    pub fn along(&self, point: Point, direction: Direction, steps: isize) -> &T {
        &self.0[(MARGIN + point.index()).wrapping_add_signed(direction.stride() * steps)]
    }

    #[inline(always)]
    pub fn along_mut(&mut self, point: Point, direction: Direction, steps: isize) -> &mut T {
        &mut self.0[(MARGIN + point.index()).wrapping_add_signed(direction.stride() * steps)]
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self.0[MARGIN + point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[MARGIN + point.index()]
    }
}
