//! The stones, and what each empty point would make, kept in step one stone at a time.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::line_class::SIDE;
use super::line_table::{LineBits, LineTable};
use super::shape::{Classes, ShapeTable, Tally};
use super::{
    CELLS, Colour, Direction, GRID, LineClass, Point, PointSet, Position, Rule, Shape, Size, Stone,
    Threat,
};
use crate::simd;

struct Tables {
    lines: LineTable,
    shapes: [ShapeTable; 2],
    reach: usize,
}

fn tables(rule: Rule) -> &'static Tables {
    static TABLES: [OnceLock<Tables>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[rule as usize].get_or_init(|| Tables {
        lines: LineTable::new(rule),
        shapes: Colour::BOTH.map(|colour| ShapeTable::get(rule.has_fouls(colour))),
        reach: rule.reach(Colour::Black),
    })
}

/// Builds the rule's tables now, instead of with the first board.
pub(crate) fn prepare_tables(rule: Rule) {
    tables(rule);
}

/// What one stone did to one point.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct Change {
    pub point: Point,
    classes_before: Classes,
    pub before: [Shape; 2],
    pub after: [Shape; 2],
}

/// A stone's neighbours: on each of its four lines, five behind it and five ahead.
const NEIGHBOURS: usize = 4 * 2 * SIDE;

/// A neighbour's direction, and its steps from the stone.
const fn neighbour(number: usize) -> (Direction, isize) {
    let place = number % (2 * SIDE);
    (Direction::ALL[number / (2 * SIDE)], place as isize - SIDE as isize + (place >= SIDE) as isize)
}

/// For each neighbour, what it adds to the stone's index, and the shift to its direction's byte.
static NEIGHBOUR_TABLE: [(i16, u8); 64] = {
    let mut table = [(0, 0); 64];
    let mut number = 0;
    while number < NEIGHBOURS {
        let (direction, steps) = neighbour(number);
        table[number] = ((direction.stride() * steps) as i16, 8 * direction as u8);
        number += 1;
    }
    table
};

/// What one stone changed, starting with its own point.
#[derive(Clone)]
pub(super) struct Journal {
    length: usize,
    changes: [Change; 1 + NEIGHBOURS],
}

impl Default for Journal {
    fn default() -> Self {
        Self { length: 0, changes: [Change::default(); _] }
    }
}

impl Journal {
    #[inline(always)]
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.length]
    }
}

/// A summary of all points, for each colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Threats {
    pub tallies: [Tally; 2],
    /// The newest five-point, which may since have been taken.
    pub five_points: [Point; 2],
}

/// The farthest that a neighbour's index lies from the stone's.
const MARGIN: usize = SIDE * (GRID + 1);

#[derive(Clone, PartialEq)]
pub(super) struct Points {
    /// Each line of each direction, at two bits a cell.
    lines: [[u64; GRID]; 4],
    /// With a margin at each end, so that every neighbour lies at a fixed offset.
    classes: [Classes; MARGIN + CELLS + MARGIN],
    shapes: [[u16; CELLS]; 2],
    pub empty: PointSet,
}

#[derive(Clone)]
pub(super) struct Grid {
    tables: &'static Tables,
    pub points: Points,
}

#[inline(always)]
pub(super) fn stone_bits(stone: Stone) -> u64 {
    match stone {
        Stone::Live(colour) => colour as u64 + 1,
        Stone::Dead => 3,
    }
}

impl Grid {
    pub fn new(position: &Position) -> (Self, Threats) {
        let mut points = Points {
            lines: [[u64::MAX; GRID]; 4],
            classes: [Classes::default(); _],
            shapes: [[0; CELLS]; 2],
            empty: position.empty_points().collect(),
        };
        for point in position.size().points() {
            points.toggle(point, Stone::Dead);
            position.stone(point).inspect(|&stone| points.toggle(point, stone));
        }
        let (tables, mut threats) = (tables(position.rule()), Threats::default());
        for point in position.empty_points() {
            let classes = Direction::ALL
                .map(|direction| tables.lines.classes(points.line(point, direction, SIDE)));
            points.change(tables, point, Classes(classes), &mut threats);
        }
        (Self { tables, points }, threats)
    }

    /// Adds a stone, and returns what becomes of the threats.
    #[inline(always)]
    pub fn add(
        &mut self,
        stone: Point,
        colour: Colour,
        mut threats: Threats,
        journal: &mut Journal,
    ) -> Threats {
        let (tables, points) = (self.tables, &mut self.points);
        points.toggle(stone, Stone::Live(colour));
        points.empty.remove(stone);

        // First find which neighbours change, without a branch, and then visit only those.
        let mut flips = [0; 64];
        let mut changed = points.flips::<0>(tables, stone, &mut flips)
            | points.flips::<1>(tables, stone, &mut flips)
            | points.flips::<2>(tables, stone, &mut flips)
            | points.flips::<3>(tables, stone, &mut flips);
        journal.length = 1 + changed.count_ones() as usize;
        journal.changes[0] = points.change(tables, stone, Classes::default(), &mut threats);
        for change in &mut journal.changes[1..journal.length] {
            let number = changed.trailing_zeros() as usize % 64;
            changed &= changed - 1;
            let (offset, shift) = NEIGHBOUR_TABLE[number];
            let point = Point::from_index(stone.index().wrapping_add_signed(offset.into()));
            let classes = u32::from_le_bytes(points.classes(point).0)
                ^ u32::from(flips[number]).wrapping_shl(shift.into());
            *change = points.change(tables, point, Classes(classes.to_le_bytes()), &mut threats);
        }
        threats
    }

    /// Lifts the stone that was added last.
    #[inline(always)]
    pub fn remove(&mut self, stone: Point, colour: Colour, journal: &Journal) {
        for change in journal.changes() {
            self.points.set(change.point, change.classes_before, change.before);
        }
        self.points.toggle(stone, Stone::Live(colour));
        self.points.empty.insert(stone);
    }

    #[inline(always)]
    pub fn class(&self, point: Point, colour: Colour, direction: Direction) -> LineClass {
        LineClass::from_nibble(
            self.points.classes(point).0[direction as usize] >> (4 * colour as u8),
        )
    }

    #[inline(always)]
    pub fn shape(&self, point: Point, colour: Colour) -> Shape {
        self.points.shape(point, colour)
    }

    /// The points whose shape's bits are at least `floor`.
    #[inline(always)]
    pub fn points_from(&self, colour: Colour, floor: u16, size: Size) -> PointSet {
        let (halves, _) = self.points.shapes[colour].as_chunks::<16>();
        let scan = |half: usize| u64::from(simd::at_least(&halves[half], floor));
        PointSet::from_row_pairs(size.height(), |pair| {
            let left = scan(4 * pair) | scan(4 * pair + 2) << 32;
            if size.width() > 16 {
                left | scan(4 * pair + 1) << 16 | scan(4 * pair + 3) << 48
            } else {
                left
            }
        })
    }

    #[inline(always)]
    pub fn spoilers(
        &self,
        point: Point,
        colour: Colour,
        direction: Direction,
    ) -> impl Iterator<Item = Point> + use<> {
        let mut mask = self.tables.lines.spoilers(self.points.line(point, direction, SIDE), colour);
        std::iter::from_fn(move || {
            let bit = (mask != 0).then(|| mask.trailing_zeros())?;
            mask &= mask - 1;
            Some(direction.walk(point, bit as isize - SIDE as isize))
        })
    }
}

impl Points {
    #[inline(always)]
    fn toggle(&mut self, point: Point, stone: Stone) {
        for direction in Direction::ALL {
            let (line, place) = direction.locate(point);
            self.lines[direction as usize][line] ^= stone_bits(stone) << (2 * place);
        }
    }

    /// The line through `point`, starting this many cells behind it.
    #[inline(always)]
    pub fn line(&self, point: Point, direction: Direction, behind: usize) -> LineBits {
        let (line, place) = direction.locate(point);
        self.lines[direction as usize][line].rotate_right(2 * (place + (GRID - behind) as u32))
    }

    #[inline(always)]
    fn classes(&self, point: Point) -> Classes {
        self.classes[MARGIN + point.index()]
    }

    #[inline(always)]
    fn shape(&self, point: Point, colour: Colour) -> Shape {
        Shape::from_bits(self.shapes[colour][point.index()])
    }

    #[inline(always)]
    fn set(&mut self, point: Point, classes: Classes, shapes: [Shape; 2]) {
        self.classes[MARGIN + point.index()] = classes;
        for colour in Colour::BOTH {
            self.shapes[colour][point.index()] = shapes[colour].bits();
        }
    }

    /// Notes how the classes of the stone's neighbours on one line must flip, and returns a bit
    /// for each that changes. The line is a constant so that every offset is.
    #[inline(always)]
    fn flips<const LINE: usize>(&self, tables: &Tables, stone: Point, flips: &mut [u8; 64]) -> u64 {
        let line = self.line(stone, Direction::ALL[LINE], 2 * SIDE);
        let mut flip = |number: usize| {
            let (direction, steps) = neighbour(number);
            let old = self.classes
                [(MARGIN + stone.index()).wrapping_add_signed(direction.stride() * steps)];
            flips[number] =
                old.0[LINE] ^ tables.lines.classes(line >> (2 * (SIDE as isize + steps)));
            u64::from(flips[number] != 0) << number
        };
        let (first, last) = (LINE * 2 * SIDE, (LINE + 1) * 2 * SIDE - 1);
        let mut changed = if tables.reach == SIDE { flip(first) | flip(last) } else { 0 };
        for number in first + 1..last {
            changed |= flip(number);
        }
        changed
    }

    #[inline(always)]
    fn change(
        &mut self,
        tables: &Tables,
        point: Point,
        classes: Classes,
        threats: &mut Threats,
    ) -> Change {
        let mut change = Change { point, classes_before: self.classes(point), ..Change::default() };
        for colour in Colour::BOTH {
            let (before, after) =
                (self.shape(point, colour), tables.shapes[colour].shape(classes, colour));
            threats.tallies[colour].replace(before, after);
            let newest = &mut threats.five_points[colour];
            *newest = select_unpredictable(after.is_at_least(Threat::Five), point, *newest);
            (change.before[colour], change.after[colour]) = (before, after);
        }
        self.set(point, classes, change.after);
        change
    }
}
