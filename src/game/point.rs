//! Points and board sizes.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// Every board lies in the corner of a 32 by 32 grid that wraps around. The rest of the grid is
/// wall, at least ten cells thick, so a walk along a line needs no test for the edge.
pub(crate) const GRID: usize = 32;
pub(crate) const CELLS: usize = GRID * GRID;

/// A place for a stone. Written as a letter for x and the number y + 1, as in `h8`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// The point in column `x` and row `y`, from 0 at the top left, if any board has one there.
    pub fn new(x: usize, y: usize) -> Option<Self> {
        (x < Size::MAX_SIDE && y < Size::MAX_SIDE).then(|| Self::from_index(y * GRID + x))
    }

    /// The column, from 0 at the left.
    #[inline]
    pub fn x(self) -> usize {
        self.index() % GRID
    }

    /// The row, from 0 at the top.
    #[inline]
    pub fn y(self) -> usize {
        self.index() / GRID
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % CELLS) as u16)
    }

    /// The remainder changes nothing, but proves to the compiler that the index is in bounds.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    /// The number of king's steps between two points.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x() as u8), self.y() + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (letter, number) = text.split_at_checked(1)?;
            let x = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let row: usize = number.parse().ok().filter(|_| !number.starts_with('+'))?;
            Self::new(x.into(), row.checked_sub(1)?)
        };
        parse().with_context(|| format!("{text:?} is not a point from a1 to v22"))
    }
}

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side that a board can have.
    pub const MIN_SIDE: usize = 5;
    /// The longest side that a board can have.
    pub const MAX_SIDE: usize = 22;
    /// The usual board, 15 by 15.
    pub const HOME: Self = Self { width: 15, height: 15 };

    /// A rectangular board. Fails if a side is too short or too long.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let (min, max) = (Self::MIN_SIDE, Self::MAX_SIDE);
        ensure!(
            [width, height].iter().all(|side| (min..=max).contains(side)),
            "a board has {min} to {max} points a side, not {width}x{height}"
        );
        Ok(Self { width: width as u8, height: height as u8 })
    }

    /// A square board. Fails if the side is too short or too long.
    pub fn square(side: usize) -> Result<Self> {
        Self::new(side, side)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of points.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The middle point; on an even side, the one below or to the right of the middle.
    pub fn centre(self) -> Point {
        Point::from_index(self.height() / 2 * GRID + self.width() / 2)
    }

    /// Whether the point is on this board.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The point in column `x` and row `y`, if it is on this board.
    pub fn point(self, x: i64, y: i64) -> Option<Point> {
        Point::new(x.try_into().ok()?, y.try_into().ok()?).filter(|&point| self.contains(point))
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height())
            .flat_map(move |y| (0..self.width()).map(move |x| Point::from_index(y * GRID + x)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_count_rows_from_one_and_keep_the_letter_i() {
        let point: Point = "J10".parse().unwrap();
        assert_eq!((point.x(), point.y()), (9, 9));
        assert_eq!(point.to_string(), "j10");
    }

    #[test]
    fn bad_names_are_refused() {
        for text in ["", "h", "8", "h0", "h23", "w1", "h+8", "h-1", "é8", "h8 "] {
            assert!(text.parse::<Point>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn a_rectangle_holds_only_its_own_points() {
        let size = Size::new(20, 5).unwrap();
        assert_eq!(size.points().count(), 100);
        assert_eq!(size.point(19, 4), Point::new(19, 4));
        assert_eq!([size.point(4, 5), size.point(20, 0), size.point(-1, 0)], [None; 3]);
        assert!(Size::new(4, 15).is_err() && Size::new(15, 23).is_err());
    }
}
