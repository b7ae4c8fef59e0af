//! A proof-number search that the playing search can take up again and again, for a few nodes each.

use std::mem;

use super::Kind;
use super::graph::{Graph, ProvedWin};
use super::guide::Guide;
use super::meter::Meter;
use super::prover::{Prover, Status};
use crate::game::{Board, Colour, Point};

/// A turn starts from the root, and must get beyond the lines of the last one.
const MIN_TURN: u64 = 500;

/// What is known so far of one side's win from one board.
pub(crate) struct Attack {
    pub attacker: Colour,
    graph: Graph,
    is_out_of_memory: bool,
}

impl Attack {
    pub fn new(attacker: Colour, bytes: usize) -> Self {
        Self { attacker, graph: Graph::within(bytes), is_out_of_memory: false }
    }

    /// Works on the position after these moves, until it is settled or `is_spent` says so from the
    /// nodes. Gives whether it is won, and those nodes.
    pub fn advance(
        &mut self,
        (board, moves): (&Board, &[Point]),
        guide: Box<dyn Guide + '_>,
        is_spent: &dyn Fn(u64) -> bool,
    ) -> (bool, u64) {
        if self.is_out_of_memory {
            return (false, 0);
        }
        let meter = Meter::new(is_spent);
        let mut prover = Prover::new(board, self.attacker, Kind::Any, guide, &meter);
        mem::swap(&mut prover.graph, &mut self.graph);
        let turn = (prover.graph.max_nodes as u64 / 4).max(MIN_TURN);
        let status = loop {
            match prover.advance(moves, turn) {
                Status::Open(_) if !meter.is_over() => {}
                status => break status,
            }
        };
        self.graph = prover.graph;
        self.is_out_of_memory = !self.graph.make_room();
        (matches!(status, Status::Won(_)), meter.nodes())
    }

    /// Each position that is proved to be won, by its key.
    pub fn wins(&self) -> impl Iterator<Item = (u64, ProvedWin)> {
        self.graph.wins.iter().map(|(&key, &win)| (key, win))
    }
}
