//! Ending a game whose result is plain before it is played out.

use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

use super::record::{Move, Outcome};
use crate::engine::solver::{Answer, Kind, Question};
use crate::{Colour, Engine, Limits, Position};

/// When the referee may do so. The default is never.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    /// Both engines put one side ahead by at least the score.
    pub win: Option<Streak>,
    /// Both put the game within the score of level.
    pub draw: Option<Streak>,
    /// Our solver proves a win by threats for the mover, within this many nodes.
    pub proof: Option<u64>,
}

/// A bound that the scores keep for some moves of each side in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    score: u32,
    moves: u16,
    /// The fewest on the board.
    stones: u16,
}

/// What a game was adjudicated by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grounds {
    Scores,
    Proof,
}

impl Adjudication {
    /// The result of a game that goes on in this position, if it can be called.
    pub(super) fn call(
        &self,
        position: &Position,
        moves: &[Move],
        draw_after: usize,
    ) -> Option<(Outcome, Grounds)> {
        let proved = self.by_proof(position, draw_after).map(|outcome| (outcome, Grounds::Proof));
        proved.or_else(|| Some((self.by_scores(moves)?, Grounds::Scores)))
    }

    fn by_proof(&self, position: &Position, draw_after: usize) -> Option<Outcome> {
        let limits =
            Limits { nodes: Some(self.proof?), draw_after: Some(draw_after), ..Limits::default() };
        let question = Question { by: Kind::Threats, ..Question::default() };
        let solution = Engine::new().solve(position, &question, &limits);
        matches!(solution.answer, Answer::Win(_)).then(|| Outcome::win_for(position.mover()))
    }

    fn by_scores(&self, moves: &[Move]) -> Option<Outcome> {
        let holds = |streak: Option<Streak>, test: fn(f64, f64) -> bool| {
            streak.is_some_and(|streak| streak.holds(moves, test))
        };
        if holds(self.win, |score, bound| score >= bound) {
            Some(Outcome::Black)
        } else if holds(self.win, |score, bound| score <= -bound) {
            Some(Outcome::White)
        } else {
            holds(self.draw, |score, bound| score.abs() <= bound).then_some(Outcome::Draw)
        }
    }
}

impl Streak {
    /// `test` gets black's score and the bound. A move without a score breaks the streak.
    fn holds(self, moves: &[Move], test: fn(f64, f64) -> bool) -> bool {
        let passes = |(index, played): (usize, &Move)| {
            let sign = [1.0, -1.0][Colour::BOTH[index % 2]];
            value(&played.thought.eval).is_some_and(|own| test(sign * own, self.score.into()))
        };
        let length = 2 * usize::from(self.moves);
        moves.len() >= length.max(self.stones.into())
            && moves.iter().enumerate().rev().take(length).all(passes)
    }
}

/// A forced win is beyond every bound.
fn value(eval: &str) -> Option<f64> {
    match eval.get(..2) {
        Some("+M") => Some(f64::INFINITY),
        Some("-M") => Some(f64::NEG_INFINITY),
        _ => eval.parse().ok(),
    }
}

impl FromStr for Streak {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let mut parts = text.splitn(3, ',').map(str::trim);
            let (score, moves) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            let stones = parts.next().unwrap_or("0").parse().ok()?;
            (moves > 0).then_some(Self { score, moves, stones })
        };
        parse().context("expected a score, one or more moves, and perhaps stones, as in 800,3")
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::Thought;
    use super::*;

    /// The scores are each mover's own, black first, with `?` for none.
    fn ruling(scores: &str) -> Option<Outcome> {
        let played = |eval: &str| Move {
            point: Default::default(),
            thought: Thought { eval: eval.replace('?', ""), ..Thought::default() },
        };
        let (win, draw) = ("500,2".parse().ok(), "10,1,6".parse().ok());
        Adjudication { win, draw, proof: None }
            .by_scores(&scores.split(' ').map(played).collect::<Vec<_>>())
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        assert_eq!(ruling("0 -500 600 -M4 +M3"), Some(Outcome::Black));
        assert_eq!(ruling("-900 900 -900 900"), Some(Outcome::White));
        for scores in ["900 -900 900", "900 -499 900 -900", "900 900 900 900", "900 ? 900 -900"] {
            assert_eq!(ruling(scores), None, "{scores}");
        }
    }

    #[test]
    fn a_draw_waits_for_its_stones() {
        assert_eq!(ruling("? ? ? 0 -10 3.5"), Some(Outcome::Draw));
        assert_eq!([ruling("0 0 0 0 0"), ruling("0 0 0 0 0 11")], [None, None]);
    }
}
