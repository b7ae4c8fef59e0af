//! The search's board, which keeps every point's shapes up to date as stones come and go.

use std::sync::OnceLock;

use super::line_class::SIDE;
use super::line_table::{LineBits, LineTable};
use super::shape::{Classes, ShapeTable, Tally};
use super::{
    CELLS, Colour, Direction, GRID, LineClass, Point, PointSet, Position, Rule, Shape, Size, Stone,
    Threat,
};
use crate::random::scramble;
use crate::simd;

struct Tables {
    lines: LineTable,
    shapes: [ShapeTable; 2],
}

fn tables(rule: Rule) -> &'static Tables {
    static TABLES: [OnceLock<Tables>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[rule as usize].get_or_init(|| Tables {
        lines: LineTable::new(rule),
        shapes: Colour::BOTH.map(|colour| ShapeTable::new(rule, colour)),
    })
}

/// Builds the rule's tables now, instead of with the first board.
pub(crate) fn prepare_tables(rule: Rule) {
    tables(rule);
}

/// What one move did to one point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub point: Point,
    /// The old classes, once the change has been made; until then, the new ones.
    classes: Classes,
    pub before: [Shape; 2],
    pub after: [Shape; 2],
}

/// A move changes at most 41 points. A power of two saves a bounds check.
const MAX_CHANGES: usize = 64;

/// All that is cheaper to keep for each ply than to undo.
#[derive(Clone)]
struct Frame {
    key: u64,
    mover: Colour,
    /// The last move, and the one before it.
    recent: [Point; 2],
    tallies: [Tally; 2],
    /// Each colour's newest five-point, which may since have been taken.
    five_points: [Point; 2],
    near_stones: PointSet,
    change_count: usize,
    changes: [Change; MAX_CHANGES],
}

/// The points, without their history.
#[derive(Clone, PartialEq)]
struct Grid {
    /// Each line of each direction, at two bits a cell.
    lines: [[u64; GRID]; 4],
    classes: [Classes; CELLS],
    shapes: [[u16; CELLS]; 2],
    empty: PointSet,
}

#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    tables: &'static Tables,
    grid: Grid,
    frames: Vec<Frame>,
    ply: usize,
    /// The ply at which the game is drawn.
    last_ply: usize,
}

const WALL: u64 = 3;

#[inline(always)]
fn stone_bits(colour: Colour) -> u64 {
    colour as u64 + 1
}

#[inline(always)]
fn stone_key(point: Point, bits: u64) -> u64 {
    scramble((point.index() as u64) << 2 | bits)
}

const WHITE_TO_MOVE_KEY: u64 = scramble(1 << 12);

impl Board {
    pub fn new(position: &Position) -> Self {
        let (rule, size) = (position.rule(), position.size());
        let stones = position.moves().len();
        // Asked to play on after Gomocup's draw, we play until the board is full.
        let draw =
            Some(rule.stones_for_draw(size)).filter(|&draw| draw > stones).unwrap_or(size.area());
        let mut recent = position.moves().iter().rev().copied();
        let last = recent.next().unwrap_or(size.centre());
        let game = (draw << 8 | size.width()) << 16 | size.height() << 8 | rule as usize;

        let mut root = Frame {
            key: scramble((game as u64) << 13) ^ [0, WHITE_TO_MOVE_KEY][position.mover()],
            mover: position.mover(),
            recent: [last, recent.next().unwrap_or(last)],
            tallies: Default::default(),
            five_points: Default::default(),
            near_stones: PointSet::around(last),
            change_count: 0,
            changes: [Change::default(); MAX_CHANGES],
        };
        let mut grid = Grid {
            lines: [[u64::MAX; GRID]; 4],
            classes: [Classes::default(); CELLS],
            shapes: [[0; CELLS]; 2],
            empty: position.empty_points().collect(),
        };
        size.points().for_each(|point| grid.toggle(point, WALL));
        for &point in position.moves() {
            let bits = match position.stone(point) {
                Some(Stone::Live(colour)) => stone_bits(colour),
                _ => WALL,
            };
            grid.toggle(point, bits);
            root.key ^= stone_key(point, bits);
            root.near_stones = root.near_stones | PointSet::around(point);
        }

        let tables = tables(rule);
        for point in position.empty_points() {
            let classes = Direction::ALL.map(|d| tables.lines.classes(grid.line(point, d, SIDE)));
            let mut change = Change {
                point,
                classes: Classes(u32::from_le_bytes(classes)),
                ..Change::default()
            };
            grid.apply(tables, &mut change, &mut root.tallies, &mut root.five_points);
        }
        Self { rule, size, tables, grid, frames: vec![root], ply: 0, last_ply: draw - stones }
    }

    /// Makes room for any line of play, so that a search need not allocate.
    pub fn reserve(&mut self) {
        self.frames.reserve(self.size.area());
    }

    /// Plays the mover's stone on an empty point.
    #[inline(always)]
    pub fn play(&mut self, point: Point) {
        self.place(point, self.mover());
    }

    /// Looks at the board with one more stone, of either colour.
    #[inline(never)]
    pub(super) fn with_stone<T>(
        &mut self,
        point: Point,
        colour: Colour,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.place(point, colour);
        let seen = look(self);
        self.undo();
        seen
    }

    #[inline(always)]
    fn place(&mut self, point: Point, colour: Colour) {
        debug_assert!(self.is_empty(point));
        self.ply += 1;
        if self.ply == self.frames.len() {
            self.add_frame();
        }
        let [parent, frame] = &mut self.frames[self.ply - 1..=self.ply] else { unreachable!() };
        let (grid, tables) = (&mut self.grid, self.tables);
        grid.toggle(point, stone_bits(colour));
        grid.empty.remove(point);

        frame.change_count = if self.rule.reach(Colour::Black) == 4 {
            grid.list_changes::<4>(tables, point, &mut frame.changes)
        } else {
            grid.list_changes::<5>(tables, point, &mut frame.changes)
        };
        let (mut tallies, mut five_points) = (parent.tallies, parent.five_points);
        for change in &mut frame.changes[..frame.change_count] {
            grid.apply(tables, change, &mut tallies, &mut five_points);
        }
        (frame.tallies, frame.five_points) = (tallies, five_points);
        frame.key = parent.key ^ stone_key(point, stone_bits(colour)) ^ WHITE_TO_MOVE_KEY;
        frame.mover = !colour;
        frame.recent = [point, parent.recent[0]];
        frame.near_stones = parent.near_stones | PointSet::around(point);
    }

    #[cold]
    fn add_frame(&mut self) {
        self.frames.push(self.frames[0].clone());
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        let frame = &self.frames[self.ply];
        for change in &frame.changes[..frame.change_count] {
            self.grid.set(change.point, change.classes, change.before);
        }
        self.grid.toggle(frame.recent[0], stone_bits(!frame.mover));
        self.grid.empty.insert(frame.recent[0]);
        self.ply -= 1;
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.ply]
    }

    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    pub fn mover(&self) -> Colour {
        self.frame().mover
    }

    /// The number of moves played since the board was set up.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// How many more moves can be played before the game is drawn.
    #[inline(always)]
    pub fn plies_left(&self) -> usize {
        self.last_ply.saturating_sub(self.ply)
    }

    /// The last move, and the one before it. The centre stands in on an empty board.
    #[inline(always)]
    pub fn recent_moves(&self) -> [Point; 2] {
        self.frame().recent
    }

    /// A hash of the stones, the mover, the rule and the size.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.frame().key
    }

    #[inline(always)]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ stone_key(point, stone_bits(self.mover())) ^ WHITE_TO_MOVE_KEY
    }

    /// The key at an earlier ply of the present line.
    #[inline(always)]
    pub fn key_at(&self, ply: usize) -> u64 {
        self.frames[ply].key
    }

    /// What the move that led to this ply changed, starting with its own point.
    #[inline(always)]
    pub fn changes_at(&self, ply: usize) -> &[Change] {
        let frame = &self.frames[ply];
        &frame.changes[..frame.change_count]
    }

    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.grid.empty.contains(point)
    }

    #[inline(always)]
    pub fn empty_points(&self) -> PointSet {
        self.grid.empty
    }

    /// The empty points near some stone.
    #[inline(always)]
    pub fn candidates(&self) -> PointSet {
        self.frame().near_stones & self.grid.empty
    }

    #[inline(always)]
    pub fn class(&self, point: Point, colour: Colour, direction: Direction) -> LineClass {
        let shift = 8 * direction as u32 + 4 * colour as u32;
        LineClass::from_nibble(self.grid.classes[point.index()].0 >> shift)
    }

    #[inline(always)]
    pub fn shape(&self, point: Point, colour: Colour) -> Shape {
        Shape::from_bits(self.grid.shapes[colour][point.index()])
    }

    #[inline(always)]
    pub fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.shape(point, colour).threat()
    }

    /// The number of points where this colour would make exactly this threat.
    #[inline(always)]
    pub fn count(&self, colour: Colour, threat: Threat) -> usize {
        self.frame().tallies[colour].count(threat)
    }

    /// The most that this colour could make with one stone.
    #[inline(always)]
    pub fn strongest(&self, colour: Colour) -> Threat {
        self.frame().tallies[colour].strongest()
    }

    /// The points where this colour would make this threat or a stronger one.
    #[inline(always)]
    pub fn points_with(&self, colour: Colour, threat: Threat) -> PointSet {
        let (rows, _) = self.grid.shapes[colour].as_chunks::<16>();
        let scan = |chunk: usize| u64::from(simd::at_least(&rows[chunk], Shape::floor(threat)));
        PointSet::from_row_pairs(self.size.height(), |pair| {
            let left = scan(4 * pair) | scan(4 * pair + 2) << 32;
            let is_wide = self.size.width() > 16;
            if is_wide { left | scan(4 * pair + 1) << 16 | scan(4 * pair + 3) << 48 } else { left }
        })
    }

    /// One of the points where this colour would make five.
    #[inline(always)]
    pub fn five_point(&self, colour: Colour) -> Option<Point> {
        if self.count(colour, Threat::Five) == 0 {
            return None;
        }
        let newest = self.frame().five_points[colour];
        if self.threat(newest, colour) == Threat::Five {
            return Some(newest);
        }
        self.points_with(colour, Threat::Five).iter().next()
    }

    /// The points where an opposing stone would take away what `colour` makes on this line of
    /// `point`, if that is an open three or better.
    #[inline(always)]
    pub(super) fn spoilers(
        &self,
        point: Point,
        colour: Colour,
        direction: Direction,
    ) -> impl Iterator<Item = Point> + use<> {
        let mut mask = self.tables.lines.spoilers(self.grid.line(point, direction, SIDE), colour);
        std::iter::from_fn(move || {
            let bit = (mask != 0).then(|| mask.trailing_zeros())?;
            mask &= mask - 1;
            Some(direction.walk(point, bit as isize - SIDE as isize))
        })
    }

    #[cfg(test)]
    pub(super) fn has_same_points(&self, other: &Self) -> bool {
        self.grid == other.grid && self.frame().tallies == other.frame().tallies
    }
}

impl Grid {
    #[inline(always)]
    fn toggle(&mut self, point: Point, bits: u64) {
        for direction in Direction::ALL {
            let (line, place) = direction.locate(point);
            self.lines[direction as usize][line] ^= bits << (2 * place);
        }
    }

    /// The line through `point`, starting this many cells behind it.
    #[inline(always)]
    fn line(&self, point: Point, direction: Direction, behind: usize) -> LineBits {
        let (line, place) = direction.locate(point);
        self.lines[direction as usize][line].rotate_right(2 * (place + (GRID - behind) as u32))
    }

    #[inline(always)]
    fn set(&mut self, point: Point, classes: Classes, shapes: [Shape; 2]) {
        self.classes[point.index()] = classes;
        for colour in Colour::BOTH {
            self.shapes[colour][point.index()] = shapes[colour].bits();
        }
    }

    /// Lists the points whose classes the new stone alters, and returns their number.
    #[inline(always)]
    fn list_changes<const REACH: isize>(
        &self,
        tables: &Tables,
        stone: Point,
        changes: &mut [Change; MAX_CHANGES],
    ) -> usize {
        (changes[0].point, changes[0].classes) = (stone, Classes::default());
        let mut count = 1;
        let mut list_line = {
            #[inline(always)]
            |direction: Direction| {
                let line = self.line(stone, direction, SIDE + REACH as usize);
                let shift = 8 * direction as u32;
                for index in 0..2 * REACH {
                    let place = index + isize::from(index >= REACH);
                    let point = direction.walk(stone, place - REACH);
                    let old = self.classes[point.index()].0;
                    let class = tables.lines.classes(line >> (2 * place));
                    let new = old & !(0xFF << shift) | u32::from(class) << shift;
                    // Whether it differs is unpredictable, so write first and count without a branch.
                    let change = &mut changes[count % MAX_CHANGES];
                    (change.point, change.classes) = (point, Classes(new));
                    count += usize::from(new != old);
                }
            }
        };
        // Spelt out, so that each direction compiles to code with constant offsets.
        list_line(Direction::Row);
        list_line(Direction::Column);
        list_line(Direction::Falling);
        list_line(Direction::Rising);
        count
    }

    /// Makes a listed change, and leaves in it what undoes it.
    #[inline(always)]
    fn apply(
        &mut self,
        tables: &Tables,
        change: &mut Change,
        tallies: &mut [Tally; 2],
        five_points: &mut [Point; 2],
    ) {
        let (point, classes) = (change.point, change.classes);
        let mut after = [Shape::default(); 2];
        for colour in Colour::BOTH {
            let before = Shape::from_bits(self.shapes[colour][point.index()]);
            after[colour] = tables.shapes[colour].shape(classes, colour);
            tallies[colour].replace(before, after[colour]);
            let is_five = after[colour].bits() >= Shape::floor(Threat::Five);
            five_points[colour] =
                std::hint::select_unpredictable(is_five, point, five_points[colour]);
            change.before[colour] = before;
        }
        (change.classes, change.after) = (self.classes[point.index()], after);
        self.set(point, classes, after);
    }
}
