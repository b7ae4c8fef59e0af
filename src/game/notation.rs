//! The names of points, with row 1 at the top or at the bottom.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::{Point, Size};

/// Where row 1 is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    /// As at Gomocup, and as a [`Point`] displays itself.
    #[default]
    Top,
    /// As in renju books and on playing sites.
    Bottom,
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
        })
    }
}

impl FromStr for Rows {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |rows: &Self| rows.to_string().eq_ignore_ascii_case(text);
        [Self::Top, Self::Bottom].into_iter().find(named).context("expected top or bottom")
    }
}

/// How the points of one board are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    /// Where row 1 is.
    pub rows: Rows,
    /// The board.
    pub size: Size,
}

impl Notation {
    /// The number of the point's row, from 1.
    pub fn row(self, point: Point) -> usize {
        self.flip(point).y() + 1
    }

    /// A point's name, such as `h8`.
    pub fn name(self, point: Point) -> String {
        self.flip(point).to_string()
    }

    /// The name of each point.
    pub fn names(self, points: &[Point]) -> Vec<String> {
        points.iter().map(|&point| self.name(point)).collect()
    }

    /// A move list such as `h8i9`. With a pass in it, it is spaced as in `h8 pass i9`.
    pub fn list(self, turns: &[Option<Point>]) -> String {
        let names = turns.iter().map(|turn| turn.map_or("pass".into(), |point| self.name(point)));
        names.collect::<Vec<_>>().join(if turns.contains(&None) { " " } else { "" })
    }

    /// The point with this name. Fails if the board has none.
    pub fn parse(self, name: &str) -> Result<Point> {
        let point = Some(self.flip(name.parse()?)).filter(|&point| self.size.contains(point));
        point.with_context(|| format!("{name} is off the {} board", self.size))
    }

    /// Turns a point into the one that displays as its name, and back. A row beyond the board
    /// stays as it is, so that an error can quote it.
    pub(crate) fn flip(self, point: Point) -> Point {
        let y = self.size.height().checked_sub(point.y() + 1).filter(|_| self.rows == Rows::Bottom);
        y.and_then(|y| Point::new(point.x(), y)).unwrap_or(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_from_the_bottom_count_by_the_height() {
        let notation = Notation { rows: Rows::Bottom, size: Size::new(20, 6).unwrap() };
        let corner = Point::new(19, 0).unwrap();
        assert_eq!((notation.name(corner).as_str(), notation.row(corner)), ("t6", 6));
        assert_eq!(notation.parse("T6").unwrap(), corner);
        assert_eq!(notation.parse("a7").unwrap_err().to_string(), "a7 is off the 20x6 board");
    }
}
