//! Stop conditions: a thread stops at a limit, or because another has finished its iteration.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;

use super::abdada::{Abdada, IterationResult};
use super::root::Root;
use super::shared::Shared;

/// The clock is read once in this many nodes. They are few, because a node that touches a fresh
/// page of the table can take milliseconds.
const POLL_INTERVAL: u64 = 16;
/// The other threads hear of nodes in batches, so as not to fight over the count.
const SHARE_INTERVAL: u64 = 1024;

/// How a thread stands in the race to finish an iteration.
#[derive(Clone, Copy)]
pub(super) enum Race {
    Off,
    On,
    /// Another has finished, and this one is stopped until it has followed.
    Lost(IterationResult),
}

pub(super) struct StopConditions<'a> {
    shared: &'a Shared<'a>,
    /// How many of this thread's nodes the others know of.
    shared_nodes: u64,
    next_poll: u64,
    stopped: bool,
    pub race: Race,
}

impl<'a> StopConditions<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        Self { shared, shared_nodes: 0, next_poll: 0, stopped: false, race: Race::Off }
    }

    /// While this holds, every score is meaningless, and must be neither used nor stored.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    #[inline(always)]
    pub fn must_stop(&mut self, nodes: u64, root: &Root) -> bool {
        if nodes >= self.next_poll {
            self.poll(nodes, root);
        }
        self.stopped
    }

    /// Checks the limits. They wait for a first move, which the first iteration finds at once.
    #[cold]
    pub fn poll(&mut self, nodes: u64, root: &Root) {
        self.next_poll = nodes + POLL_INTERVAL;
        if nodes >= self.shared_nodes + SHARE_INTERVAL {
            self.shared.nodes.fetch_add(nodes - self.shared_nodes, Relaxed);
            self.shared_nodes = nodes;
        }
        self.stopped |= root.has_move() && self.is_at_a_limit(nodes);
        if let (Race::On, Some(abdada), false) = (self.race, self.shared.abdada, self.stopped)
            && let Some(result) = abdada.result_from(root.iteration)
        {
            (self.race, self.stopped) = (Race::Lost(result), true);
        }
    }

    pub fn is_at_a_limit(&self, nodes: u64) -> bool {
        let search = self.shared.search;
        self.shared.finished.load(Relaxed)
            || search.limits.stop.is_raised()
            || search.limits.nodes.is_some_and(|limit| nodes >= limit)
            || search.clock.is_out()
    }

    pub fn nodes_of_all_threads(&self, nodes: u64) -> u64 {
        self.shared.nodes.load(Relaxed) + nodes - self.shared_nodes
    }

    /// Ends an iteration: follows the thread that won it, or tells the others of this one's result.
    pub fn end_iteration(&mut self, abdada: &Abdada, root: &mut Root) {
        match mem::replace(&mut self.race, Race::Off) {
            Race::Lost(IterationResult { iteration, root_move }) => {
                (root.iteration, self.stopped) = (iteration, false);
                root.deepest_ply = root.deepest_ply.max(iteration as usize);
                root.promote(root_move, 0, 1);
            }
            _ if self.stopped => {}
            _ => abdada.announce(IterationResult {
                iteration: root.iteration,
                root_move: root.best_moves[0],
            }),
        }
        root.lost = root.legal.iter().filter(|&point| abdada.is_refuted(point)).collect();
    }
}
