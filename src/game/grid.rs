//! The stones, and what each empty point would make, kept in step one stone at a time.

use std::sync::OnceLock;

use super::flips::FlipCache;
use super::line_class::SIDE;
use super::line_table::{LineBits, LineTable};
use super::shape::{Classes, ShapeTable, Tally};
use super::{
    CELLS, Colour, Direction, GRID, LineClass, Neighbours, Point, PointSet, Position, Rule, Shape,
    Size, Stone,
};
use crate::engine::simd;

struct Tables {
    lines: LineTable,
    shapes: [ShapeTable; 2],
    flips: FlipCache,
}

fn tables(rule: Rule) -> &'static Tables {
    static TABLES: [OnceLock<Box<Tables>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[rule as usize].get_or_init(|| {
        Box::new(Tables {
            lines: LineTable::new(rule),
            shapes: Colour::BOTH.map(|colour| ShapeTable::get(rule.has_fouls(colour))),
            flips: FlipCache::new(rule.reach(Colour::Black)),
        })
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

/// What one stone changed, starting with its own point.
#[derive(Clone)]
pub(super) struct Journal {
    length: usize,
    changes: [Change; Neighbours::MOST],
    pub neighbours: Neighbours,
}

impl Default for Journal {
    fn default() -> Self {
        Self { length: 0, changes: [Change::default(); _], neighbours: Neighbours::default() }
    }
}

impl Journal {
    #[inline(always)]
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.length]
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Cells {
    /// Each line of each direction, at two bits a cell.
    lines: [[u64; GRID]; 4],
    classes: [Classes; CELLS],
    shapes: [[u16; CELLS]; 2],
    pub empty: PointSet,
}

#[derive(Clone)]
pub(super) struct Grid {
    tables: &'static Tables,
    pub points: Cells,
}

#[inline(always)]
pub(super) fn stone_bits(stone: Stone) -> u64 {
    match stone {
        Stone::Live(colour) => colour as u64 + 1,
        Stone::Dead => 3,
    }
}

impl Grid {
    pub fn new(position: &Position) -> (Self, [Tally; 2]) {
        let mut points = Cells {
            lines: [[u64::MAX; GRID]; 4],
            classes: [Classes::default(); _],
            shapes: [[0; CELLS]; 2],
            empty: position.empty_points().collect(),
        };
        for point in position.size().points() {
            points.toggle(point, Stone::Dead);
            position.stone(point).inspect(|&stone| points.toggle(point, stone));
        }
        let (tables, mut tallies) = (tables(position.rule()), [Tally::default(); 2]);
        for point in position.empty_points() {
            let classes = Direction::ALL.into_iter().fold(Classes::default(), |classes, line| {
                classes.flip(line as usize, tables.lines.classes(points.line(point, line, SIDE)))
            });
            points.change(tables.shapes, point, classes, &mut tallies);
        }
        (Self { tables, points }, tallies)
    }

    /// Adds a stone, and returns what becomes of each colour's tally.
    #[inline(always)]
    pub fn add(
        &mut self,
        stone: Point,
        colour: Colour,
        mut tallies: [Tally; 2],
        journal: &mut Journal,
    ) -> [Tally; 2] {
        let (Tables { lines, shapes, flips }, points) = (self.tables, &mut self.points);
        points.toggle(stone, Stone::Live(colour));
        points.empty.remove(stone);

        // First find which neighbours change, and then visit only those.
        let (mut rays, mut changed) = ([[0; _]; _], Neighbours::default());
        for direction in Direction::ALL {
            let line = points.line(stone, direction, 2 * SIDE);
            for is_ahead in [false, true] {
                let ray = 2 * direction as usize + usize::from(is_ahead);
                let flips = flips.flips(lines, line, is_ahead);
                rays[ray] = flips.bytes();
                changed = changed | Neighbours::of_ray(ray, flips.changed());
            }
        }
        (journal.length, journal.neighbours) = (1 + changed.count(), changed);
        let shapes = *shapes;
        journal.changes[0] = points.change(shapes, stone, Classes::default(), &mut tallies);
        for change in &mut journal.changes[1..journal.length] {
            let neighbour = changed.take();
            let point = neighbour.of(stone);
            let classes = points.classes(point).flip(neighbour.line(), neighbour.byte_in(&rays));
            *change = points.change(shapes, point, classes, &mut tallies);
        }
        tallies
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
        self.points.classes(point).class(colour, direction)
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

impl Cells {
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
        self.classes[point.index()]
    }

    #[inline(always)]
    fn shape(&self, point: Point, colour: Colour) -> Shape {
        Shape::from_bits(self.shapes[colour][point.index()])
    }

    #[inline(always)]
    fn set(&mut self, point: Point, classes: Classes, shapes: [Shape; 2]) {
        self.classes[point.index()] = classes;
        for colour in Colour::BOTH {
            self.shapes[colour][point.index()] = shapes[colour].bits();
        }
    }

    #[inline(always)]
    fn change(
        &mut self,
        tables: [ShapeTable; 2],
        point: Point,
        classes: Classes,
        tallies: &mut [Tally; 2],
    ) -> Change {
        let mut change = Change { point, classes_before: self.classes(point), ..Change::default() };
        for colour in Colour::BOTH {
            let (before, after) =
                (self.shape(point, colour), tables[colour].shape(classes, colour));
            tallies[colour].replace(before, after);
            (change.before[colour], change.after[colour]) = (before, after);
        }
        self.set(point, classes, change.after);
        change
    }
}
