//! The state of one search thread.

use std::sync::atomic::Ordering::Relaxed;

use super::picker::MoveList;
use super::root::Root;
use super::teamwork::Race;
use super::threads::Shared;
use super::{History, Parameters, Score, Table};
use crate::eval::{Evaluation, Evaluator};
use crate::game::{Board, Point};
use crate::simd::InstructionSet;

/// No line is searched further than this.
pub(super) const MAX_PLY: usize = 128;

/// The clock is read once in this many nodes. They are few, because a node that touches a fresh
/// page of the table can take milliseconds.
const POLL_INTERVAL: u64 = 16;
/// The other threads hear of nodes in batches, so as not to fight over the count.
const SHARE_INTERVAL: u64 = 1024;

pub(super) struct Worker<'a, E, S> {
    pub board: Board,
    pub evaluator: E,
    pub set: S,
    pub parameters: Parameters,
    pub table: &'a Table,
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    pub root: Root,
    pub lists: Vec<MoveList>,
    /// The evaluation at each ply of the present line.
    pub evaluations: [Score; MAX_PLY],
    pub deepest_ply: usize,
    pub nodes: u64,
    /// How many of them the other threads know of.
    shared_nodes: u64,
    next_poll: u64,
    /// While set, every score is meaningless, and must be neither used nor stored.
    pub stopped: bool,
    pub race: Race,
}

impl<'a, E: Evaluator, S: InstructionSet> Worker<'a, E, S> {
    /// Allocates all that a search on one thread will need.
    pub fn new(shared: &'a Shared<'a>, history: &'a mut History, evaluator: E, set: S) -> Self {
        let mut board = shared.search.board.clone();
        board.reserve();
        Self {
            root: Root::new(&mut board, &shared.search.limits.excluded),
            board,
            evaluator,
            set,
            parameters: shared.search.parameters,
            table: shared.search.table,
            shared,
            history,
            lists: vec![MoveList::EMPTY; MAX_PLY],
            evaluations: [Score::DRAW; MAX_PLY],
            deepest_ply: 0,
            nodes: 0,
            shared_nodes: 0,
            next_poll: 0,
            stopped: false,
            race: Race::Off,
        }
    }

    #[inline(always)]
    pub fn play(&mut self, point: Point) {
        self.nodes += 1;
        self.set.run(
            #[inline(always)]
            || self.board.play(point),
        );
    }

    /// Plays a move whose position will be looked up in the table.
    #[inline(always)]
    pub fn descend(&mut self, point: Point) {
        self.table.prefetch(self.board.key_after(point));
        self.play(point);
        self.deepest_ply = self.deepest_ply.max(self.board.ply());
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Evaluation {
        self.set.run(
            #[inline(always)]
            || self.evaluator.evaluate(self.set, &self.board),
        )
    }

    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.stopped
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes - self.shared_nodes
    }

    /// Checks the limits. They wait for a first move, which the first iteration finds at once.
    #[cold]
    pub fn poll(&mut self) {
        self.next_poll = self.nodes + POLL_INTERVAL;
        if self.nodes >= self.shared_nodes + SHARE_INTERVAL {
            self.shared.nodes.fetch_add(self.nodes - self.shared_nodes, Relaxed);
            self.shared_nodes = self.nodes;
        }
        let search = self.shared.search;
        self.stopped |= self.root.has_move()
            && (self.shared.finished.load(Relaxed)
                || search.limits.stop.is_raised()
                || search.limits.nodes.is_some_and(|limit| self.nodes >= limit)
                || search.clock.is_out());
        if let (Race::On, Some(team), false) = (self.race, self.shared.team, self.stopped)
            && let Some(lead) = team.lead_from(self.root.iteration)
        {
            (self.race, self.stopped) = (Race::Lost(lead), true);
        }
    }
}
