//! Judging positions and moves without a search.
//!
//! [`Evaluator`] is all that the search sees. `nnue/` is the network, and `patterns.rs` stands in
//! for it on small boards.

pub(crate) mod context;
pub(crate) mod nnue;
pub(crate) mod patterns;
mod score;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod weights_file;

pub use score::Score;

use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point};

/// The policy's logits are whole numbers, at this many to the unit.
pub(crate) const LOGIT_UNIT: i32 = 128;

/// What a position seems to be worth, without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// For the mover.
    pub score: Score,
    /// How far a search is likely to move the score, from 0 for a dead position up to the maximum.
    pub uncertainty: u8,
}

impl Evaluation {
    pub const MAX_UNCERTAINTY: u8 = 15;
    /// The uncertainty of an ordinary middle game.
    pub const USUAL_UNCERTAINTY: u8 = 6;
}

/// An evaluator follows one board. It catches up with the board's moves only when it is asked,
/// so forced lines cost it nothing. Its answers depend on the board alone.
pub(crate) trait Evaluator: Send {
    /// Whether its policy costs more than a look in the cache would.
    const IS_SLOW: bool = false;

    fn evaluate(&mut self, set: impl InstructionSet, board: &Board) -> Evaluation;

    /// Catches up now, since several positions that follow this one will be asked about.
    #[inline(always)]
    fn follow(&mut self, _: impl InstructionSet, _: &Board) {}

    /// Gives the policy's logit for each of these empty points. Only differences within one call
    /// matter.
    fn policy(
        &mut self,
        set: impl InstructionSet,
        board: &Board,
        points: &[Point],
        logits: &mut [i32],
    );
}
