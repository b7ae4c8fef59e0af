//! A position as users and managers describe it.

use anyhow::{Context, Result, ensure};

use super::{Colour, Point, Rule, Size, Stone};

/// Stones on a board, in the order they were placed, and the side to move.
///
/// Managers send positions that no game could reach, so any arrangement is allowed, fives and
/// fouls included. The [referee](super::referee) judges those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    mover: Colour,
    order: Vec<Point>,
    grid: [[Option<Stone>; Size::MAX_SIDE]; Size::MAX_SIDE],
}

impl Position {
    /// An empty board with black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, size, mover: Colour::Black, order: Vec::new(), grid: Default::default() }
    }

    /// The position after these moves, black first. Fails as [`Position::play`] does.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Self> {
        let mut position = Self::new(rule, size);
        moves.iter().try_for_each(|&point| position.play(point))?;
        Ok(position)
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule and keeps the stones.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// Gives the move to this side.
    pub fn set_mover(&mut self, mover: Colour) {
        self.mover = mover;
    }

    /// The occupied points, oldest first.
    pub fn moves(&self) -> &[Point] {
        &self.order
    }

    /// One side's stones, oldest first.
    pub fn stones(&self, colour: Colour) -> Vec<Point> {
        let is_own = |point: &Point| self.stone(*point) == Some(Stone::Live(colour));
        self.order.iter().copied().filter(is_own).collect()
    }

    /// The stone on a point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.grid[point.y()][point.x()]
    }

    /// Whether the point is on the board and free.
    pub fn is_empty(&self, point: Point) -> bool {
        self.size.contains(point) && self.stone(point).is_none()
    }

    /// The most moves that the mover may still have to make.
    pub(crate) fn moves_left(&self) -> usize {
        self.empty_points().count().div_ceil(2)
    }

    /// The free points, row by row.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty(point))
    }

    /// Places the mover's stone and passes the turn. Fails as [`Position::place`] does.
    pub fn play(&mut self, point: Point) -> Result<()> {
        self.place(point, Stone::Live(self.mover))?;
        self.mover = !self.mover;
        Ok(())
    }

    /// Places any stone and leaves the turn alone. Fails if the point is taken or off the board.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<()> {
        ensure!(self.size.contains(point), "{point} is off the {} board", self.size);
        ensure!(self.stone(point).is_none(), "{point} is occupied");
        self.grid[point.y()][point.x()] = Some(stone);
        self.order.push(point);
        Ok(())
    }

    /// Lifts a stone, and gives the move to its owner. Fails if the point has none.
    pub fn take_back(&mut self, point: Point) -> Result<()> {
        let stone = self.grid[point.y()][point.x()].take();
        if let Stone::Live(owner) = stone.with_context(|| format!("{point} has no stone"))? {
            self.mover = owner;
        }
        self.order.retain(|&other| other != point);
        Ok(())
    }

    /// Who moves in a diagram that does not say: black, unless it has more stones.
    pub(crate) fn mover_by_count(&self) -> Colour {
        let [black, white] = Colour::BOTH.map(|colour| self.stones(colour).len());
        if black > white { Colour::White } else { Colour::Black }
    }
}
