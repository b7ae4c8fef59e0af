//! Drawing the grid, the stones and the signs. Its measures are those of the page's board.

use textwrap::core::display_width;

use super::{Area, Diagram, Style, svg};
use crate::record::Shape;
use crate::{Colour, Point};

const CELL: f64 = 40.0;
const RADIUS: f64 = 18.6;
/// Beside the first and the last line: with the coordinates, and without.
const MARGINS: (f64, f64) = (48.0, 28.0);
/// Where the board goes on, its lines run this far past the last one that is shown.
const OVERHANG: f64 = 20.0;

struct Inks {
    wood: &'static str,
    line: &'static str,
    /// Each of these is for a black stone, and for a white one.
    stone: [&'static str; 2],
    rim: [&'static str; 2],
    number: [&'static str; 2],
    last: [&'static str; 2],
}

const COLOUR: Inks = Inks {
    wood: "#e4bf80",
    line: "#5b4321",
    stone: ["#1b1d21", "#f8f7f3"],
    rim: ["#0b0c0e", "#8d8267"],
    number: ["#f4f2ec", "#1d1407"],
    last: ["#ff8d7e", "#d1332e"],
};

const PRINT: Inks = Inks {
    wood: "#fff",
    line: "#000",
    stone: ["#000", "#fff"],
    rim: ["#000"; 2],
    number: ["#fff", "#000"],
    last: ["#fff", "#000"],
};

pub(super) struct Board<'a> {
    diagram: &'a Diagram,
    area: Area,
    inks: &'static Inks,
}

impl<'a> Board<'a> {
    pub fn new(diagram: &'a Diagram, area: Area, style: Style) -> Self {
        Self { diagram, area, inks: if style == Style::Print { &PRINT } else { &COLOUR } }
    }

    pub fn extent(&self) -> (f64, f64) {
        (self.x(*self.area.xs.end()) + MARGINS.1, self.y(*self.area.ys.end()) + MARGINS.0)
    }

    /// The paper of a picture of this height, and the wood on it.
    pub fn background(&self, height: f64) -> String {
        let ((width, side), wood) = (self.extent(), self.inks.wood);
        format!(
            r##"<rect width="{width}" height="{height}" fill="#fff"/><rect class="wood" width="{width}" height="{side}" fill="{wood}"/>"##
        )
    }

    pub fn draw(&self) -> String {
        let Diagram { stones, labels, shapes, .. } = self.diagram;
        let is_shown = |point: &Point| self.area.contains(*point);
        let mut parts = vec![self.grid(), self.coordinates()];
        parts.extend(stones.iter().filter(|it| is_shown(&it.0)).map(|&it| self.stone(it)));
        parts.extend(shapes.iter().filter(|it| is_shown(&it.0)).map(|&it| self.shape(it)));
        parts.extend(labels.iter().filter(|it| is_shown(&it.0)).map(|it| self.label(it.0, &it.1)));
        format!("\n<g text-anchor=\"middle\" font-weight=\"bold\">\n{}\n</g>\n", parts.join("\n"))
    }

    fn x(&self, column: usize) -> f64 {
        MARGINS.0 + CELL * (column - self.area.xs.start()) as f64
    }

    fn y(&self, row: usize) -> f64 {
        MARGINS.1 + CELL * (row - self.area.ys.start()) as f64
    }

    fn place(&self, point: Point) -> (f64, f64) {
        (self.x(point.x()), self.y(point.y()))
    }

    /// Only the board's own edges are thick, so that a crop is seen to be one.
    fn grid(&self) -> String {
        let (Area { xs, ys }, size) = (&self.area, self.diagram.notation.size);
        let (columns, rows) = (size.width(), size.height());
        let past = |is_edge: bool| if is_edge { 0.0 } else { OVERHANG };
        let left = self.x(*xs.start()) - past(*xs.start() == 0);
        let right = self.x(*xs.end()) + past(xs.end() + 1 == columns);
        let top = self.y(*ys.start()) - past(*ys.start() == 0);
        let bottom = self.y(*ys.end()) + past(ys.end() + 1 == rows);
        let mut paths = [String::new(), String::new()];
        for x in xs.clone() {
            paths[usize::from(x == 0 || x + 1 == columns)] +=
                &format!("M{} {top}V{bottom}", self.x(x));
        }
        for y in ys.clone() {
            paths[usize::from(y == 0 || y + 1 == rows)] +=
                &format!("M{left} {}H{right}", self.y(y));
        }
        let is_corner = |at: usize, side: usize| side >= 11 && (at == 3 || at + 4 == side);
        let is_star = |at: &Point| {
            (is_corner(at.x(), columns) && is_corner(at.y(), rows))
                || (2 * at.x() + 1, 2 * at.y() + 1) == (columns, rows)
        };
        let stars = size.points().filter(|at| is_star(at) && self.area.contains(*at));
        let star = |(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="3.5"/>"#);
        let stars: String = stars.map(|at| star(self.place(at))).collect();
        let (ink, [thin, thick]) = (self.inks.line, paths);
        format!(
            r#"<g class="grid" fill="{ink}" stroke="{ink}" stroke-linecap="square"><path d="{thin}"/><path d="{thick}" stroke-width="2.4"/>{stars}</g>"#
        )
    }

    fn coordinates(&self) -> String {
        let (notation, below) = (self.diagram.notation, self.extent().1 - 15.0);
        let letter = |x: usize| (char::from(b'a' + x as u8).to_string(), (self.x(x), below));
        let number = |point: Point| (notation.row(point).to_string(), (15.0, self.y(point.y())));
        let rows = self.area.ys.clone().filter_map(|y| Point::new(0, y));
        let names = self.area.xs.clone().map(letter).chain(rows.map(number));
        let texts: String = names.map(|(name, place)| svg::text(&name, place, 14.0, "")).collect();
        format!(
            r#"<g class="coordinates" fill="{}" font-weight="normal">{texts}</g>"#,
            self.inks.line
        )
    }

    /// A label or a mark takes the place of its number.
    fn stone(&self, (point, colour, number): (Point, Colour, Option<usize>)) -> String {
        let (Diagram { labels, shapes, last, .. }, inks) = (self.diagram, self.inks);
        let ((x, y), fill, rim) = (self.place(point), inks.stone[colour], inks.rim[colour]);
        let stone = format!(
            r#"<circle class="{colour}" cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{rim}" stroke-width="1.3"/>"#
        );
        let has_sign =
            labels.iter().any(|it| it.0 == point) || shapes.iter().any(|it| it.0 == point);
        let ink = if *last == Some(point) { inks.last } else { inks.number }[colour];
        match number.filter(|_| !has_sign) {
            Some(number) => stone + &sign(&number.to_string(), (x, y), ink),
            None => stone,
        }
    }

    fn shape(&self, (point, shape): (Point, Shape)) -> String {
        let path = match shape {
            Shape::Triangle => "m0-11l10 17h-20z",
            Shape::Square => "m-9-9h18v18h-18z",
            Shape::Circle => "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
            Shape::Cross => "m-8-8l16 16m0-16l-16 16",
        };
        let ((x, y), (ground, ink)) = (self.place(point), self.ground(point, 12.0));
        format!(
            r#"{ground}<path d="M{x} {y}{path}" fill="none" stroke="{ink}" stroke-width="2.5"/>"#
        )
    }

    fn label(&self, point: Point, text: &str) -> String {
        let (ground, ink) = self.ground(point, if display_width(text) > 1 { 17.0 } else { 13.0 });
        ground + &sign(text, self.place(point), ink)
    }

    /// What clears the lines from under a sign, and the ink that shows there.
    fn ground(&self, point: Point, radius: f64) -> (String, &'static str) {
        let ((x, y), Inks { wood, number, .. }) = (self.place(point), self.inks);
        match self.diagram.stones.iter().find(|stone| stone.0 == point) {
            Some(&(_, colour, _)) => (String::new(), number[colour]),
            None => (
                format!(r#"<circle class="wood" cx="{x}" cy="{y}" r="{radius}" fill="{wood}"/>"#),
                number[Colour::White],
            ),
        }
    }
}

/// A number or a label, small enough for its point.
fn sign(text: &str, place: (f64, f64), ink: &str) -> String {
    let size = (44.0 / display_width(text) as f64).clamp(9.0, 18.0);
    svg::text(text, place, size, &format!(r#" fill="{ink}""#))
}
