//! The moves that can answer a threat.
//!
//! A set may hold too much, but never too little: every move that it leaves out loses by force.
//! That is what makes a win score a proof.

use super::line_class::SIDE;
use super::{Board, Colour, Direction, LineClass, Point, PointSet, Threat};

/// What the opponent would win with, short of a five, if the mover ignored it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Danger {
    WinningFour,
    FourThree,
}

impl Danger {
    /// The plies to the opponent's five, counting the move that ignores the danger.
    pub fn plies(self) -> usize {
        match self {
            Self::WinningFour => 4,
            Self::FourThree => 6,
        }
    }
}

impl Board {
    /// The moves that stop the opponent's five, fouls included. There is usually one. Two
    /// five-points leave none, except in caro, where a five can also be spoilt from beyond its end.
    #[inline(always)]
    pub fn blocks(&self) -> [Option<Point>; 2] {
        let them = !self.mover();
        if self.rule().is_caro() {
            return self.caro_blocks(them);
        }
        [self.five_point(them).filter(|_| self.count(them, Threat::Five) == 1), None]
    }

    fn caro_blocks(&self, them: Colour) -> [Option<Point>; 2] {
        let mut blocks = self.empty_points();
        for five in self.points_with(them, Threat::Five).iter() {
            for line in Direction::ALL {
                if self.class(five, them, line) == LineClass::Five {
                    blocks = blocks & self.spoilers(five, them, line).chain([five]).collect();
                }
            }
        }
        let mut blocks = blocks.iter();
        [blocks.next(), blocks.next()]
    }

    /// The danger that the mover is in, if any, and every move that might meet it, fouls included.
    /// The opponent must have no five-point.
    #[inline(always)]
    pub fn defences(&mut self) -> Option<(Danger, PointSet)> {
        if self.strongest(!self.mover()) < Threat::FourThree { None } else { self.find_defences() }
    }

    /// The defences if there is a danger, and else every point near a stone.
    pub fn likely_moves(&mut self) -> PointSet {
        self.defences().map_or(self.candidates(), |(_, defences)| defences)
    }

    fn find_defences(&mut self) -> Option<(Danger, PointSet)> {
        let (us, them) = (self.mover(), !self.mover());
        let attacks = self.points_with(them, Threat::FourThree);
        let (danger, answers) = match self.answer_each(&attacks, Danger::WinningFour) {
            Some(answers) => (Danger::WinningFour, answers),
            None => (Danger::FourThree, self.answer_each(&attacks, Danger::FourThree)?),
        };
        // Any four of our own puts the question off.
        let has_fours = self.strongest(us) >= Threat::Four;
        Some((
            danger,
            if has_fours { answers | self.points_with(us, Threat::Four) } else { answers },
        ))
    }

    /// The moves that answer all attacks of one kind at once, or `None` if there is no such attack.
    fn answer_each(&mut self, attacks: &PointSet, danger: Danger) -> Option<PointSet> {
        if danger.plies() > self.plies_left() {
            return None;
        }
        let them = !self.mover();
        let mut common = None;
        for attack in attacks.iter() {
            let answers = match (danger, self.threat(attack, them)) {
                // A stone anywhere might turn a suspect point into a foul, so it forces nothing.
                (Danger::WinningFour, Threat::WinningFour) if !self.may_be_foul(attack, them) => {
                    self.spoil(attack, LineClass::Four)
                }
                (Danger::FourThree, Threat::FourThree) if self.four_three_wins(attack, them) => {
                    self.answers_to_four_three(attack)
                }
                _ => continue,
            };
            common = Some(common.map_or(answers, |common| common & answers));
        }
        common
    }

    /// The attacker's point, and all that spoil one of its lines of this class or better.
    fn spoil(&self, attack: Point, weakest: LineClass) -> PointSet {
        let them = !self.mover();
        let mut answers = PointSet::EMPTY;
        answers.insert(attack);
        for line in Direction::ALL {
            if self.class(attack, them, line) >= weakest {
                answers.extend(self.spoilers(attack, them, line));
            }
        }
        answers
    }

    fn answers_to_four_three(&self, attack: Point) -> PointSet {
        let (us, them) = (self.mover(), !self.mover());
        let mut answers = self.spoil(attack, LineClass::OpenThree);
        let four_line = self.four_line(attack, them);

        // The easily missed case: a stone that turns the forced block into a four of our own.
        for block in self.spoilers(attack, them, four_line) {
            for line in Direction::ALL {
                let is_three = |&point: &Point| self.class(point, us, line) >= LineClass::Three;
                if is_three(&block) {
                    answers.extend(self.empty_in_line(block, line).filter(is_three));
                }
            }
        }
        // In caro, a stone at one end of the four gives us a new block at the other.
        if self.rule().is_caro() {
            answers.extend(self.empty_in_line(attack, four_line));
        }
        // In renju, it may be enough to leave the three only an end that is a foul.
        if self.rule().has_fouls(them) {
            for line in Direction::ALL {
                if self.class(attack, them, line).is_open_three() {
                    answers.extend(self.empty_in_line(attack, line));
                }
            }
        }
        answers
    }

    fn empty_in_line(&self, centre: Point, line: Direction) -> impl Iterator<Item = Point> {
        let reach = SIDE as isize;
        (-reach..=reach)
            .map(move |steps| line.walk(centre, steps))
            .filter(|&point| self.is_empty(point))
    }
}
