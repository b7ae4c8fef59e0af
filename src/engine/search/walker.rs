//! One thread's board and evaluator, and its count of nodes.

use crate::engine::eval::{Evaluation, Evaluator};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point};

pub(super) struct Walker<E, S> {
    pub board: Board,
    pub evaluator: E,
    pub set: S,
    /// The moves made so far.
    pub nodes: u64,
}

impl<E: Evaluator, S: InstructionSet> Walker<E, S> {
    #[inline(always)]
    pub fn play(&mut self, point: Point) {
        self.nodes += 1;
        self.set.run(
            #[inline(always)]
            || self.board.play(point),
        );
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.board.undo();
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Evaluation {
        self.set.run(
            #[inline(always)]
            || self.evaluator.evaluate(self.set, &self.board),
        )
    }
}
