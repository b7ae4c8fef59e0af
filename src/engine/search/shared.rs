//! What all threads of one search have in common.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::abdada::Abdada;
use super::{Clock, Limits, Parameters, TranspositionTable};
use crate::engine::simd::Available;
use crate::game::Board;

/// What to search, and how.
pub(crate) struct Search<'a> {
    pub board: &'a Board,
    pub limits: &'a Limits,
    pub clock: Clock,
    pub parameters: Parameters,
    pub table: &'a TranspositionTable,
    /// The memory that the solver may use beside it.
    pub solver_bytes: usize,
    pub instructions: Available,
}

pub(super) struct Shared<'a> {
    pub search: &'a Search<'a>,
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
    /// A thread that searches alone has none.
    pub abdada: Option<&'a Abdada>,
}

impl<'a> Shared<'a> {
    pub fn new(search: &'a Search<'a>, abdada: Option<&'a Abdada>) -> Self {
        Self { search, nodes: AtomicU64::new(0), finished: AtomicBool::new(false), abdada }
    }
}
