//! The NNUE: a vector for each point, which small heads read by regions and by threats.
//!
//! A point's vector is the clipped sum of six table rows: one for the nine-cell window on each of
//! its lines, and one for each colour's shape there. A stone changes few of them, so the sums
//! are kept up to date cheaply. Start with `head.rs`; `docs/network.md` has the whole design.

mod accumulator;
mod channels;
mod dense;
pub(crate) mod file;
mod head;
pub(crate) mod layout;
mod points;
mod refinement;
mod regions;
mod rows;
#[cfg(test)]
mod tests;
mod threats;
mod weights;
pub(crate) mod window;

use accumulator::Accumulator;
use head::{Head, Summary};
use refinement::PolicyInputs;
pub(crate) use weights::NetworkWeights;

use super::{Evaluation, Evaluator};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Colour, Point, Position, Stone};

/// Whether the network knows this kind of game. It has seen no dead stone and no small board.
pub(crate) fn covers(position: &Position) -> bool {
    let size = position.size();
    size.width().min(size.height()) >= 13
        && position.moves().iter().all(|&point| position.stone(point) != Some(Stone::Dead))
}

pub(crate) struct Network<'a> {
    accumulator: Accumulator<'a>,
    /// By the side to move.
    heads: [&'a Head; 2],
    /// The last position that was asked about.
    key: u64,
    summary: Summary,
}

impl<'a> Network<'a> {
    pub fn new(weights: &'a NetworkWeights, board: &Board) -> Self {
        Self {
            accumulator: Accumulator::new(weights, board),
            heads: Colour::BOTH
                .map(|mover| &weights.heads[layout::head(board.rule(), board.size(), mover)]),
            key: !board.key(),
            summary: Summary::default(),
        }
    }

    /// Brings the accumulator and the summary up to the board.
    #[inline(always)]
    fn catch_up(&mut self, set: impl InstructionSet, board: &Board) {
        if self.key != board.key() {
            self.key = board.key();
            set.run(
                #[inline(always)]
                || {
                    self.accumulator.catch_up(set, board);
                    let head = self.heads[board.mover()];
                    head.summarise(set, &self.accumulator, board, &mut self.summary);
                },
            );
        }
    }
}

impl Evaluator for Network<'_> {
    const IS_SLOW: bool = true;

    #[inline(always)]
    fn evaluate(&mut self, set: impl InstructionSet, board: &Board) -> Evaluation {
        self.catch_up(set, board);
        self.heads[board.mover()].evaluation(&self.summary)
    }

    #[inline(always)]
    fn follow(&mut self, set: impl InstructionSet, board: &Board) {
        if self.key != board.key() {
            // The summary is no longer that of the accumulator's position.
            self.key = !board.key();
            set.run(
                #[inline(always)]
                || self.accumulator.catch_up(set, board),
            );
        }
    }

    #[inline(always)]
    fn policy(
        &mut self,
        set: impl InstructionSet,
        board: &Board,
        points: &[Point],
        logits: &mut [i32],
    ) {
        self.catch_up(set, board);
        let view = PolicyInputs { board, points: &self.accumulator.points, summary: &self.summary };
        self.heads[board.mover()].policy(set, &view, points, logits);
    }
}
