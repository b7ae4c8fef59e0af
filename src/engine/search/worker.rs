//! One search thread, put together from its parts.

use super::picker::MoveOrder;
use super::root::Root;
use super::shared::Shared;
use super::stack::SearchStack;
use super::stop::StopConditions;
use super::{History, MAX_PLY, Parameters, Score, TranspositionTable};
use crate::engine::eval::Evaluator;
use crate::engine::simd::InstructionSet;

/// `alpha_beta.rs` searches with it, and `deepening.rs` or `multi_pv.rs` drives that. The parts do
/// not know of it.
pub(super) struct Worker<'a, E, S> {
    pub stack: SearchStack<E, S>,
    pub order: MoveOrder<'a>,
    pub stop: StopConditions<'a>,
    pub root: Root,
    pub parameters: Parameters,
    pub table: &'a TranspositionTable,
    pub shared: &'a Shared<'a>,
    /// The evaluation at each ply of the present line, corrected except at the root.
    pub evaluations: [Score; MAX_PLY],
}

impl<'a, E: Evaluator, S: InstructionSet> Worker<'a, E, S> {
    /// Allocates all that a search on one thread will need.
    pub fn new(shared: &'a Shared<'a>, history: &'a mut History, evaluator: E, set: S) -> Self {
        let search = shared.search;
        let mut board = search.board.clone();
        board.reserve();
        Self {
            root: Root::new(&mut board, &search.limits.excluded),
            stack: SearchStack::new(board, evaluator, set, search.parameters.counts_by_cost),
            order: MoveOrder::new(history, search.table, search.parameters),
            stop: StopConditions::new(shared),
            parameters: search.parameters,
            table: search.table,
            shared,
            evaluations: [Score::DRAW; MAX_PLY],
        }
    }
}
