//! The feature rows whose sums are the points' vectors.

use super::channels::Channels;
use super::layout::{SIZES, window_table};
use super::window::CODES;
use crate::engine::simd::{Vector, prefetch};
use crate::game::{Colour, Direction, Shape};

/// The rows for each window's code: on straight lines, and then on diagonal ones.
pub(super) type WindowRows = [Channels; 2 * CODES];
/// The rows for black's shapes under one rule, and then for white's.
pub(super) type ShapeRows = [Channels; 2 * Shape::PADDED];

/// What the points' vectors are made of, under one rule.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub windows: &'a WindowRows,
    pub shapes: &'a ShapeRows,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn window(self, line: Direction, code: u16) -> &'a Channels {
        &self.windows[window_table(line) * CODES + usize::from(code)]
    }

    /// Any code will do.
    #[inline(always)]
    pub fn prefetch(self, line: Direction, code: u16) {
        let row =
            self.windows.as_ptr().wrapping_add(window_table(line) * CODES + usize::from(code));
        for part in 0..SIZES.point {
            prefetch(row.cast::<Vector>().wrapping_add(part));
        }
    }

    #[inline(always)]
    pub fn shape(self, owner: Colour, shape: Shape) -> &'a Channels {
        &self.shapes[owner as usize * Shape::PADDED + shape.combination()]
    }
}
