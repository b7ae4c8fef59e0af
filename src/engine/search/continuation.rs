//! The tables that follow one move, which continuation and correction history both use.

use crate::game::{GRID, Point};

/// Points eight lines apart share a place, as they seldom both matter after one move.
pub(super) type Continuations = [i16; CONTINUATIONS];
pub(super) const CONTINUATIONS: usize = 8 * 8;

#[inline(always)]
pub(super) fn continuation_index(point: Point) -> usize {
    point.index() / GRID % 8 * 8 + point.index() % 8
}
