//! What a proof-number search knows of the positions that it has met.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::game::Point;

/// A map from a board's keys, which need no more hashing.
pub(super) type KeyMap<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is a u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// Proof and disproof numbers, as the mover sees them: the work that seems to be left to show
/// that the mover succeeds, and to show that it fails. The defender succeeds by not losing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub success: u64,
    pub failure: u64,
}

/// Sums stop here. A position that is reached in many ways is counted once for each.
const MOST: u64 = 1 << 62;

impl Numbers {
    /// For what costs next to nothing to look at.
    pub const SLIGHT: Self = Self { success: 1, failure: 1 };
    /// For a move that is shown to fail.
    pub const REFUTED: Self = Self { success: u64::MAX, failure: 0 };
    /// Thresholds that no unsettled position reaches.
    pub const BOUNDLESS: Self = Self { success: u64::MAX, failure: u64::MAX };

    /// As the opponent sees them.
    pub fn flip(self) -> Self {
        Self { success: self.failure, failure: self.success }
    }

    /// The numbers of a choice between the two.
    pub fn or(self, other: Self) -> Self {
        Self {
            success: self.success.min(other.success),
            failure: (self.failure + other.failure).min(MOST),
        }
    }

    /// Whether a search should turn back, because another line has become more promising.
    pub fn reach(self, thresholds: Self) -> bool {
        self.success >= thresholds.success || self.failure >= thresholds.failure
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// An edge without a move stands for all the moves that have no edge yet.
    pub point: Option<Point>,
    pub numbers: Numbers,
}

/// A position that is not settled yet.
#[derive(Default)]
pub(super) struct ProofNode {
    pub edges: Vec<Edge>,
    /// The plies of the longest defence that is known to lose.
    pub longest: u16,
    /// That defence, if it has an edge.
    pub longest_defence: Option<Point>,
    pub visits: u8,
}

impl ProofNode {
    /// A node with none of its moves listed.
    pub fn new() -> Self {
        Self { edges: vec![Edge { point: None, numbers: Numbers::SLIGHT }], ..Self::default() }
    }

    pub fn numbers(&self) -> Numbers {
        self.edges.iter().fold(Numbers::REFUTED, |numbers, edge| numbers.or(edge.numbers))
    }

    /// The place of the most promising edge, and the thresholds for the position after it.
    pub fn choose(&self, numbers: Numbers, thresholds: Numbers) -> (usize, Numbers) {
        let is_best = |edge: &Edge| edge.numbers.success == numbers.success;
        let best = self.edges.iter().position(is_best).expect("the numbers are this node's");
        let others = self.edges.iter().enumerate().filter(|&(place, _)| place != best);
        let second = others.map(|(_, edge)| edge.numbers.success).fold(MOST, u64::min);
        let of_others = numbers.failure - self.edges[best].numbers.failure;
        let next = Numbers {
            success: thresholds.failure - of_others,
            // Going some way past the second best saves switching back and forth between the two.
            failure: thresholds.success.min(second + second / 2 + 1),
        };
        (best, next)
    }
}

/// A position that the attacker wins, whoever is to move.
#[derive(Clone, Copy)]
pub(crate) struct ProvedWin {
    pub plies: u16,
    /// Whether the attacker is to move.
    pub is_attack: bool,
    /// The attacker's move or the longest defence, unless a search of fours finds the rest.
    pub point: Option<Point>,
}

/// A browser gets a smaller share of memory, which WebAssembly never gives back.
pub(super) const THRIFT: usize = if cfg!(target_family = "wasm") { 4 } else { 1 };
/// With this many nodes, some 250 MB, those that were seldom visited are dropped.
const MAX_NODES: usize = 900_000 / THRIFT;
/// A proof needs its wins, so they cannot be dropped.
const MAX_WINS: usize = 7_000_000 / THRIFT;

/// The most that each takes, while its map is growing.
const NODE_BYTES: usize = 400;
const WIN_BYTES: usize = 60;

pub(super) struct Graph {
    pub wins: KeyMap<ProvedWin>,
    /// `None` for a position where the attack fails.
    nodes: KeyMap<Option<ProofNode>>,
    pub max_nodes: usize,
    max_wins: usize,
}

impl Default for Graph {
    fn default() -> Self {
        Self::within(usize::MAX)
    }
}

impl Graph {
    /// It keeps to these bytes if it may [make room](Self::make_room) each time that a quarter of
    /// `max_nodes` may have been added.
    pub fn within(bytes: usize) -> Self {
        let (wins, nodes) = Default::default();
        let max_nodes = (bytes / 2 / NODE_BYTES).min(MAX_NODES);
        Self { wins, nodes, max_nodes, max_wins: (bytes / 4 / WIN_BYTES).min(MAX_WINS) }
    }

    /// Takes a node out while it is searched. No position can follow itself.
    pub fn take(&mut self, key: u64) -> Option<ProofNode> {
        self.nodes.get_mut(&key).map_or_else(|| Some(ProofNode::new()), Option::take)
    }

    pub fn put(&mut self, key: u64, node: Option<ProofNode>) {
        self.nodes.insert(key, node);
    }

    pub fn note_win(&mut self, key: u64, node_key: u64, win: ProvedWin) {
        self.nodes.remove(&node_key);
        self.wins.insert(key, win);
    }

    /// Forgets all but the wins.
    pub fn forget_nodes(&mut self) {
        self.nodes.clear();
    }

    /// Makes room for more nodes, and says whether there is any.
    pub fn make_room(&mut self) -> bool {
        while self.nodes.len() >= self.max_nodes.max(1) {
            self.nodes.retain(|_, node| {
                node.as_mut().is_some_and(|node| {
                    node.visits /= 2;
                    node.visits > 0
                })
            });
        }
        self.wins.len() < self.max_wins
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::scramble;

    #[test]
    fn a_node_that_is_put_back_is_known_at_the_next_visit() {
        let mut graph = Graph::default();
        graph.put(1, Some(ProofNode { longest: 7, ..ProofNode::new() }));
        graph.put(2, None);
        let longest = [1, 2, 3].map(|key| graph.take(key).map(|node| node.longest));
        assert_eq!(longest, [Some(7), None, Some(0)]);
    }

    #[test]
    fn a_full_graph_keeps_only_the_nodes_that_were_visited_again() {
        let mut graph = Graph::default();
        for key in 0..MAX_NODES as u64 {
            let visits = if key < 10 { 2 } else { 1 };
            graph.put(scramble(key), Some(ProofNode { visits, ..ProofNode::default() }));
        }
        assert!(graph.make_room());
        assert_eq!(graph.nodes.len(), 10);
    }
}
