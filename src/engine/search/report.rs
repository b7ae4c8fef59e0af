//! What a search has found.

use std::time::Duration;

use super::Score;
use crate::game::Point;

/// The state of a search after an iteration.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The iteration's nominal depth, in plies.
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub selective_depth: u32,
    /// The number of moves made on the board.
    pub nodes: u64,
    /// The time since the clocks started.
    pub elapsed: Duration,
    /// Whether every run of fours was tried, and none wins for the mover.
    pub fours_ruled_out: bool,
    /// The best lines, best first. Never empty.
    pub lines: Vec<Line>,
}

/// The expected course of the game after one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Its worth to the mover.
    pub score: Score,
    /// The moves of both sides. Never empty.
    pub moves: Vec<Point>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The worth of the position to the mover.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
