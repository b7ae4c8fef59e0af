//! A record as messages carry it: in columns, since it may have a million moves.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::failure;
use super::names::{Sides, Step};
use crate::game::opening_rules::{Action, OpeningRule};
use crate::record::{GameResult, Header, NodeId, Notes, Record};
use crate::{Colour, Point, Rule};

/// A study has no such limit, as its tree is never sent.
const MAX_NODES: usize = 2_000_000;
/// Twice the points of the largest board.
const MAX_DEPTH: usize = 1000;

#[derive(Deserialize, Serialize)]
pub(super) struct Tree {
    header: Heading,
    /// For each node but the root, which is number 0. Children come after their parent, in order.
    parents: Vec<usize>,
    /// For the same nodes, with spaces between: `Bh8`, `W` for a pass, or `-` for no move.
    moves: String,
    notes: Vec<Note>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Heading {
    rule: Rule,
    rule_name: String,
    size: Option<Sides>,
    players: [String; 2],
    event: String,
    date: String,
    summary: String,
    result: Option<Outcome>,
    given_moves: usize,
    draw_after: Option<usize>,
    opening_rule: Option<OpeningRule>,
    opening_actions: Vec<Action>,
}

#[derive(Deserialize, Serialize)]
struct Outcome {
    winner: Option<Colour>,
    reason: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Note {
    node: usize,
    comment: String,
    setup: Vec<(Point, Option<Colour>)>,
    mover: Option<Colour>,
    labels: Vec<(Point, String)>,
    time_ms: u64,
    /// What an SGF file said that means nothing to us.
    other: Vec<(String, String)>,
}

impl Tree {
    pub fn of(record: &Record) -> Result<Self> {
        let count = record.walk().count();
        ensure!(count <= MAX_NODES, failure::tree_too_large(MAX_NODES));
        let (mut order, mut parents) = (vec![(NodeId::ROOT, 0)], Vec::new());
        let (mut moves, mut notes) = (Vec::new(), Vec::new());
        for number in 0..count {
            let (node, depth) = order[number];
            ensure!(depth <= MAX_DEPTH, failure::line_too_long(MAX_DEPTH));
            for child in record.children(node) {
                order.push((child, depth + 1));
                parents.push(number);
                moves.push(Step::first(record.played(child)).to_string());
            }
            if *record.notes(node) != Notes::default() {
                notes.push(Note::of(number, record.notes(node)));
            }
        }
        Ok(Self { header: Heading::of(&record.header), parents, moves: moves.join(" "), notes })
    }

    pub fn into_record(self) -> Result<Record> {
        let mut record = self.header.into_record()?;
        let (mut nodes, mut moves) = (vec![NodeId::ROOT], self.moves.split(' '));
        for parent in self.parents {
            let parent = *nodes
                .get(parent)
                .with_context(|| failure::bad_tree("a node comes before its parent"))?;
            let step: Step = moves.next().unwrap_or_default().parse().map_err(failure::bad_tree)?;
            nodes.push(record.add_node(parent, step.played));
        }
        for note in self.notes {
            let node =
                *nodes.get(note.node).with_context(|| failure::bad_tree("a note has no node"))?;
            *record.notes_mut(node) = note.into_notes();
        }
        Ok(record)
    }
}

impl Heading {
    pub fn of(header: &Header) -> Self {
        let header = header.clone();
        Self {
            rule: header.rule.unwrap_or_default(),
            rule_name: header.rule_name,
            size: Some(header.size.into()),
            players: header.players,
            event: header.event,
            date: header.date,
            summary: header.summary,
            result: header.result.map(|GameResult { winner, reason }| Outcome { winner, reason }),
            given_moves: header.opening,
            draw_after: header.draw_after,
            opening_rule: header.opening_rule,
            opening_actions: header.opening_actions,
        }
    }

    fn into_record(self) -> Result<Record> {
        let size = self.size.with_context(|| failure::bad_tree("it has no size"))?.size()?;
        let mut record = Record::new(size, Some(self.rule));
        record.header = Header {
            rule_name: self.rule_name,
            players: self.players,
            event: self.event,
            date: self.date,
            summary: self.summary,
            result: self.result.map(|Outcome { winner, reason }| GameResult { winner, reason }),
            opening: self.given_moves,
            draw_after: self.draw_after,
            opening_rule: self.opening_rule,
            opening_actions: self.opening_actions,
            ..record.header
        };
        Ok(record)
    }
}

impl Note {
    fn of(node: usize, notes: &Notes) -> Self {
        let Notes { comment, setup, mover, labels, time, other } = notes.clone();
        Self { node, comment, setup, mover, labels, time_ms: time.as_millis() as u64, other }
    }

    fn into_notes(self) -> Notes {
        let Self { comment, setup, mover, labels, time_ms, other, .. } = self;
        Notes { comment, setup, mover, labels, time: Duration::from_millis(time_ms), other }
    }
}
