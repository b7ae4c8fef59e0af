//! Changing a record so that it can be changed back.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use super::game::Game;
use super::path::{self, Path};
use crate::Move;
use crate::game::Symmetry;
use crate::record::{Header, NodeId, Notes, Record};
use crate::web::api::names::Step;

/// Changes of one kind at one node, such as the keys of a comment, are undone together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Run {
    Comment,
    Review,
}

/// The other state of all that a change has touched: the old one, or after an undo the new one.
pub(super) struct Revision {
    pub entry: usize,
    /// Where the board goes after an undo, and after a redo.
    pub places: [Path; 2],
    run: Option<Run>,
    /// How the whole record was last turned, by a change that touches no node.
    turned: Option<Symmetry>,
    header: Header,
    game: Option<Game>,
    nodes: BTreeMap<NodeId, (Vec<NodeId>, Notes)>,
}

fn state(record: &Record, node: NodeId) -> (Vec<NodeId>, Notes) {
    (record.children(node).collect(), record.notes(node).clone())
}

impl Revision {
    pub fn swap(&mut self, record: &mut Record, games: &mut HashMap<usize, Game>) {
        let header = record.header.clone();
        self.turned = self.turned.map(Symmetry::inverse);
        self.turned.into_iter().for_each(|symmetry| record.transform(symmetry));
        record.header = mem::replace(&mut self.header, header);
        self.game = match self.game.take() {
            Some(game) => games.insert(self.entry, game),
            None => games.remove(&self.entry),
        };
        // A child may move from one of these nodes to another, so all are read before any is set.
        let present = self.nodes.keys().map(|&node| (node, state(record, node))).collect();
        for (node, (children, notes)) in mem::replace(&mut self.nodes, present) {
            record.set_children(node, &children);
            if *record.notes(node) != notes {
                *record.notes_mut(node) = notes;
            }
        }
    }

    pub fn has_turned(&self) -> bool {
        self.turned.is_some()
    }

    pub fn runs_into(&self, later: &Self) -> bool {
        self.run.is_some() && self.run == later.run && self.places[0] == later.places[0]
    }

    pub fn absorb(&mut self, Self { places: [_, after], nodes, .. }: Self) {
        self.places[1] = after;
        for (node, state) in nodes {
            self.nodes.entry(node).or_insert(state);
        }
    }
}

/// A record that remembers each node as it was before its first change.
pub(super) struct Editor<'a> {
    record: &'a mut Record,
    games: &'a mut HashMap<usize, Game>,
    before: Revision,
}

impl<'a> Editor<'a> {
    pub fn new(entry: usize, record: &'a mut Record, games: &'a mut HashMap<usize, Game>) -> Self {
        let (header, game) = (record.header.clone(), games.get(&entry).cloned());
        let (places, run, turned, nodes) = Default::default();
        Self { record, games, before: Revision { entry, places, run, turned, header, game, nodes } }
    }

    pub fn record(&self) -> &Record {
        self.record
    }

    /// The record, for a change to these nodes alone.
    pub fn touch(&mut self, nodes: impl IntoIterator<Item = NodeId>) -> &mut Record {
        for node in nodes {
            self.before.nodes.entry(node).or_insert_with(|| state(self.record, node));
        }
        self.record
    }

    pub fn header(&mut self) -> &mut Header {
        &mut self.record.header
    }

    pub fn game(&self) -> Option<&Game> {
        self.games.get(&self.before.entry)
    }

    pub fn set_game(&mut self, game: Option<Game>) {
        self.games.remove(&self.before.entry);
        self.games.extend(game.map(|game| (self.before.entry, game)));
    }

    /// Turns the whole record, which is all that this editor may do to its nodes.
    pub fn transform(&mut self, symmetry: Symmetry) {
        self.record.transform(symmetry);
        self.before.turned = Some(symmetry);
    }

    pub fn children(&self, node: NodeId) -> Vec<NodeId> {
        self.record.children(node).collect()
    }

    pub fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self.touch([parent]).set_children(parent, children);
    }

    pub fn add(&mut self, parent: NodeId, played: Option<Move>) -> NodeId {
        self.touch([parent]).add_node(parent, played)
    }

    pub fn remove(&mut self, parent: NodeId, node: NodeId) {
        let others = Vec::from_iter(self.record.children(parent).filter(|&it| it != node));
        self.set_children(parent, &others);
    }

    /// Extends a line by these steps, and adds those that the record lacks.
    pub fn follow(&mut self, mut line: Vec<NodeId>, steps: &[Step]) -> Vec<NodeId> {
        for &step in steps {
            let known = path::child(self.record, path::end(&line), step);
            line.push(known.unwrap_or_else(|| self.add(path::end(&line), step.played)));
        }
        line
    }

    /// Makes each node of a line the first child of the one before.
    pub fn put_first(&mut self, line: &[NodeId]) {
        for pair in line.windows(2) {
            let mut children = self.children(pair[0]);
            if children.first() != Some(&pair[1]) {
                children.sort_by_key(|&child| child != pair[1]);
                self.set_children(pair[0], &children);
            }
        }
    }

    pub fn roll_back(mut self) {
        self.before.swap(self.record, self.games);
    }

    /// There is nothing to undo if nothing has changed.
    pub fn finish(self, places: [Path; 2], run: Option<Run>) -> Option<Revision> {
        let is_same = !self.before.has_turned()
            && self.before.header == self.record.header
            && self.before.game.as_ref() == self.game()
            && self.before.nodes.iter().all(|(&node, old)| *old == state(self.record, node));
        (!is_same).then_some(Revision { places, run, ..self.before })
    }
}
