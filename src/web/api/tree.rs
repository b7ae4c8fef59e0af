//! A record as messages carry it: in columns, since a library has a million moves.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Named;
use super::place::{Sides, side};
use crate::game::opening_rules::{Action, OpeningRule};
use crate::record::{GameResult, Header, NodeId, Notes, Record};
use crate::{Colour, Move, Point, Rule};

/// A browser holds this many with ease.
const MAX_NODES: usize = 2_000_000;
/// The page lists a whole line. This is twice the points of the largest board.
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
    rule: Named<Rule>,
    rule_name: String,
    size: Option<Sides>,
    players: [String; 2],
    event: String,
    date: String,
    summary: String,
    result: Option<Outcome>,
    given_moves: usize,
    opening_rule: Option<Named<OpeningRule>>,
    opening_actions: Vec<Named<Action>>,
}

#[derive(Deserialize, Serialize)]
struct Outcome {
    #[serde(with = "side")]
    winner: Option<Colour>,
    reason: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Note {
    node: usize,
    comment: String,
    setup: Vec<Placed>,
    #[serde(with = "side")]
    mover: Option<Colour>,
    labels: Vec<(Named<Point>, String)>,
    time_ms: u64,
    /// What an SGF file said that means nothing to us.
    other: Vec<(String, String)>,
}

#[derive(Deserialize, Serialize)]
struct Placed(Named<Point>, #[serde(with = "side")] Option<Colour>);

impl Tree {
    pub fn of(record: &Record) -> Result<Self> {
        let count = record.nodes().len();
        ensure!(count <= MAX_NODES, "more than the page's limit of {MAX_NODES} moves in one tree");
        let (mut order, mut parents) = (vec![(NodeId::ROOT, 0)], Vec::new());
        let (mut moves, mut notes) = (Vec::new(), Vec::new());
        for number in 0..count {
            let (node, depth) = order[number];
            ensure!(
                depth <= MAX_DEPTH,
                "more than the page's limit of {MAX_DEPTH} moves in a line"
            );
            for child in record.children(node) {
                order.push((child, depth + 1));
                parents.push(number);
                moves.push(name_move(record.played(child)));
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
            let parent = *nodes.get(parent).context("a node comes before its parent")?;
            let played = parse_move(moves.next().context("a node lacks its move")?)?;
            nodes.push(record.add_node(parent, played));
        }
        for note in self.notes {
            let node = *nodes.get(note.node).context("a note has no node")?;
            *record.notes_mut(node) = note.into_notes();
        }
        Ok(record)
    }
}

fn name_move(played: Option<Move>) -> String {
    played.map_or("-".into(), |Move { colour, point }| {
        ["B", "W"][colour].to_owned() + &point.map(|point| point.to_string()).unwrap_or_default()
    })
}

fn parse_move(name: &str) -> Result<Option<Move>> {
    let (colour, point) = match name.split_at_checked(1) {
        Some(("-", "")) => return Ok(None),
        Some(("B", point)) => (Colour::Black, point),
        Some(("W", point)) => (Colour::White, point),
        _ => bail!("a move of a tree starts with B or W"),
    };
    Ok(Some(Move { colour, point: (!point.is_empty()).then(|| point.parse()).transpose()? }))
}

impl Heading {
    pub fn of(header: &Header) -> Self {
        let header = header.clone();
        Self {
            rule: Named(header.rule.unwrap_or_default()),
            rule_name: header.rule_name,
            size: Some(Sides::of(header.size)),
            players: header.players,
            event: header.event,
            date: header.date,
            summary: header.summary,
            result: header.result.map(|GameResult { winner, reason }| Outcome { winner, reason }),
            given_moves: header.opening,
            opening_rule: header.opening_rule.map(Named),
            opening_actions: header.opening_actions.into_iter().map(Named).collect(),
        }
    }

    fn into_record(self) -> Result<Record> {
        let size = self.size.context("a record needs a size")?.size()?;
        let mut record = Record::new(size, Some(self.rule.0));
        record.header = Header {
            rule_name: self.rule_name,
            players: self.players,
            event: self.event,
            date: self.date,
            summary: self.summary,
            result: self.result.map(|Outcome { winner, reason }| GameResult { winner, reason }),
            opening: self.given_moves,
            opening_rule: self.opening_rule.map(|rule| rule.0),
            opening_actions: self.opening_actions.iter().map(|action| action.0).collect(),
            ..record.header
        };
        Ok(record)
    }
}

impl Note {
    fn of(node: usize, notes: &Notes) -> Self {
        let Notes { comment, setup, mover, labels, time, other } = notes.clone();
        let setup = setup.into_iter().map(|(point, colour)| Placed(Named(point), colour)).collect();
        let labels = labels.into_iter().map(|(point, text)| (Named(point), text)).collect();
        Self { node, comment, setup, mover, labels, time_ms: time.as_millis() as u64, other }
    }

    fn into_notes(self) -> Notes {
        Notes {
            comment: self.comment,
            setup: self.setup.into_iter().map(|Placed(point, colour)| (point.0, colour)).collect(),
            mover: self.mover,
            labels: self.labels.into_iter().map(|(point, text)| (point.0, text)).collect(),
            time: Duration::from_millis(self.time_ms),
            other: self.other,
        }
    }
}
