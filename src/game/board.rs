//! The search's board, which keeps every point's shapes up to date as stones come and go.

use super::grid::{Grid, Journal, stone_bits};
use super::shape::Tally;
use super::{
    Change, Colour, Direction, LineClass, Neighbours, Point, PointSet, Position, Rule, Shape, Size,
    Stone, Threat,
};
use crate::random::scramble;

/// What the search asks of a position most often.
#[derive(Clone, Copy)]
struct State {
    key: u64,
    mover: Colour,
    /// The last move, and the one before it.
    recent: [Point; 2],
    tallies: [Tally; 2],
}

/// All that is cheaper to keep for each ply than to undo.
#[derive(Clone)]
struct Frame {
    state: State,
    near_stones: PointSet,
    journal: Journal,
}

#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    grid: Grid,
    frames: Vec<Frame>,
    /// A copy of the present frame's, which needs no index.
    state: State,
    ply: usize,
    /// The ply at which the game is drawn.
    last_ply: usize,
}

#[inline(always)]
fn stone_key(point: Point, stone: Stone) -> u64 {
    scramble((point.index() as u64) << 2 | stone_bits(stone))
}

const WHITE_TO_MOVE_KEY: u64 = scramble(1 << 12);

impl Board {
    pub fn new(position: &Position) -> Self {
        let (size, stones) = (position.size(), position.moves().len());
        // Asked to play on after Gomocup's draw, we play until the board is full.
        let draw = Some(position.rule().stones_for_draw(size)).filter(|&draw| draw > stones);
        Self::drawn_at(position, draw.unwrap_or(size.area()))
    }

    /// A board on which the game is drawn at this many stones, or when it is full.
    pub fn drawn_at(position: &Position, draw: usize) -> Self {
        let (rule, size) = (position.rule(), position.size());
        let stones = position.moves().len();
        let draw = draw.clamp(stones, size.area());
        let mut recent = position.moves().iter().rev().copied();
        let last = recent.next().unwrap_or(size.centre());
        // This can take more than 32 bits.
        let game =
            (draw as u64) << 24 | (size.width() << 16 | size.height() << 8) as u64 | rule as u64;

        let (grid, tallies) = Grid::new(position);
        let mut state = State {
            key: scramble(game << 13) ^ [0, WHITE_TO_MOVE_KEY][position.mover()],
            mover: position.mover(),
            recent: [last, recent.next().unwrap_or(last)],
            tallies,
        };
        let mut near_stones = PointSet::around(last);
        for &point in position.moves() {
            state.key ^= position.stone(point).map_or(0, |stone| stone_key(point, stone));
            near_stones = near_stones | PointSet::around(point);
        }
        let frames = vec![Frame { state, near_stones, journal: Journal::default() }];
        Self { rule, size, grid, frames, state, ply: 0, last_ply: draw - stones }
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

    /// Looks at the board as if the mover had passed. No evaluator may be shown it.
    pub fn with_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (state, last_ply) = (self.state, self.last_ply);
        self.state = State { key: state.key ^ WHITE_TO_MOVE_KEY, mover: !state.mover, ..state };
        (self.frames[self.ply].state, self.last_ply) = (self.state, last_ply.saturating_sub(1));
        let seen = look(self);
        (self.state, self.frames[self.ply].state, self.last_ply) = (state, state, last_ply);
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
        self.state = State {
            key: self.state.key ^ stone_key(point, Stone::Live(colour)) ^ WHITE_TO_MOVE_KEY,
            mover: !colour,
            recent: [point, self.state.recent[0]],
            tallies: self.grid.add(point, colour, self.state.tallies, &mut frame.journal),
        };
        frame.state = self.state;
        frame.near_stones = parent.near_stones | PointSet::around(point);
    }

    #[cold]
    fn add_frame(&mut self) {
        self.frames.push(self.frames[0].clone());
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        let [parent, frame] = &self.frames[self.ply - 1..=self.ply] else { unreachable!() };
        self.grid.remove(self.state.recent[0], !self.state.mover, &frame.journal);
        self.state = parent.state;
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
        self.state.mover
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
        self.state.recent
    }

    /// A hash of the stones, the mover, the rule and the size.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.key
    }

    #[inline(always)]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ stone_key(point, Stone::Live(self.mover())) ^ WHITE_TO_MOVE_KEY
    }

    /// The key at an earlier ply of the present line.
    #[inline(always)]
    pub fn key_at(&self, ply: usize) -> u64 {
        self.frames[ply].state.key
    }

    /// What the move that led to this ply changed, starting with its own point.
    #[inline(always)]
    pub fn changes_at(&self, ply: usize) -> &[Change] {
        self.frames[ply].journal.changes()
    }

    /// The move that led to this ply.
    #[inline(always)]
    pub fn move_at(&self, ply: usize) -> (Point, Colour) {
        (self.frames[ply].state.recent[0], !self.frames[ply].state.mover)
    }

    /// The neighbours of that move whose shapes it changed.
    #[inline(always)]
    pub fn neighbours_changed_at(&self, ply: usize) -> Neighbours {
        self.frames[ply].journal.neighbours
    }

    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.grid.points.empty.contains(point)
    }

    #[inline(always)]
    pub fn empty_points(&self) -> PointSet {
        self.grid.points.empty
    }

    /// The cells near some stone, whether empty, taken or off the board.
    pub fn points_near_stones(&self) -> PointSet {
        self.frame().near_stones
    }

    /// The line through `point` at two bits a cell, starting this many cells behind it.
    #[inline(always)]
    pub fn line(&self, point: Point, direction: Direction, behind: usize) -> u64 {
        self.grid.points.line(point, direction, behind)
    }

    /// The empty points near some stone.
    #[inline(always)]
    pub fn candidates(&self) -> PointSet {
        self.frame().near_stones & self.grid.points.empty
    }

    #[inline(always)]
    pub fn class(&self, point: Point, colour: Colour, direction: Direction) -> LineClass {
        self.grid.class(point, colour, direction)
    }

    #[inline(always)]
    pub fn shape(&self, point: Point, colour: Colour) -> Shape {
        self.grid.shape(point, colour)
    }

    #[inline(always)]
    pub fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.shape(point, colour).threat()
    }

    /// The number of points where this colour would make exactly this threat.
    #[inline(always)]
    pub fn count(&self, colour: Colour, threat: Threat) -> usize {
        self.state.tallies[colour].count(threat)
    }

    /// The same for every threat from a five down to a three.
    #[inline(always)]
    pub fn counts(&self, colour: Colour) -> [u8; 8] {
        self.state.tallies[colour].counts()
    }

    /// The most that this colour could make with one stone.
    #[inline(always)]
    pub fn strongest(&self, colour: Colour) -> Threat {
        self.state.tallies[colour].strongest()
    }

    /// The points where this colour would make this threat or a stronger one.
    #[inline(always)]
    pub fn points_with(&self, colour: Colour, threat: Threat) -> PointSet {
        self.grid.points_from(colour, Shape::floor(threat), self.size)
    }

    /// One of the points where this colour would make five.
    #[inline(always)]
    pub fn five_point(&self, colour: Colour) -> Option<Point> {
        if self.count(colour, Threat::Five) == 0 {
            return None;
        }
        let is_five = |change: &&Change| change.after[colour].is_at_least(Threat::Five);
        match self.frame().journal.changes().iter().find(is_five) {
            Some(newest) => Some(newest.point),
            None => self.points_with(colour, Threat::Five).iter().next(),
        }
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
        self.grid.spoilers(point, colour, direction)
    }

    #[cfg(test)]
    pub(super) fn has_same_points(&self, other: &Self) -> bool {
        self.grid.points == other.grid.points && self.state.tallies == other.state.tallies
    }
}
