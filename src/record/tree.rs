//! A record as a tree of moves.

use std::collections::BTreeMap;
use std::iter;
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Error, Result, bail};

use super::header::Header;
use super::message::{self, Message};
use super::text::Charset;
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
    pub remarks: Vec<Message>,
    /// Why its moves could not be read, if it is a damaged game in a sound collection.
    pub(super) fault: Option<Box<Fault>>,
    /// The character set that its file was read in, if some bytes were not valid there.
    pub(super) invalid_in: Option<Charset>,
    nodes: Vec<Node>,
    notes: BTreeMap<NodeId, Box<Notes>>,
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub cause: Message,
    /// The game as it stands in its file, if that is SGF.
    pub sgf: Option<Vec<u8>>,
}

impl Record {
    /// An empty board.
    pub fn new(size: Size, rule: Option<Rule>) -> Self {
        let (header, nodes) = (Header::new(size, rule), vec![Node::default()]);
        let (remarks, notes) = (Vec::new(), BTreeMap::new());
        Self { header, remarks, fault: None, invalid_in: None, nodes, notes }
    }

    /// One line of moves, black first.
    pub fn from_points(size: Size, rule: Option<Rule>, points: &[Point]) -> Self {
        let mut record = Self::new(size, rule);
        record.nodes.reserve_exact(points.len());
        record.add_line(NodeId::ROOT, Colour::Black, points);
        record
    }

    /// One line of stones and passes, black first.
    pub(super) fn from_turns(size: Size, rule: Option<Rule>, turns: &[Option<Point>]) -> Self {
        let mut record = Self::new(size, rule);
        record.add_turns(NodeId::ROOT, Colour::Black, turns.iter().copied());
        record
    }

    /// The record, marked as one whose moves could not be read.
    pub(super) fn damaged(self, error: &Error) -> Self {
        Self { fault: Some(Box::new(Fault { cause: Message::of(error), sgf: None })), ..self }
    }

    pub(super) fn damaged_sgf(&self) -> Option<&[u8]> {
        self.fault.as_ref()?.sgf.as_deref()
    }

    /// Fails if this is a game that could not be read, in a file whose other games could.
    pub fn check_whole(&self) -> Result<()> {
        let Some(fault) = &self.fault else { return Ok(()) };
        bail!(message::damaged().because(fault.cause.clone()))
    }

    /// Fails if a name or a comment had bytes that are not valid in the character set that its
    /// file was read in. The moves are sound all the same, but such text is never written.
    pub fn check_text(&self) -> Result<()> {
        if self.invalid_in.is_none() { Ok(()) } else { self.check_texts(self.texts()) }
    }

    /// Its names, comments and labels, and the values of its other properties.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let Header { players: [black, white], event, date, summary, rule_name, .. } = &self.header;
        let names = [black, white, event, date, summary, rule_name].map(String::as_str);
        names.into_iter().chain(self.all_notes().flat_map(|notes| {
            notes.board_texts().chain(notes.other.iter().map(|(_, value)| value.as_str()))
        }))
    }

    /// As [`Self::check_text`], for some of the record's texts.
    pub(super) fn check_texts<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Result<()> {
        match self.invalid_in {
            Some(charset) if texts.into_iter().any(|text| text.contains('\u{fffd}')) => {
                bail!(message::invalid_text(charset))
            }
            _ => Ok(()),
        }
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
        self.add_turns(parent, first, points.iter().copied().map(Some))
    }

    pub(super) fn add_turns(
        &mut self,
        parent: NodeId,
        first: Colour,
        turns: impl IntoIterator<Item = Option<Point>>,
    ) -> NodeId {
        let turns = turns.into_iter().zip([first, !first].into_iter().cycle());
        turns.fold(parent, |node, (point, colour)| self.add(node, Move { colour, point }))
    }

    /// Gives a node these children, in this order. Each must be, or have been, a child of it.
    /// One that is left out is detached with all below it, and can be attached again.
    pub fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        let node = &mut self.nodes[parent.index()];
        (node.first_child, node.last_child) = (children.first().copied(), children.last().copied());
        for (place, child) in children.iter().enumerate() {
            self.nodes[child.index()].next_sibling = children.get(place + 1).copied();
        }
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

    pub(super) fn played_mut(&mut self, node: NodeId) -> Option<&mut Move> {
        self.nodes[node.index()].played.as_mut()
    }

    /// The nodes that follow this one, the main continuation first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub(crate) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].first_child
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// Every node, each after its parent. [Detached](Self::set_children) ones are among them.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::at)
    }

    /// The nodes that the root leads to, depth first.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.next_sibling(node).into_iter().chain(self.first_child(node)));
            Some(node)
        })
    }

    /// The number of lines from the root to an end.
    pub fn line_count(&self) -> usize {
        self.walk().filter(|&node| self.first_child(node).is_none()).count()
    }

    /// The root, and the first child of each node from there on.
    pub fn main_line(&self) -> Vec<NodeId> {
        iter::successors(Some(NodeId::ROOT), |&node| self.first_child(node)).collect()
    }

    /// The stones at the end of a line, each with its move's number, or 0 if it was set up. A line
    /// that cannot be played has them too.
    pub fn stones(&self, line: &[NodeId]) -> Vec<(Point, Colour, usize)> {
        let (mut stones, mut number) = (Vec::<(Point, _, _)>::new(), 0);
        for &node in line {
            number += usize::from(self.played(node).is_some());
            let played =
                self.played(node).and_then(|it| Some((it.point?, Some(it.colour), number)));
            let setup = self.notes(node).setup.iter().map(|&(point, colour)| (point, colour, 0));
            for (point, colour, number) in setup.chain(played) {
                stones.retain(|stone| stone.0 != point);
                stones.extend(colour.map(|colour| (point, colour, number)));
            }
        }
        stones
    }

    /// A copy with only this line, which starts at the root.
    pub fn extract(&self, line: &[NodeId]) -> Self {
        let mut copy = Self {
            header: self.header.clone(),
            remarks: self.remarks.clone(),
            fault: self.fault.clone(),
            invalid_in: self.invalid_in,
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

    /// The notes of the nodes that have any, to change.
    pub(super) fn all_notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.notes.values_mut().map(|notes| &mut **notes)
    }

    /// The notes of the nodes that have any, and that the root leads to.
    pub(super) fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        let mut is_attached = vec![false; self.nodes.len()];
        self.walk().for_each(|node| is_attached[node.index()] = true);
        self.notes.iter().filter(move |(node, _)| is_attached[node.index()]).map(|(_, it)| &**it)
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
    /// The comment and the labels.
    pub(super) fn board_texts(&self) -> impl Iterator<Item = &str> {
        iter::once(&self.comment)
            .chain(self.labels.iter().map(|(_, text)| text))
            .map(String::as_str)
    }

    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment += text;
    }
}
