//! The four directions of a line.

use super::{GRID, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Row,
    Column,
    Falling,
    Rising,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// The cell this many steps from `point`. Up to five steps off the board, it is a wall.
    #[inline(always)]
    pub const fn walk(self, point: Point, steps: isize) -> Point {
        Point::from_index(point.index().wrapping_add_signed(self.stride() * steps))
    }

    /// What one step adds to a point's index.
    #[inline(always)]
    pub const fn stride(self) -> isize {
        const DOWN: isize = GRID as isize;
        [1, DOWN, 1 + DOWN, 1 - DOWN][self as usize]
    }

    /// Which line of this direction holds `point`, and how far along it the point lies.
    #[inline(always)]
    pub fn locate(self, point: Point) -> (usize, u32) {
        let (x, y) = (point.x(), point.y());
        match self {
            Self::Row => (y, x as u32),
            Self::Column => (x, y as u32),
            Self::Falling => (x.wrapping_sub(y) % GRID, x as u32),
            Self::Rising => ((x + y) % GRID, x as u32),
        }
    }
}
