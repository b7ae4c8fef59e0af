//! The search stack: the line that one thread is on, in its board and its evaluator.

use super::quiescence::{LEAF_NODES, quick_vcf};
use crate::engine::eval::{Evaluation, Evaluator};
use crate::engine::simd::InstructionSet;
use crate::engine::vcf;
use crate::game::{Board, Point, Win};

pub(super) struct SearchStack<E, S> {
    pub board: Board,
    pub evaluator: E,
    pub set: S,
    /// The moves made so far.
    pub nodes: u64,
}

impl<E: Evaluator, S: InstructionSet> SearchStack<E, S> {
    #[inline(always)]
    pub fn play(&mut self, point: Point) {
        self.nodes += 1;
        vcf::play(self.set, &mut self.board, point);
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.board.undo();
    }

    /// The quiescence search: a short look for a VCF.
    #[inline(always)]
    pub fn quiescence(&mut self) -> Option<Win> {
        self.vcf_within(LEAF_NODES)
    }

    #[inline(always)]
    pub fn vcf_within(&mut self, budget: u64) -> Option<Win> {
        quick_vcf(self.set, &mut self.board, &mut self.nodes, budget)
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Evaluation {
        self.set.run(
            #[inline(always)]
            || self.evaluator.evaluate(self.set, &self.board),
        )
    }
}
