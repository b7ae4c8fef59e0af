//! Judging positions and moves without a search.

pub(crate) mod patterns;
pub(crate) mod weights_file;

use crate::game::{Board, Point};
use crate::simd::InstructionSet;

/// This much of a move's rating multiplies its chance of being best by e.
pub(crate) const RATING_PER_LOGIT: i32 = 128;

/// An evaluator follows one board. It catches up with the board's moves only when it is asked,
/// so forced lines cost it nothing. Its answers depend on the board alone.
pub(crate) trait Evaluator: Send {
    /// The worth of the position to the mover, in the points of a score.
    fn value(&mut self, set: impl InstructionSet, board: &Board) -> i32;

    /// Rates each of these empty points as a move. Only differences between ratings matter.
    fn rate_moves(
        &mut self,
        set: impl InstructionSet,
        board: &Board,
        points: &[Point],
        ratings: &mut [i32],
    );
}
