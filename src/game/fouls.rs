//! Black's forbidden points in renju.

use super::Colour::Black;
use super::{Board, Colour, Direction, LineClass, Point, Threat};

impl Board {
    /// Whether this empty point is forbidden to this colour.
    #[inline(always)]
    pub fn is_foul(&mut self, point: Point, colour: Colour) -> bool {
        self.may_be_foul(point, colour)
            && (self.threat(point, Black) == Threat::Foul || self.makes_two_true_threes(point))
    }

    /// Whether every empty point is forbidden to the mover, who cannot pass and so has lost.
    pub fn has_only_fouls(&mut self) -> bool {
        let (us, empty) = (self.mover(), self.empty_points());
        empty.iter().all(|point| self.is_foul(point, us))
    }

    /// Whether the point's shape looks like a foul. If it does not, no white stone makes it one.
    #[inline(always)]
    pub fn may_be_foul(&self, point: Point, colour: Colour) -> bool {
        self.rule().has_fouls(colour)
            && match self.threat(point, Black) {
                Threat::Foul | Threat::DoubleThree => true,
                Threat::FourThree | Threat::WinningFour => {
                    self.open_threes(point).iter().flatten().count() >= 2
                }
                _ => false,
            }
    }

    fn open_threes(&self, point: Point) -> [Option<Direction>; 4] {
        Direction::ALL.map(|line| self.class(point, Black, line).is_open_three().then_some(line))
    }

    fn makes_two_true_threes(&mut self, point: Point) -> bool {
        let lines = self.open_threes(point).into_iter().flatten();
        self.with_stone(point, Black, |board| {
            lines.filter(|&line| board.is_true_three(point, line)).nth(1).is_some()
        })
    }

    /// A three is true if a move that is neither a foul nor a five makes it a straight four.
    /// That move extends the run through `stone`, so it is the nearest empty point on one side.
    fn is_true_three(&mut self, stone: Point, line: Direction) -> bool {
        [-1, 1].into_iter().any(|way| {
            let nearest =
                (1..=3).map(|steps| line.walk(stone, way * steps)).find(|&end| self.is_empty(end));
            nearest.is_some_and(|end| {
                self.class(end, Black, line) == LineClass::StraightFour
                    && self.threat(end, Black) != Threat::Five
                    && !self.is_foul(end, Black)
            })
        })
    }
}
