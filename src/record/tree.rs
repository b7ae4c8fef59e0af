//! A record as a tree of moves.

use std::collections::BTreeMap;
use std::iter;
use std::num::NonZeroU32;
use std::time::Duration;

use super::Header;
use crate::{Colour, Game, Move, Point, Position, Rule, Size, Stone};

/// A node of one [`Record`]. Any other record's methods may panic on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The node that every line starts from. It has no move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn at(index: usize) -> Self {
        let number = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
        Self(number.expect("a record has fewer than 2^32 nodes"))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a node holds besides its move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// A remark on the move, or on the position after it.
    pub comment: String,
    /// Stones put on the board before the node's move. `None` clears the point.
    pub setup: Vec<(Point, Option<Colour>)>,
    /// The side to move after this node, where the record says so.
    pub mover: Option<Colour>,
    /// Texts to show on the board after this node.
    pub labels: Vec<(Point, String)>,
    /// How long the move took.
    pub time: Duration,
    /// SGF properties that mean nothing to us, each with one value, escaped as it was.
    pub(crate) other: Vec<(String, String)>,
}

static NO_NOTES: Notes = Notes {
    comment: String::new(),
    setup: Vec::new(),
    mover: None,
    labels: Vec::new(),
    time: Duration::ZERO,
    other: Vec::new(),
};

/// Libraries have millions of these, so the rare notes are kept apart.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    played: Option<Move>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    file_line: Option<NonZeroU32>,
}

/// One game, diagram or library: a header, and a tree in which first children form the main line.
///
/// It holds what a file said, legal or not. [`Record::replay`] judges it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The board, the rule, the players and the result.
    pub header: Header,
    /// What its reader found odd, for the user to read.
    pub remarks: Vec<String>,
    /// Why its moves could not be read, if it is a damaged game in a sound collection.
    pub(super) fault: Option<String>,
    nodes: Vec<Node>,
    notes: BTreeMap<NodeId, Box<Notes>>,
}

impl Record {
    /// An empty board.
    pub fn new(size: Size, rule: Option<Rule>) -> Self {
        let (header, nodes) = (Header::new(size, rule), vec![Node::default()]);
        Self { header, remarks: Vec::new(), fault: None, nodes, notes: BTreeMap::new() }
    }

    /// One line of moves, black first.
    pub fn from_points(size: Size, rule: Option<Rule>, points: &[Point]) -> Self {
        let mut record = Self::new(size, rule);
        record.nodes.reserve_exact(points.len());
        record.add_line(NodeId::ROOT, Colour::Black, points);
        record
    }

    /// A diagram: set-up stones and the side to move.
    pub fn from_position(position: &Position) -> Self {
        let mut record = Self::new(position.size(), Some(position.rule()));
        if *position != Position::new(position.rule(), position.size()) {
            let live = |&point: &Point| match position.stone(point)? {
                Stone::Live(colour) => Some((point, Some(colour))),
                Stone::Dead => None,
            };
            let notes = record.notes_mut(NodeId::ROOT);
            notes.setup = position.moves().iter().filter_map(live).collect();
            notes.mover = Some(position.mover());
        }
        record
    }

    /// A game's start, moves and result.
    pub fn from_game(game: &Game) -> Self {
        let mut record = Self::from_position(&game.start());
        game.moves().iter().fold(NodeId::ROOT, |node, &played| record.add(node, played));
        record.header.result = game.ending().map(Into::into);
        record
    }

    /// Adds a move as the last child of a node.
    pub fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        self.add_node(parent, Some(played))
    }

    /// Adds a line of stones of alternating colours, and returns its end.
    pub fn add_line(&mut self, parent: NodeId, first: Colour, points: &[Point]) -> NodeId {
        let turns = points.iter().zip([first, !first].into_iter().cycle());
        turns.fold(parent, |node, (&point, colour)| {
            self.add(node, Move { colour, point: Some(point) })
        })
    }

    pub(crate) fn add_node(&mut self, parent: NodeId, played: Option<Move>) -> NodeId {
        let node = NodeId::at(self.nodes.len());
        self.nodes.push(Node { played, ..Node::default() });
        match self.nodes[parent.index()].last_child.replace(node) {
            Some(elder) => self.nodes[elder.index()].next_sibling = Some(node),
            None => self.nodes[parent.index()].first_child = Some(node),
        }
        node
    }

    /// The node's move. The root has none, nor has a node that only holds notes.
    pub fn played(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.index()].played
    }

    /// The nodes that follow this one, the main continuation first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub(super) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].first_child
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// Every node, each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::at)
    }

    /// The number of lines from the root to an end.
    pub fn line_count(&self) -> usize {
        self.nodes.iter().filter(|node| node.first_child.is_none()).count()
    }

    /// The root, and the first child of each node from there on.
    pub fn main_line(&self) -> Vec<NodeId> {
        iter::successors(Some(NodeId::ROOT), |&node| self.first_child(node)).collect()
    }

    /// A copy with only this line, which starts at the root.
    pub fn extract(&self, line: &[NodeId]) -> Self {
        let mut copy = Self {
            header: self.header.clone(),
            remarks: self.remarks.clone(),
            fault: self.fault.clone(),
            ..Self::new(self.header.size, None)
        };
        let mut end = NodeId::ROOT;
        for &node in line {
            if node != NodeId::ROOT {
                end = copy.add_node(end, self.played(node));
            }
            copy.nodes[end.index()].file_line = self.nodes[node.index()].file_line;
            copy.notes.extend(self.notes.get(&node).map(|notes| (end, notes.clone())));
        }
        if line != self.main_line() {
            copy.header.result = None;
        }
        copy
    }

    /// The node's comment, set-up stones and the like.
    pub fn notes(&self, node: NodeId) -> &Notes {
        self.notes.get(&node).map_or(&NO_NOTES, |notes| notes)
    }

    /// The node's notes, to change.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.notes.entry(node).or_default()
    }

    /// The notes of the nodes that have any.
    pub(super) fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        self.notes.values().map(|notes| &**notes)
    }

    /// The line of the file that the node was read from.
    pub(super) fn file_line(&self, node: NodeId) -> Option<NonZeroU32> {
        self.nodes[node.index()].file_line
    }

    pub(super) fn set_file_line(&mut self, node: NodeId, line: usize) {
        self.nodes[node.index()].file_line = u32::try_from(line).ok().and_then(NonZeroU32::new);
    }
}

impl Notes {
    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment += text;
    }
}
