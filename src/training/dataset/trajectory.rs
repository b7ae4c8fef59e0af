//! Lines of play with what searches said along them, and the samples that follow from that.

use super::sample::{Sample, Step, TrainingGame};
use crate::League;
use crate::engine::eval::Score;
use crate::engine::search::Report;
use crate::game::{Colour, Point};

/// TD lambda: how far a position's value follows what became of the move played from it. Later
/// scores know more, but also hold the luck of the moves between.
const TD_LAMBDA: f64 = 0.7;

/// Moves further than this below the best are left out of the policy target.
pub(crate) const MARGIN: i32 = 80;
/// A move this many points worse has less weight by a factor of e.
const TEMPERATURE: f64 = 28.0;
const MAX_GOOD_MOVES: usize = 8;

/// The moves that a search tried, best first. Opening stones and blocks of a four have none.
#[derive(Clone, Debug, Default)]
pub(crate) struct RootScores(Vec<(Point, Score)>);

impl RootScores {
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

    pub fn policy_target(&self) -> Vec<(Point, u8)> {
        let weigh = |&(point, score): &(Point, Score)| {
            let share = (f64::from(score.points() - self.0[0].1.points()) / TEMPERATURE).exp();
            (point, (f64::from(Sample::MAX_WEIGHT) * share).ceil() as u8)
        };
        self.good_moves().iter().filter(|(_, score)| !score.is_loss()).map(weigh).collect()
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
        Some((best.win_rate() + TD_LAMBDA * surprise).clamp(0.0, 1.0))
    }
}

pub(crate) struct Turn {
    pub played: Point,
    /// About the position before it.
    pub scores: RootScores,
    /// It starts with another move in place of `played`.
    pub side_line: Option<Trajectory>,
}

pub(crate) struct Trajectory {
    pub turns: Vec<Turn>,
    /// For the side to move at the end. A line that was broken off has none.
    pub result: Option<f64>,
}

impl Trajectory {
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

    pub fn to_game(&self, seed: u64, league: League, nodes: u64) -> TrainingGame {
        let mut steps = Vec::new();
        self.walk(&mut steps);
        TrainingGame { seed, league, nodes, is_drawn: self.result == Some(0.5), steps }
    }

    /// For the position after each turn.
    fn samples(&self) -> Vec<Option<Sample>> {
        let (mut samples, mut next) = (vec![None], self.result);
        for Turn { played, scores, .. } in self.turns.iter().skip(1).rev() {
            next = scores.value(*played, next.map(|next| 1.0 - next));
            samples.push(
                scores.best().and(next).map(|value| Sample::new(value, scores.policy_target())),
            );
        }
        samples.reverse();
        samples
    }

    fn walk(&self, steps: &mut Vec<Step>) {
        for (turn, sample) in self.turns.iter().zip(self.samples()) {
            turn.side_line.iter().for_each(|line| line.walk(steps));
            let undos = turn.side_line.as_ref().map_or(0, |line| line.turns.len() as u8);
            steps.push(Step { undos, played: turn.played, sample });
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
        Turn { played: point(played), scores: RootScores(scores.collect()), side_line: None }
    }

    fn values(turns: Vec<Turn>, result: Option<f64>) -> Vec<Option<f64>> {
        let rounded = |sample: Sample| (sample.value.win_rate() * 100.0).round() / 100.0;
        Trajectory { turns, result }
            .samples()
            .into_iter()
            .map(|sample| sample.map(rounded))
            .collect()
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
    fn the_policy_target_falls_with_the_score_and_stops_at_the_margin() {
        let policy =
            turn("h8", &[("h8", 10), ("h9", -18), ("a1", 10 - MARGIN)]).scores.policy_target();
        assert_eq!(policy, [(point("h8"), 127), (point("h9"), 47)]);
        assert_eq!(RootScores::only(point("h8"), Score::loss_in(4)).policy_target(), []);
    }
}
