//! The search stack: the line that one thread is on, in its board and its evaluator.

use super::quiescence::{LEAF_NODES, quick_vcf};
use crate::engine::eval::{Evaluation, Evaluator};
use crate::engine::simd::InstructionSet;
use crate::engine::vcf;
use crate::game::{Board, Point, Win};

/// A VCF search asks no network, so this many of its nodes take as long as one of the others.
const VCF_NODES_PER_NODE: u64 = 7;

pub(super) struct SearchStack<E, S> {
    pub board: Board,
    pub evaluator: E,
    pub set: S,
    /// The moves made so far.
    pub nodes: u64,
    /// The nodes of VCF searches that are not counted yet, if they count by their cost.
    vcf_nodes: Option<u64>,
}

impl<E: Evaluator, S: InstructionSet> SearchStack<E, S> {
    pub fn new(board: Board, evaluator: E, set: S, counts_by_cost: bool) -> Self {
        Self { board, evaluator, set, nodes: 0, vcf_nodes: counts_by_cost.then_some(0) }
    }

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
        let nodes = self.vcf_nodes.as_mut().unwrap_or(&mut self.nodes);
        let win = quick_vcf(self.set, &mut self.board, nodes, budget);
        if let Some(vcf_nodes) = &mut self.vcf_nodes {
            self.nodes += *vcf_nodes / VCF_NODES_PER_NODE;
            *vcf_nodes %= VCF_NODES_PER_NODE;
        }
        win
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Evaluation {
        self.set.run(
            #[inline(always)]
            || self.evaluator.evaluate(self.set, &self.board),
        )
    }
}
