//! A slow referee that follows the rule book word for word.
//!
//! It judges matches, and is the standard that the search's fast board is tested against.

use super::{Colour, Point, Position, Stone};

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The game goes on.
    Legal,
    /// The mover wins.
    Five,
    /// The mover is black in renju, and loses.
    Foul,
    /// The point is occupied or off the board.
    Illegal,
}

/// Judges the mover's stone on `point`, before it is played.
pub fn judge(position: &Position, point: Point) -> Verdict {
    judge_for(position, point, position.mover())
}

/// The points that are forbidden to black, row by row. There are none outside renju.
pub fn fouls(position: &Position) -> Vec<Point> {
    let is_foul = |&point: &Point| judge_for(position, point, Colour::Black) == Verdict::Foul;
    position.empty_points().filter(is_foul).collect()
}

pub(crate) fn judge_for(position: &Position, point: Point, colour: Colour) -> Verdict {
    if !position.is_empty(point) {
        return Verdict::Illegal;
    }
    Trial { position, colour, added: Vec::new() }.judge((point.x() as i64, point.y() as i64))
}

/// The owner of a five that is on the board already.
pub(super) fn standing_five(position: &Position) -> Option<Colour> {
    position.moves().iter().find_map(|&point| {
        let Some(Stone::Live(colour)) = position.stone(point) else { return None };
        five_through(position, point).map(|_| colour)
    })
}

/// The winning run that this stone is part of, from end to end, if there is one.
pub(crate) fn five_through(position: &Position, point: Point) -> Option<Vec<Point>> {
    let Some(Stone::Live(colour)) = position.stone(point) else { return None };
    let trial = Trial { position, colour, added: Vec::new() };
    let place = (point.x() as i64, point.y() as i64);
    let step = STEPS.into_iter().find(|&step| trial.is_five(place, step))?;
    let (length, [before, _]) = trial.run(place, step);
    let places = (1..=length as i64).map(|distance| along(before, step, distance));
    places.map(|(x, y)| position.size().point(x, y)).collect()
}

type Place = (i64, i64);
type Step = (i64, i64);

const STEPS: [Step; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn along((x, y): Place, (dx, dy): Step, distance: i64) -> Place {
    (x + dx * distance, y + dy * distance)
}

/// A position with some more stones of one colour tried out on it.
struct Trial<'a> {
    position: &'a Position,
    colour: Colour,
    added: Vec<Place>,
}

impl Trial<'_> {
    /// Beyond the edge lie dead stones.
    fn stone(&self, place: Place) -> Option<Stone> {
        if self.added.contains(&place) {
            return Some(Stone::Live(self.colour));
        }
        let point = self.position.size().point(place.0, place.1);
        point.map_or(Some(Stone::Dead), |point| self.position.stone(point))
    }

    fn with_stone<T>(&mut self, place: Place, look: impl FnOnce(&mut Self) -> T) -> T {
        self.added.push(place);
        let seen = look(self);
        self.added.pop();
        seen
    }

    /// The length of the run through `place`, and the place just beyond each of its ends.
    fn run(&self, place: Place, step: Step) -> (usize, [Place; 2]) {
        let mut length = 1;
        let ends = [-1, 1].map(|way| {
            let mut end = along(place, step, way);
            while self.stone(end) == Some(Stone::Live(self.colour)) {
                end = along(end, step, way);
                length += 1;
            }
            end
        });
        (length, ends)
    }

    fn is_five(&self, place: Place, step: Step) -> bool {
        let (length, ends) = self.run(place, step);
        let enclosed = ends.iter().all(|&end| self.stone(end) == Some(Stone::Live(!self.colour)));
        self.position.rule().run_wins(self.colour, length, enclosed)
    }

    /// How many ends of the run through `place` are empty and, once taken, pass the test.
    fn ends_where(
        &mut self,
        place: Place,
        step: Step,
        test: fn(&mut Self, Place, Step) -> bool,
    ) -> usize {
        let (_, ends) = self.run(place, step);
        let passes = |&end: &Place| {
            self.stone(end).is_none() && self.with_stone(end, |trial| test(trial, end, step))
        };
        ends.into_iter().filter(passes).count()
    }

    fn five_points(&mut self, place: Place, step: Step) -> usize {
        self.ends_where(place, step, |trial, end, step| trial.is_five(end, step))
    }

    fn is_straight_four(&mut self, place: Place, step: Step) -> bool {
        self.run(place, step).0 == 4 && self.five_points(place, step) == 2
    }

    /// A straight four counts once, but two separate fours can share a line.
    fn fours(&mut self, place: Place, step: Step) -> usize {
        if self.is_straight_four(place, step) { 1 } else { self.five_points(place, step) }
    }

    /// A three can become a straight four by a move that is neither a foul nor a five.
    fn is_three(&mut self, place: Place, step: Step) -> bool {
        let extends = |trial: &mut Self, end, step| {
            trial.is_straight_four(end, step) && trial.judge_placed(end) == Verdict::Legal
        };
        self.ends_where(place, step, extends) > 0
    }

    fn judge(&mut self, place: Place) -> Verdict {
        self.with_stone(place, |trial| trial.judge_placed(place))
    }

    fn judge_placed(&mut self, place: Place) -> Verdict {
        if STEPS.iter().any(|&step| self.is_five(place, step)) {
            return Verdict::Five;
        }
        let is_foul = self.position.rule().has_fouls(self.colour)
            && (STEPS.iter().any(|&step| self.run(place, step).0 > 5)
                || STEPS.iter().map(|&step| self.fours(place, step)).sum::<usize>() >= 2
                || STEPS.iter().filter(|&&step| self.is_three(place, step)).count() >= 2);
        if is_foul { Verdict::Foul } else { Verdict::Legal }
    }
}
