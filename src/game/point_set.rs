//! Sets of points, one bit each.

use std::ops::{BitAnd, BitOr, Sub};

use super::{CELLS, GRID, Point, Size};

/// Two rows to a word, rounded up to whole vector registers.
const WORDS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u64; WORDS]);

/// For each point, those within two steps of it, or within four along a line.
static SURROUNDINGS: [PointSet; Size::MAX_SIDE * GRID] = {
    let mut sets = [PointSet::EMPTY; Size::MAX_SIDE * GRID];
    let mut pair = 0;
    while pair < sets.len() * 81 {
        let (centre, dx, dy) = (pair / 81, pair % 9, pair / 9 % 9);
        let (across, down) = (dx.abs_diff(4), dy.abs_diff(4));
        let is_near = (across <= 2 && down <= 2) || across == 0 || down == 0 || across == down;
        let cell = (centre + CELLS + dy * GRID + dx - 4 * GRID - 4) % CELLS;
        if is_near && cell < WORDS * 64 {
            sets[centre].0[cell / 64] |= 1 << (cell % 64);
        }
        pair += 1;
    }
    sets
};

impl PointSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The cells near `point`, walls included.
    #[inline(always)]
    pub fn around(point: Point) -> Self {
        SURROUNDINGS[point.index()]
    }

    /// The set whose rows, from the top, are these bit masks. Each call gives two rows.
    #[inline(always)]
    pub fn from_row_pairs(height: usize, mut pair: impl FnMut(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        for (index, word) in set.0.iter_mut().enumerate().take(height.div_ceil(2)) {
            *word = pair(index);
        }
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        self.0.get(point.index() / 64).is_some_and(|word| word >> (point.index() % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// A quick hash, which tells apart sets that differ in a few points.
    #[inline(always)]
    pub fn digest(&self) -> u64 {
        self.0.iter().fold(0, |digest, word| digest.rotate_left(11) ^ word)
    }

    /// The points, row by row.
    #[inline(always)]
    pub fn iter(&self) -> Iter<'_> {
        let mut filled = 0;
        for (index, &word) in self.0.iter().enumerate() {
            filled |= u32::from(word != 0) << index;
        }
        Iter { set: self, filled, word: 0, first: 0 }
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = operation(*word, other);
        }
        self
    }
}

pub(crate) struct Iter<'a> {
    set: &'a PointSet,
    /// The words still to come that hold a point. Skipping the others saves mispredicted branches.
    filled: u32,
    word: u64,
    first: usize,
}

impl Iterator for Iter<'_> {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.word == 0 {
            let index = self.filled.trailing_zeros() as usize;
            self.word = *self.set.0.get(index)?;
            self.filled &= self.filled - 1;
            self.first = index * 64;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(Point::from_index(self.first + bit))
    }
}

impl Extend<Point> for PointSet {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(points);
        set
    }
}

impl BitOr for PointSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for PointSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_counts_its_points_up_to_the_farthest_corner() {
        let board = Size::square(Size::MAX_SIDE).unwrap();
        let all: PointSet = board.points().collect();
        assert_eq!((all.len(), PointSet::EMPTY.len()), (484, 0));
        assert_eq!(PointSet::around(board.centre()).len(), 25 + 16);
    }
}
