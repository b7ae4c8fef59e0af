//! Wins that can be read off the board without a search.

use super::{Board, Colour, Direction, LineClass, Point, Threat};

/// The first move of a forced win, and the number of plies to the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub point: Point,
    pub plies: usize,
}

impl Board {
    /// The mover's win by a five, a winning four, a four-three or a double three.
    #[inline(always)]
    pub fn static_win(&mut self) -> Option<Win> {
        let (us, them) = (self.mover(), !self.mover());
        let (ours, theirs) = (self.strongest(us), self.strongest(them));
        let win = if ours == Threat::Five {
            Win { point: self.five_point(us)?, plies: 1 }
        } else if theirs == Threat::Five {
            return None;
        } else if ours >= Threat::FourThree || self.wins_by_double_three() {
            self.find_win()?
        } else {
            return None;
        };
        // A five that lands after the draw does not count.
        (win.plies <= self.plies_left()).then_some(win)
    }

    /// One stone stops only one of two threes, so only a four could answer them.
    #[inline(always)]
    fn wins_by_double_three(&self) -> bool {
        let us = self.mover();
        self.count(us, Threat::DoubleThree) > 0
            && self.strongest(!us) < Threat::Foul
            && !self.rule().has_fouls(us)
    }

    fn find_win(&mut self) -> Option<Win> {
        let us = self.mover();
        let by_double_three = self.wins_by_double_three();
        let weakest = if by_double_three { Threat::DoubleThree } else { Threat::FourThree };
        let mut slower = None;
        for point in self.points_with(us, weakest).iter() {
            let wins_in_five = match self.threat(point, us) {
                Threat::WinningFour if !self.is_foul(point, us) => {
                    return Some(Win { point, plies: 3 });
                }
                Threat::FourThree => slower.is_none() && self.four_three_wins(point, us),
                Threat::DoubleThree => true,
                _ => false,
            };
            if wins_in_five {
                slower = Some(Win { point, plies: 5 });
                if self.count(us, Threat::WinningFour) == 0 {
                    break;
                }
            }
        }
        slower
    }

    /// Whether a four-three on `point` would win. It does unless the forced block makes a four.
    /// Black's in renju must also not rest on any point that could be a foul.
    pub(super) fn four_three_wins(&mut self, point: Point, attacker: Colour) -> bool {
        let makes_four = |block| {
            Direction::ALL.iter().any(|&line| self.class(block, !attacker, line) >= LineClass::Four)
        };
        let mut blocks = self.spoilers(point, attacker, self.four_line(point, attacker));
        if !self.rule().has_fouls(attacker) {
            return self.strongest(!attacker) < Threat::Foul || !blocks.any(makes_four);
        }
        let Some(block) = blocks.next() else { return false };
        if makes_four(block) || self.may_be_foul(point, attacker) {
            return false;
        }
        // The block need not be played: it lies off the three's line, and only lowers shapes.
        self.with_stone(point, attacker, |board| {
            let ends = board.points_with(attacker, Threat::WinningFour);
            ends.iter().any(|end| {
                let is_straight = |&line: &Direction| {
                    board.class(end, attacker, line) == LineClass::StraightFour
                        && line.locate(end).0 == line.locate(point).0
                        && line.locate(block).0 != line.locate(point).0
                        && end.distance(point) < 4
                };
                board.threat(end, attacker) == Threat::WinningFour
                    && !board.may_be_foul(end, attacker)
                    && Direction::ALL.iter().any(is_straight)
            })
        })
    }

    /// The line on which a stone on `point` makes its four.
    pub(super) fn four_line(&self, point: Point, colour: Colour) -> Direction {
        let is_four = |&line: &Direction| self.class(point, colour, line) == LineClass::Four;
        Direction::ALL.into_iter().find(is_four).expect("the point makes a four")
    }
}
