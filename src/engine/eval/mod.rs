//! Judging positions and moves without a search.

pub(crate) mod context;
pub(crate) mod network;
pub(crate) mod patterns;
mod score;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod weights_file;

pub use score::Score;

use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point};

/// This much of a move's rating multiplies its chance of being best by e.
pub(crate) const RATING_PER_LOGIT: i32 = 128;

/// What a position seems to be worth, without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// For the mover.
    pub score: Score,
    /// How far a search is likely to move the score, from 0 for a dead position to `MAX_DOUBT`.
    pub doubt: u8,
}

impl Evaluation {
    pub const MAX_DOUBT: u8 = 15;
    /// The doubt of an ordinary middle game.
    pub const USUAL_DOUBT: u8 = 6;
}

/// An evaluator follows one board. It catches up with the board's moves only when it is asked,
/// so forced lines cost it nothing. Its answers depend on the board alone.
pub(crate) trait Evaluator: Send {
    /// Whether its ratings cost more than looking them up would.
    const IS_SLOW: bool = false;

    fn evaluate(&mut self, set: impl InstructionSet, board: &Board) -> Evaluation;

    /// Catches up now, since several positions that follow this one will be asked about.
    #[inline(always)]
    fn follow(&mut self, _: impl InstructionSet, _: &Board) {}

    /// Rates each of these empty points as a move. Only differences within one call matter.
    fn rate_moves(
        &mut self,
        set: impl InstructionSet,
        board: &Board,
        points: &[Point],
        ratings: &mut [i32],
    );
}
