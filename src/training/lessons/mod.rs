//! Lessons: positions with a value and a distribution over moves.
//!
//! They are kept as studies, each a game with its side lines, so most cost one move to store.

pub mod file;
mod games;
mod library;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use library::Library;

use crate::League;
use crate::engine::eval::Score;
use crate::game::{Board, Point, PointSet, Position, Threat};
use crate::random::scramble;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    /// All of the game's chance comes from this, so it also names the game.
    pub seed: u64,
    pub league: League,
    /// Whether the main line ended in a draw.
    pub is_drawn: bool,
    /// A walk from the empty board.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The moves to take back first.
    pub undos: u8,
    pub played: Point,
    /// About the position that this leads to.
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// An estimate, for the mover.
    pub value: Score,
    /// The good moves, each with up to [`Lesson::MAX_VOTES`]. A lost position has none.
    pub votes: Vec<(Point, u8)>,
}

impl Lesson {
    pub const MAX_VOTES: u8 = 127;

    pub(super) fn new(win_rate: f64, votes: Vec<(Point, u8)>) -> Self {
        let logit = win_rate.ln() - (1.0 - win_rate).ln();
        Self { value: Score::estimate((logit * f64::from(Score::PER_LOGIT)).round() as i32), votes }
    }
}

/// A lesson as the trainers take it.
pub(super) struct Targets {
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The moves to choose from. There are none if there is nothing to learn about them.
    pub moves: PointSet,
    /// The good moves' places among those, and their shares, which sum to one.
    pub shares: Vec<(usize, f32)>,
}

impl Targets {
    pub fn new(board: &mut Board, lesson: &Lesson) -> Self {
        let moves = board.likely_moves();
        let place = |&(good, votes): &(Point, u8)| {
            Some((moves.iter().position(|point| point == good)?, f32::from(votes)))
        };
        let mut shares: Vec<_> = lesson.votes.iter().filter_map(place).collect();
        let total: f32 = shares.iter().map(|(_, votes)| votes).sum();
        shares.iter_mut().for_each(|(_, votes)| *votes /= total);
        let moves = if shares.is_empty() { PointSet::EMPTY } else { moves };
        Self { value: lesson.value.win_rate() as f32, moves, shares }
    }
}

impl Study {
    pub fn lessons(&self) -> usize {
        self.steps.iter().filter(|step| step.lesson.is_some()).count()
    }

    /// One study in 32 is never trained on, and serves to check the training.
    pub(super) fn is_held_out(&self) -> bool {
        scramble(self.seed).is_multiple_of(32)
    }

    /// Shows the lessons of these steps.
    #[inline(always)]
    pub(super) fn replay(&self, wanted: Range<usize>, mut learn: impl FnMut(&Board, Targets)) {
        let mut board = Board::new(&Position::new(self.league.rule, self.league.size));
        for (number, step) in self.steps.iter().enumerate().take(wanted.end) {
            (0..step.undos).for_each(|_| board.undo());
            board.play(step.played);
            // The search never judges a position that faces a four.
            let is_judged = board.strongest(!board.mover()) < Threat::Five;
            if let Some(lesson) =
                step.lesson.as_ref().filter(|_| number >= wanted.start && is_judged)
            {
                let targets = Targets::new(&mut board, lesson);
                learn(&board, targets);
            }
        }
    }
}
