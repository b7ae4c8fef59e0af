//! Counting the solver's work, and calling a halt to it.

use std::cell::Cell;

use crate::engine::simd::Portable;
use crate::engine::vcf::{self, NodeCounter};
use crate::game::{Board, Point};

/// The caller's limits are asked about once in this many nodes.
const POLL_INTERVAL: u64 = 256;

pub(super) struct Meter<'a> {
    /// Whether the caller's limits are reached, given the nodes so far.
    is_spent: &'a dyn Fn(u64) -> bool,
    nodes: Cell<u64>,
    deepest_ply: Cell<usize>,
    next_poll: Cell<u64>,
    end_of_turn: Cell<u64>,
    is_over: Cell<bool>,
}

impl<'a> Meter<'a> {
    pub fn new(is_spent: &'a dyn Fn(u64) -> bool) -> Self {
        Self {
            is_spent,
            nodes: Cell::new(0),
            deepest_ply: Cell::new(0),
            next_poll: Cell::new(POLL_INTERVAL),
            end_of_turn: Cell::new(u64::MAX),
            is_over: Cell::new(false),
        }
    }

    pub fn unlimited() -> Self {
        Self::new(&|_| false)
    }

    /// Makes a move, which counts as a node.
    pub fn play(&self, board: &mut Board, point: Point) {
        vcf::play(Portable, board, point);
        self.count_node(board);
    }

    pub fn count_node(&self, board: &Board) {
        self.nodes.set(self.nodes() + 1);
        self.deepest_ply.set(self.deepest_ply().max(board.ply()));
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    pub fn deepest_ply(&self) -> usize {
        self.deepest_ply.get()
    }

    /// Gives the next search this many nodes, after which it must pause for the others.
    pub fn start_turn(&self, nodes: u64) {
        self.end_of_turn.set(self.nodes().saturating_add(nodes));
    }

    /// Once true, it stays so until the next turn.
    pub fn must_pause(&self) -> bool {
        self.nodes() >= self.end_of_turn.get() || self.is_over()
    }

    /// Once true, it stays so.
    pub fn is_over(&self) -> bool {
        if !self.is_over.get() && self.nodes() >= self.next_poll.get() {
            self.next_poll.set(self.nodes() + POLL_INTERVAL);
            self.is_over.set((self.is_spent)(self.nodes()));
        }
        self.is_over.get()
    }

    /// Ends all work, as if the limits were reached.
    pub fn give_up(&self) {
        self.is_over.set(true);
    }
}

impl NodeCounter for &Meter<'_> {
    fn count(&mut self, board: &Board) {
        self.count_node(board);
    }
}
