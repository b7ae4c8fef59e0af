//! A position as an SVG picture, with move numbers, labels, marks and a caption.
//!
//! The picture has no script, no style sheet and no ids, so any number can stand in one page. Every
//! name and comment in it is a `text` element.

mod board;
mod caption;
mod svg;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Deserialize;
pub use svg::escape;

use crate::record::{NodeId, Record, Shape};
use crate::{Colour, Notation, Point, Rows, Size};

/// A crop round the stones leaves this many lines beside them.
const SURROUND: usize = 2;

/// How a diagram is inked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// A wooden board, as on the page.
    #[default]
    Colour,
    /// Black and white only.
    Print,
}

/// The part of the board to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crop {
    #[default]
    Whole,
    /// Every stone, label and mark, with some room round them.
    Stones,
    /// Between these two corners.
    Corners(Point, Point),
}

/// Which stones show a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    /// The first move that does.
    pub from: usize,
    /// The number that it shows.
    pub first: usize,
}

/// What to draw.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub notation: Notation,
    /// Each with the number that it shows.
    pub stones: Vec<(Point, Colour, Option<usize>)>,
    /// The stone of the last move, which stands out.
    pub last: Option<Point>,
    pub labels: Vec<(Point, String)>,
    pub shapes: Vec<(Point, Shape)>,
    /// The first line below the board, in bold.
    pub title: String,
    /// What follows that.
    pub text: String,
}

impl Diagram {
    /// The end of a line. Its caption has the players, the event and the comment. Fails if the
    /// record is damaged.
    pub fn of(
        record: &Record,
        line: &[NodeId],
        rows: Rows,
        numbers: Option<Numbers>,
    ) -> Result<Self> {
        record.check_whole()?;
        let (size, end) = (record.header.size, line.last().copied().unwrap_or(NodeId::ROOT));
        let shown = |number: usize| {
            let Numbers { from, first } = numbers.filter(|_| number > 0)?;
            Some(first.saturating_add(number.checked_sub(from.max(1))?))
        };
        let stones = record.stones(line).into_iter();
        let (title, text) = caption::of(record, end);
        Ok(Self {
            notation: Notation { rows, size },
            stones: stones.map(|(point, colour, number)| (point, colour, shown(number))).collect(),
            last: line.iter().rev().find_map(|&node| record.played(node)).and_then(|it| it.point),
            labels: record.notes(end).labels.clone(),
            shapes: record.notes(end).shapes(size),
            title,
            text,
        })
    }

    /// The same without its caption.
    pub fn bare(self) -> Self {
        Self { title: String::new(), text: String::new(), ..self }
    }

    /// The picture, as a whole SVG file that may also stand inside HTML.
    pub fn svg(&self, style: Style, crop: Crop) -> String {
        let board = board::Board::new(self, self.area(crop), style);
        let (width, top) = board.extent();
        let (caption, height) = caption::draw(&self.title, &self.text, width, top);
        svg::document((width, height), &[board.background(height), board.draw(), caption].concat())
    }

    /// The corners of [`Crop::Stones`], for another diagram to share.
    pub fn crop_round_stones(&self) -> Crop {
        let Area { xs, ys } = self.area(Crop::Stones);
        let corners = Point::new(*xs.start(), *ys.start()).zip(Point::new(*xs.end(), *ys.end()));
        corners.map_or(Crop::Whole, |(one, other)| Crop::Corners(one, other))
    }

    fn area(&self, crop: Crop) -> Area {
        let size = self.notation.size;
        let stones = self.stones.iter().map(|it| it.0);
        let signs = self.labels.iter().map(|it| it.0).chain(self.shapes.iter().map(|it| it.0));
        match crop {
            Crop::Whole => Area::round(&[], 0, size),
            Crop::Stones => Area::round(&Vec::from_iter(stones.chain(signs)), SURROUND, size),
            Crop::Corners(one, other) => Area::round(&[one, other], 0, size),
        }
    }
}

/// The columns and the rows that are shown.
struct Area {
    xs: RangeInclusive<usize>,
    ys: RangeInclusive<usize>,
}

impl Area {
    /// Without points, it is the whole board.
    fn round(points: &[Point], room: usize, size: Size) -> Self {
        let span = |along: fn(Point) -> usize, side: usize| {
            let places = || points.iter().map(|&point| along(point).min(side - 1));
            let last = places().max().map_or(side, |last| last + room).min(side - 1);
            places().min().unwrap_or(0).saturating_sub(room)..=last
        };
        Self { xs: span(Point::x, size.width()), ys: span(Point::y, size.height()) }
    }

    fn contains(&self, point: Point) -> bool {
        self.xs.contains(&point.x()) && self.ys.contains(&point.y())
    }
}
