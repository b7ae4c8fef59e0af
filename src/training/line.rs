//! Lines of play with what searches said along them, and the lessons that follow from that.

use super::lessons::{Lesson, Step, Study};
use crate::League;
use crate::engine::eval::Score;
use crate::engine::search::Report;
use crate::game::{Colour, Point};

/// How far a position's value follows what became of the move played from it. Later scores know
/// more, but also hold the luck of the moves between.
const LOOK_AHEAD: f64 = 0.7;

/// Moves further than this below the best get no votes.
pub(super) const MARGIN: i32 = 80;
/// A move this many points worse gets fewer votes by a factor of e.
const TEMPERATURE: f64 = 28.0;
const MAX_GOOD_MOVES: usize = 8;

/// The moves that a search tried, best first. Opening stones and blocks of a four have none.
#[derive(Clone, Debug, Default)]
pub(super) struct Advice(Vec<(Point, Score)>);

impl Advice {
    pub fn of(report: &Report) -> Self {
        Self(report.lines.iter().map(|line| (line.moves[0], line.score)).collect())
    }

    pub fn only(best: Point, score: Score) -> Self {
        Self(vec![(best, score)])
    }

    pub fn best(&self) -> Option<(Point, Score)> {
        self.0.first().copied()
    }

    fn good_moves(&self) -> &[(Point, Score)] {
        let is_good = |(_, score): &&(Point, Score)| *score > self.0[0].1.minus(MARGIN);
        &self.0[..self.0.iter().take(MAX_GOOD_MOVES).take_while(is_good).count()]
    }

    pub fn votes(&self) -> Vec<(Point, u8)> {
        let vote = |&(point, score): &(Point, Score)| {
            let share = (f64::from(score.points() - self.0[0].1.points()) / TEMPERATURE).exp();
            (point, (f64::from(Lesson::MAX_VOTES) * share).ceil() as u8)
        };
        self.good_moves().iter().filter(|(_, score)| !score.is_loss()).map(vote).collect()
    }

    /// The moves that were tried and not proved to lose, except this one.
    pub fn others(&self, played: Point) -> Vec<Point> {
        let others = self.0.iter().filter(|(point, score)| *point != played && !score.is_loss());
        others.map(|&(point, _)| point).collect()
    }

    /// The mover's expected result, given what the move played turned out to be worth.
    fn value(&self, played: Point, outcome: Option<f64>) -> Option<f64> {
        let Some((_, best)) = self.best() else { return outcome };
        // A poor move has no exact score, so what follows it says nothing of this position.
        let expected = self.good_moves().iter().find(|(point, _)| *point == played);
        let surprise = match expected.zip(outcome) {
            Some(((_, score), outcome)) if !best.is_proof() => outcome - score.win_rate(),
            _ => 0.0,
        };
        Some((best.win_rate() + LOOK_AHEAD * surprise).clamp(0.0, 1.0))
    }
}

pub(super) struct Turn {
    pub played: Point,
    /// About the position before it.
    pub advice: Advice,
    /// It starts with another move in place of `played`.
    pub side_line: Option<Line>,
}

pub(super) struct Line {
    pub turns: Vec<Turn>,
    /// For the side to move at the end. A line that was broken off has none.
    pub result: Option<f64>,
}

impl Line {
    pub fn ended(turns: Vec<Turn>, mover: Colour, winner: Option<Colour>) -> Self {
        Self { turns, result: Some(winner.map_or(0.5, |winner| f64::from(winner == mover))) }
    }

    /// Of a line from the empty board.
    pub fn winner(&self) -> Option<Colour> {
        let mover = Colour::BOTH[self.turns.len() % 2];
        self.result
            .filter(|&result| result != 0.5)
            .map(|result| if result > 0.5 { mover } else { !mover })
    }

    pub fn study(&self, seed: u64, league: League) -> Study {
        let mut steps = Vec::new();
        self.walk(&mut steps);
        Study { seed, league, is_drawn: self.result == Some(0.5), steps }
    }

    /// For the position after each turn.
    fn lessons(&self) -> Vec<Option<Lesson>> {
        let (mut lessons, mut next) = (vec![None], self.result);
        for Turn { played, advice, .. } in self.turns.iter().skip(1).rev() {
            next = advice.value(*played, next.map(|next| 1.0 - next));
            lessons.push(advice.best().and(next).map(|value| Lesson::new(value, advice.votes())));
        }
        lessons.reverse();
        lessons
    }

    fn walk(&self, steps: &mut Vec<Step>) {
        for (turn, lesson) in self.turns.iter().zip(self.lessons()) {
            turn.side_line.iter().for_each(|line| line.walk(steps));
            let undos = turn.side_line.as_ref().map_or(0, |line| line.turns.len() as u8);
            steps.push(Step { undos, played: turn.played, lesson });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(name: &str) -> Point {
        name.parse().unwrap()
    }

    fn turn(played: &str, scores: &[(&str, i32)]) -> Turn {
        let scores = scores.iter().map(|&(name, score)| (point(name), Score::estimate(score)));
        Turn { played: point(played), advice: Advice(scores.collect()), side_line: None }
    }

    fn values(turns: Vec<Turn>, result: Option<f64>) -> Vec<Option<f64>> {
        let rounded = |lesson: Lesson| (lesson.value.win_rate() * 100.0).round() / 100.0;
        Line { turns, result }.lessons().into_iter().map(|lesson| lesson.map(rounded)).collect()
    }

    #[test]
    fn a_value_follows_what_became_of_the_move_with_less_weight_for_each_ply() {
        let turns = || vec![turn("h8", &[]), turn("h9", &[("h9", 0)]), turn("i9", &[("i9", 0)])];
        // Black has won: 0.5 + 0.7 x 0.5 for black, and 0.5 - 0.7 x 0.35 for white before that.
        let won = values(turns(), Some(0.0));
        assert!((won[0].unwrap() - 0.255).abs() < 0.006 && won[1..] == [Some(0.85), None]);
        assert_eq!(values(turns(), None), [Some(0.5), Some(0.5), None]);
    }

    #[test]
    fn a_block_passes_the_result_on_and_a_poor_move_does_not() {
        let blocked = vec![turn("h8", &[]), turn("h9", &[("h9", 0)]), turn("i9", &[])];
        assert_eq!(values(blocked, Some(0.0)), [Some(0.15), None, None]);
        let poor = vec![turn("h8", &[]), turn("a1", &[("h9", 200), ("a1", 200 - MARGIN)])];
        assert_eq!(values(poor, Some(1.0)), [Some(0.73), None]);
    }

    #[test]
    fn votes_fall_with_the_score_and_stop_at_the_margin() {
        let votes = turn("h8", &[("h8", 10), ("h9", -18), ("a1", 10 - MARGIN)]).advice.votes();
        assert_eq!(votes, [(point("h8"), 127), (point("h9"), 47)]);
        assert_eq!(Advice::only(point("h8"), Score::loss_in(4)).votes(), []);
    }
}
