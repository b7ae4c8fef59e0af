//! Samples are kept as games with their side lines, so most cost one move to store.

use std::ops::Range;

use crate::League;
use crate::engine::eval::Score;
use crate::game::{Board, Point, PointSet, Position, Threat};
use crate::random::scramble;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    /// All of the game's chance comes from this, so it also names the game.
    pub seed: u64,
    pub league: League,
    /// For each move, or 0 if that is not known.
    pub nodes: u64,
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
    pub sample: Option<Sample>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// An estimate, for the mover.
    pub value: Score,
    /// The policy target: the good moves, each with a weight of up to [`Sample::MAX_WEIGHT`].
    /// A lost position has none.
    pub policy: Vec<(Point, u8)>,
}

impl Sample {
    pub const MAX_WEIGHT: u8 = 127;

    pub(super) fn new(win_rate: f64, policy: Vec<(Point, u8)>) -> Self {
        let logit = win_rate.ln() - (1.0 - win_rate).ln();
        Self {
            value: Score::estimate((logit * f64::from(Score::PER_LOGIT)).round() as i32),
            policy,
        }
    }
}

/// A sample as the trainers take it.
pub(crate) struct Targets {
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The moves to choose from. There are none if there is nothing to learn about them.
    pub moves: PointSet,
    /// The good moves' places among those, and their shares, which sum to one.
    pub shares: Vec<(usize, f32)>,
}

impl Targets {
    pub fn new(board: &mut Board, sample: &Sample) -> Self {
        let moves = board.likely_moves();
        let place = |&(good, weight): &(Point, u8)| {
            Some((moves.iter().position(|point| point == good)?, f32::from(weight)))
        };
        let mut shares: Vec<_> = sample.policy.iter().filter_map(place).collect();
        let total: f32 = shares.iter().map(|(_, weight)| weight).sum();
        shares.iter_mut().for_each(|(_, weight)| *weight /= total);
        let moves = if shares.is_empty() { PointSet::EMPTY } else { moves };
        Self { value: sample.value.win_rate() as f32, moves, shares }
    }
}

impl TrainingGame {
    pub fn samples(&self) -> usize {
        self.steps.iter().filter(|step| step.sample.is_some()).count()
    }

    /// One game in 32 is never trained on, and serves to check the training.
    pub(super) fn is_held_out(&self) -> bool {
        scramble(self.seed).is_multiple_of(32)
    }

    /// Shows the samples of these steps.
    pub(crate) fn replay(&self, wanted: Range<usize>, mut learn: impl FnMut(&Board, Targets)) {
        let mut board = Board::new(&Position::new(self.league.rule, self.league.size));
        for (number, step) in self.steps.iter().enumerate().take(wanted.end) {
            (0..step.undos).for_each(|_| board.undo());
            board.play(step.played);
            // The search never judges a position that faces a four.
            let is_judged = board.strongest(!board.mover()) < Threat::Five;
            if let Some(sample) =
                step.sample.as_ref().filter(|_| number >= wanted.start && is_judged)
            {
                let targets = Targets::new(&mut board, sample);
                learn(&board, targets);
            }
        }
    }
}
