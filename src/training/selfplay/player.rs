//! Choosing the moves of a game, and scoring them for its samples.

use super::playout::play_out;
use crate::engine::search::MultiPv;
use crate::game::{Point, Position};
use crate::random::Random;
use crate::training::dataset::trajectory::{MARGIN, RootScores, Turn};
use crate::{Engine, Limits};

/// One move in this many of the main line has a side line.
const SIDE_LINES: usize = 4;
const SIDE_LINE_PLIES: (i64, i64) = (2, 5);

pub(super) struct Player {
    engine: Engine,
    limits: Limits,
    random: Random,
}

impl Player {
    pub fn new(engine: Engine, nodes: u64, random: Random) -> Self {
        let limits = Limits {
            // The last iteration about doubles the nodes.
            multi_pv: Some(MultiPv { margin: MARGIN, nodes: nodes * 5 / 8 }),
            nodes: Some(nodes.saturating_mul(8)),
            ..Limits::default()
        };
        Self { engine, limits, random }
    }

    pub fn turn_with_side_line(&mut self, position: &Position) -> Option<Turn> {
        let mut turn = self.turn(position)?;
        let others = turn.scores.others(turn.played);
        if self.random.one_in(SIDE_LINES) && !others.is_empty() {
            let first = self.random.pick(&others);
            let plies = self.random.between(SIDE_LINE_PLIES.0, SIDE_LINE_PLIES.1) as usize;
            let line = play_out(position.clone(), &[first], plies, |position| self.turn(position));
            turn.side_line = Some(line);
        }
        Some(turn)
    }

    /// Draws a move by the policy target, so that games vary without spoiling the values.
    fn turn(&mut self, position: &Position) -> Option<Turn> {
        let report = self.engine.think(position, &self.limits, |_| {})?;
        let scores = RootScores::of(&report);
        let played = self.draw(&scores.policy_target()).unwrap_or(report.best_move());
        Some(Turn { played, scores, side_line: None })
    }

    /// By the squares of the weights, which keeps the game a good one.
    fn draw(&mut self, policy: &[(Point, u8)]) -> Option<Point> {
        let weight = |&(_, weight): &(Point, u8)| usize::from(weight).pow(2);
        let (ticket, mut passed) = (self.random.below(policy.iter().map(weight).sum()), 0);
        let drawn = policy.iter().find(|target| {
            passed += weight(target);
            passed > ticket
        });
        drawn.map(|&(point, _)| point)
    }
}
